resource "acme_monitor" "main" {
  name = "uptime"
}
