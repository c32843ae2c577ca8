id: unknown-after-apply
title: Provider left a value unknown after apply
meaning: The provider finished an apply without giving a computed attribute a value.
labels: [bug, inconsistent-result]
reason: The report says that a value was still unknown after apply.
needs: [error, versions]
traits: [defect]
symptom: {name: an inconsistent plan or result}
rules:
  - weight: 99
    reason: The provider finished the apply without giving {attribute} a value.
    when:
      error:
        - invalid result object after apply
        - returned invalid result object
        - still indicated an unknown value
        - all values must be known after apply
  - weight: 60
    when:
      words:
        - (still|remains|stays|left) unknown after (apply|create|update)
        - unknown value after apply
workarounds:
  - id: untaint-unknown
    proven: true
    text: >-
      run `{tool} untaint {address}` if the create failed: the object exists. Applying again without that
      destroys and recreates it, and may fail the same way.
    when: {assumed: [tainted], unless: [untaint]}
  - id: set-unknown-attribute
    proven: true
    text: set {attribute} in the configuration.
    when: {assumed: [settable]}
    then:
      text: If this was a create, also run `{tool} untaint {address}`, or the next apply destroys and recreates the resource.
      assumed: [tainted]
  - id: pin-last-good
hint: >-
  Set {attribute} on every path through create and update, to null if the API returns nothing.
