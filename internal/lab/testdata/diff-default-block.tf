resource "acme_disk" "main" {
  name = "data"
}
