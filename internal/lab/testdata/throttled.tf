resource "acme_token" "main" {
  count = 4
  name  = "team-${count.index}"
}
