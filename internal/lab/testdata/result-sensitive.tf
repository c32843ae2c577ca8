resource "acme_secret" "main" {
  name  = "signing"
  value = "made-up"
}
