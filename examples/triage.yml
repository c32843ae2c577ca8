# yaml-language-server: $schema=../docs/triage.schema.json
#
# Settings for an invented provider. Save yours as .github/triage.yml, and check
# it with `tftriage config check`. Every key is optional: see docs/settings.md.

mode: live # or commands-only, shadow, off

comment:
  hide: [hint]
  daily_limit: 40

labels:
  apply: [bug, crash, "service/*"] # any other label is only suggested
  classes:
    perpetual-diff: [bug, drift]
  resources:
    acme_dns_*: service/dns
    acme_vm*: service/compute

ignore:
  authors: [release-manager]
  labels: [tracking]

# In a module's repository, name the providers whose history answers:
# upstreams: [acme/terraform-provider-acme]

history:
  enabled: true
  resource_files: ["pkg/*/{name}.go"] # only for an unusual layout

digest:
  enabled: true
  day: tuesday
  hour: 8
  timezone: Europe/Berlin

model:
  enabled: false
