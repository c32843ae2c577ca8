resource "acme_topic" "main" {
  name = "events"
}
