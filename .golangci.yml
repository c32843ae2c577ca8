version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets:
      - std-error-handling
  settings:
    # Imports point one way; docs/architecture.md draws the levels.
    depguard:
      rules:
        text:
          files: ["**/triage/ctytext/*.go", "**/internal/paste/*.go", "**/internal/redact/*.go", "!$test"]
          deny:
            - pkg: github.com/tftriage/tftriage
              desc: the lowest level imports nothing of ours
        evidence:
          files: ["**/triage/evidence/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/triage/ctytext
            - github.com/tftriage/tftriage/internal/paste
            - github.com/tftriage/tftriage/internal/redact
          deny:
            - pkg: github.com/tftriage/tftriage
              desc: evidence imports only ctytext, paste and redact
        triage:
          files: ["**/triage/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/triage/
          deny:
            - pkg: github.com/tftriage/tftriage
              desc: triage declares the interfaces that it needs
        parts:
          files:
            - "**/classifiers/*.go"
            - "**/classifiers/llm/*.go"
            - "**/internal/command/*.go"
            - "**/internal/issuefile/*.go"
            - "**/internal/terminal/*.go"
            - "**/internal/comment/*.go"
            - "**/internal/digest/*.go"
            - "**/internal/history/**"
            - "**/internal/labels/*.go"
            - "**/internal/similar/*.go"
            - "**/config/*.go"
            - "**/webhook/*.go"
            - "!$test"
          deny:
            - pkg: github.com/tftriage/tftriage/internal/store
              desc: only commands and jobs use the database
            - pkg: github.com/tftriage/tftriage/internal/gh
              desc: only commands and jobs use GitHub
            - pkg: github.com/tftriage/tftriage/internal/app
              desc: imports point down
            - pkg: github.com/tftriage/tftriage/internal/analysis
              desc: imports point down
            - pkg: github.com/tftriage/tftriage/internal/replay
              desc: imports point down
            - pkg: github.com/tftriage/tftriage/internal/ingest
              desc: imports point down
            - pkg: github.com/tftriage/tftriage/internal/setup
              desc: imports point down

formatters:
  enable:
    - gofmt
