resource "acme_policy" "main" {
  name       = "readers"
  principals = ["web", "batch", "cron"]
}
