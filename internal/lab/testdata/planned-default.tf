resource "acme_queue" "main" {
  name = "orders"
}
