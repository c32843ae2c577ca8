resource "acme_alias" "main" {
  name    = "www"
  comment = "front door"
}
