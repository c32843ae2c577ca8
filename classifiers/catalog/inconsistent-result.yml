id: inconsistent-result
title: Provider produced inconsistent result
meaning: The provider returned something other than what it had planned, or nothing at all.
labels: [bug, inconsistent-result]
reason: The report says that the provider returned something other than what it had planned.
needs: [error, versions]
traits: [defect]
symptom:
  name: an inconsistent plan or result
  pattern: 'inconsisten|invalid plan'
  schema_fixes: [now-computed, planning, comparison, type]
rules:
  - weight: 99
    reason: The provider returned something other than what it had planned.
    when:
      error:
        - inconsistent (result|state) after apply
        - produced (an|) inconsistent result
        - produced an unexpected new value
        - was present, but now absent
  - weight: 60
    when:
      words:
        - inconsistent (result|apply result)
        - provider & (unexpected new value|root resource was present|root object was present)
variants:
  - id: tolerated
    when:
      - shows: [tolerated]
    reason: The log warns that the provider read back another value than it planned; the run went on. {difference}
    workarounds:
      - id: tolerated-result
        proven: true
        text: the warning needs no action.
        then:
          text: If the next plan is not empty, write {attribute} as the provider reads it back.
          assumed: [editable]
  - id: root-absent
    # This error shows no values, so its advice is the same for everyone and earns no comment.
    when:
      - error: ["was present, but now absent"]
    reason: The provider created or updated the object, then could not find it.
    workarounds:
      - id: import-absent
        proven: true
        text: >-
          check whether the object exists. It is not in state, so if creating it again would conflict with it or make a
          copy, adopt it with `{tool} import {address} ID`.
        when:
          assumed: [importable, creating]
          unless: [terraform import, import block, (tried|tried to|cannot|after|already) import, import ... fails, (again|rerun|re-apply|retry|second) ... (works|succeeds)]
    hint: >-
      The read after create finds nothing and clears the ID. Retry while the resource is new, and check that
      the read looks it up by the ID, page and letter case that the API uses.
  - id: stale-time
    when:
      - change: [other-time]
    reason: The value is a time that the API moved on, while the plan kept the old one.
    workarounds:
      - id: plan-again
        proven: true
        text: >-
          run `{tool} plan`, which should be empty: the update went through, and state has the new time. The error returns with the next edit.
        when: {assumed: [in-state]}
    hint: Plan {attribute} as unknown whenever the resource is updated; `UseStateForUnknown` on it causes this error.
  - id: null-vs-empty
    when:
      - change: [null-vs-empty]
    reason: The provider planned one value and read back another. {difference}
    workarounds:
      - id: write-empty-value
        proven: true
        text: >-
          write {attribute} as the provider reads it back: `""` or `[]` for empty, left out for null.
        when: {assumed: [settable]}
        then:
          text: If this was a create, also run `{tool} untaint {address}`, or the next apply destroys and recreates the resource.
          assumed: [tainted]
    hint: When the API's answer is empty, keep the planned null or empty value of {attribute}.
  - id: normalised
    when:
      - change: [letter-case, white-space, number-format, time-format, equivalent-json]
    reason: The provider planned one value and read back another. {difference}
    hint: >-
      The API normalises {attribute}. Keep the planned value when the two mean the same, with a custom type
      that has semantic equality.
  - id: order
    when:
      - change: [order]
    reason: The provider planned one value and read back another. {difference}
    hint: Make {attribute} a set, or put the API's answer in the planned order.
  - id: server-default
    when:
      - problem: [was-null]
    reason: The provider planned no value and read one back.
    hint: The API fills in {attribute}. Mark it `Computed` as well as `Optional`, or give it the API's default.
  - id: dropped
    when:
      - problem: [became-null, element-vanished]
    reason: The provider planned a value and did not read it back.
    workarounds:
      - id: leave-out-dropped
        proven: true
        text: check whether {attribute} took effect, and leave out what the API drops if you can do without it.
        when: {assumed: [settable]}
        then:
          text: If this was a create, also run `{tool} untaint {address}`, or the next apply destroys and recreates the resource.
          assumed: [tainted]
    hint: Either {attribute} is never sent, or the API does not return it. In that case keep the planned value.
  - id: sensitive
    when:
      - problem: [sensitive-value]
    reason: The provider planned one sensitive value and read back another.
    workarounds:
      - id: untaint-sensitive
        proven: true
        text: >-
          check that the object works, then add `ignore_changes = [{argument}]` in a `lifecycle` block, which also hides real edits.
        when: {assumed: [ignorable], unless: [ignore_changes, ignore changes]}
        then:
          text: If this was a create, also run `{tool} untaint {address}`, or the next apply destroys and recreates the resource.
          assumed: [tainted]
    hint: >-
      APIs mask or omit secrets, so keep the planned value. If {attribute} is a block, the fault can be in any
      of its attributes.
  - id: set-element
    when:
      - problem: [set-element]
    reason: A planned set element matches none that the provider read back. {blanks}
    hint: >-
      Only one side is printed. Compare it with the API's answer, looking for a normalised string, a default,
      or null turned into empty.
  - id: element-count
    when:
      - problem: [element-appeared, block-count, length-changed]
    reason: The provider planned one number of elements and read back another.
    hint: Leave out the elements that the API adds, or plan {attribute} as unknown when it is not configured.
  - id: value
    when:
      - problem: [value-changed]
    reason: The provider planned one value and read back another.
workarounds:
  - id: write-server-value
    proven: true
    text: write {attribute} as the provider reads it back, if that value suits you.
    when: {assumed: [settable]}
    then:
      text: If this was a create, also run `{tool} untaint {address}`, or the next apply destroys and recreates the resource.
      assumed: [tainted]
  - id: ignore-and-untaint
    proven: true
    text: add `ignore_changes = [{argument}]` in a `lifecycle` block, which also hides real edits to it.
    when: {assumed: [ignorable], unless: [ignore_changes, ignore changes]}
    then:
      text: If this was a create, also run `{tool} untaint {address}`, or the next apply destroys and recreates the resource.
      assumed: [tainted]
  - id: pin-last-good
hint: >-
  Create and update must return every known planned value unchanged. If the API changes {attribute} itself,
  plan it as unknown; `UseStateForUnknown` on such a value causes this error.
