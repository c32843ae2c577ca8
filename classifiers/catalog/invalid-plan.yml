id: invalid-plan
title: Provider produced invalid plan
meaning: The provider planned a value that the configuration and the schema do not allow.
labels: [bug, invalid-plan]
reason: The report says that the provider's plan contradicts the configuration.
needs: [error, versions]
traits: [defect]
symptom: {name: an inconsistent plan or result}
rules:
  - weight: 99
    reason: The provider's plan contradicts the configuration.
    when:
      error:
        - produced (an|) invalid plan
        - planned an invalid value for
        - requires replacement & non existent attribute path
  - weight: 55
    when:
      title: [invalid plan]
variants:
  - id: tolerated
    when:
      - shows: [tolerated]
    reason: The log warns that the provider's plan contradicts the configuration; the run went on.
    workarounds:
      - id: tolerated-plan
        proven: true
        text: >-
          the warning needs no action: providers on the older SDK log it routinely. If the run also failed,
          the cause is in the error that follows.
  - id: non-computed
    when:
      - problem: [non-computed]
    reason: The provider planned a value for an attribute that is neither configured nor computed.
    hint: A default or a plan modifier sets {attribute}, so it must be `Computed`.
  - id: config-mismatch
    when:
      - problem: [config-mismatch]
    reason: The provider planned another value than the configured one. {difference}
    hint: >-
      A configured value must be planned as written, or as it is in state. Normalise {attribute} when
      calling the API, not in a plan modifier.
  - id: block-count
    when:
      - problem: [block-count, planned-existence, planned-absence]
    reason: The provider planned other blocks than the configuration has.
    workarounds:
      - id: pin-last-good
      - id: match-planned-blocks
        text: give the configuration as many {attribute} blocks as the provider plans.
        when: {assumed: [settable, editable]}
    hint: Blocks cannot be computed. Make {attribute} a nested attribute, or plan exactly the configured blocks.
  - id: missing-path
    when:
      - problem: [missing-path, write-only]
      - error: [non null destroy value]
    workarounds: []
    hint: Check the paths that the provider marks for replacement, and that write-only values are planned as null.
workarounds:
  - id: write-planned-value
    proven: true
    text: >-
      set {attribute} to the value that the error says was planned, if that value suits you.
      `ignore_changes` does not help on create.
    when: {assumed: [settable]}
  - id: pin-last-good
hint: A plan may differ from the configuration only in computed attributes that are not set.
