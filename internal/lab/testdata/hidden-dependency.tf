resource "acme_network" "main" {
  name = "core"
}

resource "acme_subnet" "web" {
  name    = "web"
  network = "core"
}
