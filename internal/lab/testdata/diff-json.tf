resource "acme_policy" "main" {
  name     = "readers"
  document = jsonencode({ effect = "allow", actions = ["read"] })
}
