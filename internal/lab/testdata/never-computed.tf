resource "acme_certificate" "main" {
  name = "shop"
}
