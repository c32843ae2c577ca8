resource "acme_webhook" "main" {
  name = "builds"
}
