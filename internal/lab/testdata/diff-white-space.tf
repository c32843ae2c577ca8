resource "acme_script" "main" {
  name = "backup"
  body = "sync "
}
