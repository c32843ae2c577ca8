resource "acme_database" "main" {
  name      = "orders"
  collation = "en_us"
}
