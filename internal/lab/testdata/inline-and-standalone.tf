resource "acme_firewall" "main" {
  name = "edge"

  rule {
    port = "443"
  }
}

resource "acme_firewall_rule" "ssh" {
  firewall_id = acme_firewall.main.id
  port        = "22"
}
