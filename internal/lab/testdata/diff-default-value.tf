resource "acme_gateway" "main" {
  name = "edge"
}
