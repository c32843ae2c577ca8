id: unexpected-replacement
title: Unexpected replacement
meaning: The plan destroys and recreates a resource where an update, or nothing, was expected.
labels: [bug, forces-replacement]
reason: The report describes a replacement where an update, or nothing, was expected.
needs: [plan, versions]
traits: [unwanted-diff, urgent]
symptom:
  name: replacement
  pattern: 're-?creat|force[sd]?[ _-]?new|\breplac(?:ed|ement|ing)\b|rebuil|destroy(?:ed)?(?:/| and )create'
  schema_fixes: [no-longer-force-new, now-computed, comparison]
rules:
  - weight: 66
    when:
      unless: [(tainted|taints|error|fails) & (tries|attempts|wants) to recreate]
      words: &unwanted
        - (forces|forced|triggers|causes|requires|results in|leads to) (a|full|complete|resource|cluster|instance|unnecessary|unexpected|unwanted|) (replacement|recreation|recreate|rebuild|redeployment|new resource|replace)
        - (forces|triggers|causes) ... to be (replaced|recreated|destroyed|rebuilt)
        - (unexpected|unexpectedly|unnecessary|unnecessarily|unwanted|needless|needlessly|unintended|spurious|always|keeps|constantly) (resource|) (replacement|replaced|recreation|recreated|rebuilt|destroyed)
        - (destroy|delete|tear down) (and|then|and then) (recreate|create|rebuild|replace)
        - (destroys|deletes) ... and (recreates|rebuilds)
        - (wants|tries|plans|proposes|attempts|trying|going) to (replace|recreate|rebuild)
        - (should|must|need|needs to) not (replaced|recreated|destroyed|rebuilt|force|require replacement|trigger replacement)
        - (replaced|recreated|rebuilt|destroyed) ... (instead of|rather than) ... (updated|in place|modified|changed)
        - (in place|updated) ... (instead of|rather than|without|not) (replaced|recreated|replacement|recreation|rebuilt|destroying)
        - (replaced|recreated|rebuilt|replacement) (on|at|after|with) (every|each)
        - (recreated|rebuilt) & (every|each) (single|) (terraform|) (apply|plan|run|time)
        - (changing|updating|adding|removing|editing|modifying|upgrading|upgrade|change) ... (recreates|replaces|rebuilds|destroys) (the|) (whole|entire|resource|cluster|instance|database|server)
        - (marked|flagged|scheduled) (for|as) (replacement|recreation|ForceNew)
        - (needs to|must|wants to|wants) (recreated|replacing|rebuilt)
        - (changing|updating|adding|removing|editing|modifying|reordering|upgrading) & (recreates|rebuilds|forces new|destroys and)
        - (destroy create|delete create|destroy recreate|delete recreate)
        - (in place|without downtime) & (should|expected|supports|possible|can) & (recreate|replace|replacement|recreation|destroy)
        - (instance|cluster|resource|database|server|VM|volume|disk|pool) (recreated|replaced|rebuilt) (when|if|whenever|after|on|upon) & (change|update|add|remove|modify|upgrade|rename)
        - should not (cause|trigger|force|require) (recreation|replacement)
        - (should not|need not|does not need to|no need to) (ForceNew|force new|force replacement|recreate)
        - (destroys|deletes) ... (and|then) (creates|makes|builds) (new|another) (one|instance|resource|cluster|server|VM)
        - (terraform|provider|plan|apply) (destroys|deletes) ... (and|then) creates (new|another)
  - weight: 30
    when:
      words: &replacing [(recreate|recreation|replace|replacement|rebuild|rebuilt|ForceNew|destroyed)]
  - weight: 45
    reason: &forced The plan replaces the resource because of {attribute}. {difference}
    when:
      shows: [replace]
      change: [different, unknown-at-plan, server-default, default-block, hidden, order]
  - weight: 80
    reason: *forced
    when:
      shows: [replace]
      change: [letter-case, white-space, null-vs-empty, equivalent-json, number-format, time-format]
  - weight: 70
    reason: The plan replaces the resource, which the report did not expect. {difference}
    when: {shows: [replace], words: *unwanted}
  - weight: 44
    reason: The plan replaces the resource, which the report did not expect.
    when: {shows: [replace], words: *replacing}
  - weight: 36
    when:
      title: [(recreate|recreation|replaced|replacement|rebuilt|ForceNew|force new)]
      unless: [(fails|error|cannot|unable) & (recreate|recreation|replace|replacement)]
  - weight: 52
    reason: The plan replaces the resource.
    when: {shows: [replace]}
variants:
  - id: normalised
    when:
      - change: [letter-case, white-space, null-vs-empty, equivalent-json, number-format, time-format, order]
    reason: The plan replaces the resource because the API's {attribute} is not the configured one. {difference}
    workarounds:
      - id: write-value-keep-resource
        proven: true
        text: >-
          do not apply this plan; write {attribute} as the provider reads it back, which the plan shows on the left.
          Applying recreates the resource, and the next plan replaces it again.
        when: {known: [only-cause], assumed: [settable, one-value]}
      - id: ignore-replacement
    hint: The API normalises {attribute}, which forces replacement. Treat the two forms as equal.
  - id: unknown
    when:
      - change: [unknown-at-plan]
    reason: The plan replaces the resource because {attribute} is not known until apply.
    workarounds:
      - id: make-value-known
        text: >-
          do not apply this plan; give {attribute} a value that is known at plan time. A data source that
          `depends_on` defers, or one inside a module with `depends_on`, is the usual cause.
        when: {known: [only-cause], assumed: [settable]}
    hint: If the provider computes {attribute}, keep its value from state before deciding on replacement.
  - id: server-default
    when:
      - change: [server-default, default-block]
    reason: The plan replaces the resource to remove from {attribute} a value that the API has and the configuration lacks.
    workarounds:
      - id: write-default-keep-resource
        proven: true
        text: do not apply this plan; set {attribute} to what the provider reads back, which the plan shows as the old value.
        when: {known: [only-cause], assumed: [settable]}
      - id: ignore-replacement
    hint: The API fills in {attribute}, so it should be `Computed` as well as `Optional`.
workarounds:
  - id: ignore-replacement
    proven: true
    text: >-
      to keep the resource, give it a `lifecycle` block with `ignore_changes = [{argument}]`, and make any real change outside {Tool}.
      This hides later edits to the argument; `prevent_destroy` only turns the plan into an error.
    when: {known: [only-cause], assumed: [ignorable], unless: [ignore_changes, ignore changes]}
  - id: pin-last-good
hint: >-
  If the API can change {attribute} in place, drop `ForceNew` or `RequiresReplace` and handle it in update.
  If nothing changed, look at what the read stores.
