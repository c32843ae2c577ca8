id: inconsistent-final-plan
title: Provider produced inconsistent final plan
meaning: During apply, the provider planned something other than what the plan had shown.
labels: [bug, inconsistent-plan]
reason: The report says that the provider changed its plan during apply.
needs: [error, versions]
traits: [defect]
symptom: {name: an inconsistent plan or result}
rules:
  - weight: 99
    reason: The provider changed its plan during apply.
    when:
      error:
        - inconsistent final plan
        - when expanding the plan for
        - produced an invalid new value for
        - diffs didn't match during apply
  - weight: 60
    when:
      words:
        - final plan (inconsistent|inconsistency)
        - inconsistent plan
variants:
  - id: changing-value
    when:
      - change: [other-time]
    reason: The value is a time, and it moved on between plan and apply.
    workarounds:
      - id: stable-time-value
        text: >-
          if {attribute} comes from `timestamp()` in your configuration, use a fixed value or a `time_static`
          resource. If the provider sets it, neither another apply nor `ignore_changes` helps.
    hint: >-
      Planning runs again during apply and must give the same answer. Plan {attribute} as unknown,
      and set it in create and update.
  - id: set-element-unknown
    when:
      - {problem: [set-element], change: [unknown-at-plan]}
    reason: A planned set element matches none at apply. {blanks}
    hint: >-
      An unknown value changes the element's hash, so its other attributes can flip between null, empty and
      their defaults. Look at the set's hash function, and at `Optional` with `Computed` or `Default` inside it.
  - id: set-element
    when:
      - problem: [set-element]
    reason: A planned set element matches none at apply. {blanks}
    hint: >-
      Only one side is printed. Look for an attribute of the element that a default, `StateFunc` or
      `DiffSuppressFunc` changes in one plan and not in the other.
  - id: sensitive
    when:
      - problem: [sensitive-value]
    reason: A sensitive value changed between plan and apply.
    hint: >-
      The values are hidden, and the fault can be in any attribute of a block that holds a sensitive one.
      Reproduce it with `Sensitive` turned off to see them.
  - id: action
    when:
      - problem: [action-changed]
    reason: The provider planned one action, then chose another during apply.
    hint: >-
      A `ForceNew` or `RequiresReplace` decision is skipped while its input is unknown, and taken once it is known.
      Require replacement for an unknown value too.
  - id: element-count
    when:
      - problem: [element-appeared, element-vanished, block-count, length-changed]
    reason: The provider planned one number of elements, then another during apply.
    hint: While any input of {attribute} is unknown, plan the whole collection as unknown.
  - id: value
    when:
      - problem: [value-changed, became-null, was-null, became-unknown]
    reason: The provider planned one value, then another during apply. {difference}
workarounds:
  - id: apply-again
    proven: true
    text: >-
      run `{tool} apply` again. That works when an input was unknown at plan time and now exists; the error
      returns whenever that input is replaced.
    when:
      known: [provider-ran]
      unless: [(second|2nd|another|subsequent|next) (terraform|) (apply|run|attempt|try), (apply|run|try) (it|terraform|) (again|twice), (rerun|re-apply|retry)]
  - id: target-upstream
    proven: true
    text: >-
      create what {resource} depends on first, with `{tool} apply -target={upstream}`, then run `{tool} apply`. `depends_on` and
      `-parallelism=1` do not help.
    when: {known: [cli], unless: [terraform apply target, (tried|using|with) target]}
  - id: pin-last-good
hint: >-
  Planning runs again during apply, and every value that was known must stay the same. Plan {attribute} as
  unknown while anything it derives from is unknown.
