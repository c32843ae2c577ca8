resource "acme_bucket" "main" {
  name = "assets"
  tier = "premium"
}
