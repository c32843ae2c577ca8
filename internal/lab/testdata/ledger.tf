resource "acme_ledger" "main" {
  name = "orders"
}
