# yaml-language-server: $schema=../docs/triage.schema.json
#
# Settings for an invented provider. Save yours as .github/triage.yml, and check
# it with `tftriage config check`. Every key is optional: see docs/settings.md.

mode: live # or commands-only, shadow, off

comment:
  when: findings # or classified, to comment on any bug class
  hide: [hint]
  daily_limit: 40
  on_release: true # tell an open issue when its fix ships

labels:
  apply: [bug, crash, "service/*"] # any other label is only suggested
  waiting: waiting-response # while the bot waits for something that it asked for
  classes:
    perpetual-diff: [bug, drift]
  resources:
    acme_dns_*: service/dns
    acme_vm*: service/compute

rules:
  off: [] # IDs of rules whose claims you do not want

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
  alerts: true # post at once when three people report a new release's failure

model:
  enabled: false

classes:
  - id: zone-locked
    title: Zone is locked by a transfer
    meaning: The API refuses changes to a zone while it is being transferred.
    rules:
      - when: {error: ZoneTransferInProgress}
    workarounds:
      - id: wait-for-transfer
        text: wait for the transfer to end, then apply again.

known_issues:
  - id: ttl-policy-case
    title: TTL policy comes back in another letter case
    reason: Versions 2.4 and 2.5 read `ttl_policy` back in title case.
    rules:
      - when:
          class: inconsistent-result
          resource: acme_dns_*
          attribute: ttl_policy
          provider_version: ">= 2.4, < 2.6"
    workarounds:
      - id: ttl-policy-upgrade
        text: upgrade the provider to 2.6.0.
