resource "acme_dashboard" "main" {
  name  = "sales"
  title = "Sales"
}
