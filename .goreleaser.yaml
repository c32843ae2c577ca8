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
  # scripts/download-release.sh asks for this name.
  - name_template: "tftriage_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    files: [LICENSE, README.md, app.yml, docs/*, examples/*]

checksum:
  name_template: checksums.txt

release:
  prerelease: auto
