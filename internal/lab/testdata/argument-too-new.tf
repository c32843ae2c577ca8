resource "acme_function" "main" {
  name         = "resize"
  architecture = "arm64"
}
