resource "acme_function" "main" {
  name    = "resize"
  runtime = "lua5.5"
}
