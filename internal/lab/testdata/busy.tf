resource "acme_peering" "main" {
  count = 4
  name  = "team-${count.index}"
}
