resource "acme_volume" "main" {
  name = "data"
}
