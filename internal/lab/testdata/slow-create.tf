resource "acme_cluster" "main" {
  name = "batch"
}
