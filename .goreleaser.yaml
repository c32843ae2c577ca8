version: 2
project_name: tftriage

builds:
  - main: ./cmd/bot
    binary: tftriage
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    files: [LICENSE, README.md, app.yml, docs/*, examples/*]

checksum:
  name_template: checksums.txt

release:
  draft: true
