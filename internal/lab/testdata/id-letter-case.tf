resource "acme_vault" "main" {
  name = "keys"
}
