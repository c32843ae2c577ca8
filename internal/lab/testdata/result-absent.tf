resource "acme_user" "main" {
  name = "deploy"
}
