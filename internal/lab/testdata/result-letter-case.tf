resource "acme_dns_record" "main" {
  name       = "www"
  ttl_policy = "auto"
}
