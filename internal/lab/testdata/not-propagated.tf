resource "acme_topic" "publisher" {
  name = "events"
}

resource "acme_grant" "main" {
  name      = "publish"
  principal = acme_topic.publisher.id
}
