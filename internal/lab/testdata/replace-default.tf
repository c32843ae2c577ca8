resource "acme_cache" "main" {
  name = "sessions"
}
