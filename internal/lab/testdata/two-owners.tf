resource "acme_setting" "main" {
  name  = "log-level"
  value = "info"
}

resource "acme_setting" "debugging" {
  name  = "log-level"
  value = "debug"

  depends_on = [acme_setting.main]
}
