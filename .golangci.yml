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
        leaves:
          files:
            - "**/triage/ctytext/*.go"
            - "**/webhook/*.go"
            - "**/internal/attr/*.go"
            - "**/internal/ghdata/*.go"
            - "**/internal/git/*.go"
            - "**/internal/jsonline/*.go"
            - "**/internal/markdown/*.go"
            - "**/internal/memo/*.go"
            - "**/internal/paste/*.go"
            - "**/internal/redact/*.go"
            - "**/internal/rule/*.go"
            - "**/internal/snapshot/*.go"
            - "**/internal/sparkline/*.go"
            - "**/internal/spelling/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "this package imports nothing of ours"}
        evidence:
          files:
            - "**/triage/evidence/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/triage/ctytext
            - github.com/tftriage/tftriage/internal/attr
            - github.com/tftriage/tftriage/internal/paste
            - github.com/tftriage/tftriage/internal/redact
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "evidence imports only the level below it"}
        triage:
          files:
            - "**/triage/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/triage/
            - github.com/tftriage/tftriage/internal/redact
            - github.com/tftriage/tftriage/internal/rule
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "triage declares the interfaces that it needs"}
        provider:
          files: ["**/internal/provider/**", "**/internal/source/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/internal/attr
            - github.com/tftriage/tftriage/internal/git$
            - github.com/tftriage/tftriage/internal/memo
            - github.com/tftriage/tftriage/internal/provider/
            - github.com/tftriage/tftriage/internal/source
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "a release knows nothing of history or of issues"}
        history:
          files: ["**/internal/history/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/internal/attr
            - github.com/tftriage/tftriage/internal/git$
            - github.com/tftriage/tftriage/internal/history/
            - github.com/tftriage/tftriage/internal/memo
            - github.com/tftriage/tftriage/internal/provider$
            - github.com/tftriage/tftriage/internal/source
            - github.com/tftriage/tftriage/triage$
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "history says what changed, and judges no report"}
        htmlpage:
          files: ["**/internal/htmlpage/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/internal/masked
            - github.com/tftriage/tftriage/triage$
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "the pages' common parts know neither page"}
        operator:
          files: ["**/internal/operator/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/internal/spelling
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "the server's settings know nothing of what uses them"}
        store:
          files:
            - "**/internal/store/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/triage$
            - github.com/tftriage/tftriage/internal/reconcile
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "the store knows only the types that it stores"}
        github:
          files:
            - "**/internal/gh/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/tftriage/tftriage/config$
            - github.com/tftriage/tftriage/internal/ghdata
          deny:
            - {pkg: github.com/tftriage/tftriage, desc: "gh only asks GitHub"}
        parts:
          files:
            - "**/classifiers/**"
            - "**/config/*.go"
            - "**/internal/fixes/*.go"
            - "**/internal/lookup/*.go"
            - "**/internal/command/*.go"
            - "**/internal/comment/*.go"
            - "**/internal/digest/*.go"
            - "**/internal/issuefile/*.go"
            - "**/internal/labels/*.go"
            - "**/internal/reconcile/*.go"
            - "**/internal/similar/**"
            - "**/internal/terminal/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/tftriage/tftriage/internal/analysis, desc: imports point down}
        deciding:
          files:
            - "**/classifiers/**"
            - "**/config/*.go"
            - "**/internal/fixes/*.go"
            - "**/internal/lookup/*.go"
            - "**/internal/analysis/*.go"
            - "**/internal/command/*.go"
            - "**/internal/comment/*.go"
            - "**/internal/digest/*.go"
            - "**/internal/issuefile/*.go"
            - "**/internal/labels/*.go"
            - "**/internal/reconcile/*.go"
            - "**/internal/similar/**"
            - "**/internal/terminal/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/tftriage/tftriage/internal/store, desc: only the first two levels use it}
            - {pkg: github.com/tftriage/tftriage/internal/gh$, desc: only the first two levels use it}
            - {pkg: github.com/tftriage/tftriage/internal/app, desc: imports point down}
            - {pkg: github.com/tftriage/tftriage/internal/eval, desc: imports point down}
            - {pkg: github.com/tftriage/tftriage/internal/ingest, desc: imports point down}
            - {pkg: github.com/tftriage/tftriage/internal/issuesync, desc: imports point down}
            - {pkg: github.com/tftriage/tftriage/internal/mirror, desc: imports point down}
            - {pkg: github.com/tftriage/tftriage/internal/clones, desc: imports point down}
            - {pkg: github.com/tftriage/tftriage/internal/replay, desc: imports point down}
            - {pkg: github.com/tftriage/tftriage/internal/setup, desc: imports point down}
        work:
          files:
            - "**/internal/backlog/*/*.go"
            - "**/internal/action/*.go"
            - "**/internal/digestpost/*.go"
            - "**/internal/workflow/*.go"
            - "**/internal/eval/*.go"
            - "**/internal/ingest/*.go"
            - "**/internal/issuesync/*.go"
            - "**/internal/mirror/*.go"
            - "**/internal/clones/*.go"
            - "**/internal/replay/*.go"
            - "**/internal/reposettings/*.go"
            - "**/internal/setup/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/tftriage/tftriage/internal/app, desc: only commands start the App}
        test-aids:
          files: ["!$test", "!**/*test/*.go"]
          deny:
            - {pkg: github.com/tftriage/tftriage/internal/browsertest, desc: it is for tests}
            - {pkg: github.com/tftriage/tftriage/internal/ghtest, desc: it is for tests}
            - {pkg: github.com/tftriage/tftriage/internal/gittest, desc: it is for tests}
            - {pkg: github.com/tftriage/tftriage/internal/issuegen, desc: it is for tests}
            - {pkg: github.com/tftriage/tftriage/internal/llmtest, desc: it is for tests}
            - {pkg: github.com/tftriage/tftriage/internal/store/storetest, desc: it is for tests}

formatters:
  enable:
    - gofmt
