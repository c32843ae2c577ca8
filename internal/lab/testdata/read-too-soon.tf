resource "acme_role" "main" {
  name = "deploy"
}
