resource "acme_zone" "main" {
  name = "shop"
}
