resource "acme_endpoint" "origin" {
  name = "origin"
}

resource "acme_topic" "main" {
  for_each = toset([acme_endpoint.origin.url])
  name     = md5(each.key)
}
