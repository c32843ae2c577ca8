resource "acme_alarm" "main" {
  name     = "latency"
  severity = "low"
}
