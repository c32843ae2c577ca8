resource "acme_endpoint" "origin" {
  name = "origin"
}

resource "acme_route" "main" {
  name   = "shop"
  target = acme_endpoint.origin.url
}
