resource "acme_instance" "main" {
  name = "web"
}
