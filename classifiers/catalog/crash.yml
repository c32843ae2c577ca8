id: crash
title: Provider crashed
meaning: The provider panicked or stopped responding.
labels: [bug, crash]
reason: The report describes a crash of the provider.
needs: [stack-trace, versions]
traits: [defect, described-alike, urgent]
symptom:
  name: a crash
  pattern: 'crash|panic|\bnil\b|nilpointer|type (?:conversion|assertion|cast)'
  code_fix: '(?:[^r]|[^r]r|[^e]rr) [!=]= nil\b|\blen\(.*\) [<>=!]'
rules:
  - weight: 99
    reason: The provider panicked. {frame}
    when:
      shows: [panic]
  - weight: 96
    reason: The provider's process ended in the middle of a call.
    when:
      error:
        - plugin did not respond
        - plugin crashed
        - stack trace from the ... plugin
        - panic runtime error
        - nil pointer dereference
        - interface conversion interface
        - fatal error (concurrent map|stack overflow|runtime)
        - signal SIGSEGV
        - terraform crash ... always indicative of a bug
        - (index out of range|slice bounds out of range) & runtime error
        - assignment to entry in nil map
  - weight: 70
    reason: The provider's process ended in the middle of a call.
    when:
      error:
        - transport is closing
        - connection is shut down
        - plugin (exited|process exited) (unexpectedly|before)
        - plugin ... request was cancelled
        - ^(error|) unexpected EOF
      without: [stopping recv loop]
  - weight: 60
    when:
      words:
        - (panic|panicked|segfault|segmentation fault|nil pointer|nil dereference)
        - (provider|plugin) crash
        - (SIGSEGV|null pointer|stack overflow|crash log)
        - (crashes|kills) (provider|plugin)
      unless: [no need to panic]
  - weight: 55
    when: {title: [(panic|SIGSEGV|segfault|segmentation fault|nil pointer)]}
  # People call any error a crash, so the word stands only while no output says otherwise.
  - weight: 35
    when: {title: [crash]}
  - weight: 28
    when:
      words: [crash]
variants:
  - id: reading
    when:
      # A panic's words include its top frame's name.
      - {shows: [panic], error: [read], without: [map read]}
      - error: [nil pointer dereference, index out of range]
        title: [(reading|refresh|refreshing|import|data source)]
    workarounds:
      - id: pin-last-good
      - id: skip-refresh
        text: >-
          for an urgent change, try `{tool} plan -refresh=false`, which skips reading the resources in state. The plan then misses any drift,
          and data sources are still read.
        when: {known: [cli], assumed: [in-state], unless: [refresh false]}
    hint: Check for nil at the top frame. The API leaves fields out, above all on objects that were made elsewhere.
  - id: nil-value
    when:
      - error: [nil pointer dereference, interface conversion ... is nil, assignment to entry in nil map, index out of range]
    workarounds:
      - id: pin-last-good
      - id: add-assumed-block
        proven: true
        text: >-
          if you left an optional block or argument out or empty, try spelling it out: the code may assume a value.
        when: {known: [creating], assumed: [managed, editable]}
        then:
          text: >-
            The crash can leave the object outside state: adopt it with `{tool} import {address} ID` before you apply again.
          assumed: [importable]
    hint: Check for nil and for an empty list at the top frame. An empty block arrives as a list that holds nil.
workarounds:
  - id: pin-last-good
    proven: true
    text: >-
      go back to {last_good}, which is reported to work: pin it and run `{tool} init -upgrade`, which also upgrades your other
      providers. An older provider may not read state that a newer one wrote.
    when:
      known: [provider-ran]
      unless: [(downgraded|pinned|reverted|rolled back|rolling back|went back) ... (works|fixes|resolves|helps|solves)]
  - id: check-after-crash
    proven: true
    text: >-
      check whether the interrupted create made the object before you apply again. If it did, it is not in state: adopt it with
      `{tool} import {address} ID`.
    when:
      known: [creating]
      assumed: [importable]
      unless: [terraform import, import block, (tried|tried to|cannot|after|already) import, import ... fails]
hint: >-
  Start at the top frame in the provider's own code. Every call in flight fails when the process dies, so the error may name an innocent resource.
