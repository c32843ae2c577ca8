id: perpetual-diff
title: Perpetual diff
meaning: "Applying does not empty the plan: the same difference comes back unasked."
labels: [bug, perpetual-diff]
reason: The report describes a change that is planned although nobody made it.
needs: [plan, versions]
traits: [unwanted-diff]
symptom:
  name: a diff
  pattern: 'perma-?diff|perpetual|\bdiffs?\b|drift|suppress'
  schema_fixes: [now-computed, comparison, type, default]
rules:
  - weight: 68
    when:
      words: &recurring
        - (perpetual|permanent|persistent|constant|continuous|continual|endless|eternal|recurring|recurrent|repeated|infinite|phantom|spurious|bogus|false|ghost|noisy|never ending) (plan|state|in place|) (diff|drift|difference|change|update)
        - (permadiff|perma diff|permadrift|perma drift|non idempotent|not idempotent|idempotency issue|flip flop|flapping)
        - (never|not) (converges|settles|stabilizes|stabilises)
        - (never|not) ... (clean|empty|quiet) plan
        - plan (never|not) (clean|empty|comes back clean|comes back empty)
        - (non empty|dirty) plan
        - (every|each|subsequent|successive|following|consecutive) (single|new|later|terraform|tofu|) (plan|apply|run) ... (shows|reports|wants|proposes|detects|produces|lists|tries|plans) ... (diff|change|update|drift|difference|remove|add|modify|modification)
        - (diff|change|changed|update|drift|difference|modified|removed|added|reordered) ... (on|in|at|after|with|for|during) (every|each) (single|subsequent|later|terraform|tofu|) (plan|apply|run|refresh)
        - (diff|change|update|drift|modified) ... (every|each) time ... (plan|apply|run)
        - (every|each) time ... (plan|apply|run) ... (diff|change|update|drift|modified)
        - (always|keeps|keeps on|constantly|continually|continuously|repeatedly|perpetually|forever|permanently) (shows|showing up|reports|detects|plans|proposes|produces|marked|flagged|sees) ... (diff|change|update|drift|difference|modified)
        - (always|keeps|keeps on|constantly|continually|continuously|repeatedly|perpetually|forever) (wants|tries|attempts|plans) to (update|change|modify|remove|add|set|reorder|re-add|reset|unset)
        - (always|keeps|constantly) (generates|produces|yields) (new|non empty) plan
        - (constantly|continually|perpetually|keeps|always) (drifting|updated in place|modified|reordering)
        - (diff|change|drift|update) (keeps coming back|comes back|is back|reappears|persists|never goes away|does not go away|shows up again)
        - (shows|show up|reports|detects|plans|wants|proposes|marked) ... (diff|change|update|drift|modified) ... (nothing changed|nothing modified|no changes made|nobody changed|nobody made|without any change|unchanged config|unchanged configuration)
        - (diff|drift|change|update) (right|immediately|straight|directly) after (apply|applying|create|creation)
        - (second|next|another) (terraform|tofu|) (plan|apply|run) (still|again|) (shows|wants|reports|proposes) ... (diff|change|update|drift|remove)
        - (shows|show up|appears) as (changed|modified|updated)
        - (every|each) (single|) (time|plan|apply|run|refresh) & (diff|differ|drift|shows changes|shows an update|updated in place|in place update|reapplied|wants to change|wants to update)
        - (always|keeps|constantly|continually|continuously|repeatedly|perpetually|forever|again and again|over and over|never ending|endless) & (diff|drift|in place|reapplied|shows changes|detects changes)
        - (applied|updated|changed|modified|removed|added) (again and again|over and over|endlessly|on and on)
        - (second|2nd|subsequent|repeat|repeated|later) (terraform|tofu|) (plan|apply|run|plan apply) & (diff|drift|removes|deletes|wipes|takes away|detaches|still shows|wants to)
        - (applying|apply|planning|plan|running) (it|) (again|twice|a second time) & (diff|drift|removes|deletes|wipes|detaches|still shows|wants to|no changes|nothing to do)
        - (same|unchanged|identical) (config|configuration|code) & (second time|twice|again) & (diff|changes|nothing|update)
        - (diff|drift) & (nothing changed|without changes|without any change|no config change|no real change|despite|even though|although)
        - (plan|apply|terraform|provider) & (shows|reports|generates|wants|tries|proposes|detects) ... (change|update|diff|modify) & (no change in|no changes to|no changes made|no change made|nothing changed|none are made|unchanged|not been modified|not been changed|nothing to change)
        - (every|each) (single|) (time|apply|plan|run) & (update|change) & (no change|no changes|nothing changed|unchanged)
        - (change|update|diff) ... (even with|even when|even though|when|although|despite) (there|) no (actual|real|config|configuration|) (change|modification)
        - should not (try to|want to|plan to|generate) (modify|change|update) & (unchanged|not modified|not changed|no change)
        - (removes|deletes|wipes|reverts|resets|unsets) ... (on|in|at|with|during) (second|2nd|secondary|next|subsequent|every|each) (plan|apply|run)
        - (order|ordering) & (changes|differs|shuffled|unstable|not stable|random|non deterministic) & (each|every|some|between|subsequent|next) (terraform|tofu|) (apply|plan|run)
        - (plan|diff) & (always|never) & (dirty|non empty|goes away|comes clean|no changes)
        - (always|constantly|keeps) (changes|changing|updates|updating|flips) & (plan|apply|tags|state|resource|attribute|value)
        - same (diff|change|changes|update) & (again|every|each|next|new|subsequent) (terraform|tofu|) (plan|apply|run|time)
        - (diff|change|update) & (API|server|backend|service) (normalizes|normalises|lowercases|reorders|sorts|reformats|trims|strips) & (plan|apply)
        - (plan|terraform) (still|) (wants|tries|proposes) to (change|update|remove|revert|reset|unset) & (just|right|immediately|straight) after
        - (next|second|following) (terraform|tofu|) (plan|apply) ... (tries|wants) to (reorder|change|update|remove|revert|reset)
        - (changes|changing|modified) (after|on|with) (any|every|each) ... (apply|plan)
  - weight: 35
    when:
      words: &unprompted
        - (nothing|no one|nobody) (actually|really|) (changed|touched|modified)
        - (without|despite no|with no|although no|though no|even with no) (making|any|making any|) (config|configuration|code|) (change|modification)
        - (empty|clean) plan
        - no (changes|diff|drift) (expected|should|shown|detected|planned|reported)
        - (should|expected|expect) ... no (changes|diff|drift|difference)
        - should not (show|report|detect|plan) ... (change|diff|drift|update)
        - (unexpected|unwanted|unnecessary|needless) (diff|drift|change|update|in place update)
        - (every|each|subsequent) (plan|apply|run)
  - weight: 25
    when:
      words: [drift, diff, differ, ignore_changes, changes (show|show up|shown|appear) in plan, (plan|terraform) (shows|says|wants|reports|thinks|sees|believes) & (change|update|remove|add|modify)]
  - weight: 60
    reason: The plan shows a change that the report says nobody made.
    when: {shows: [update], words: *recurring}
  - weight: 45
    reason: The plan shows a change that the report says nobody made.
    when: {shows: [update], words: *unprompted}
  - weight: 60
    reason: The plan changes a value to one that means the same.
    when:
      shows: [update]
      change: [letter-case, white-space, null-vs-empty, order, equivalent-json, number-format, time-format]
  - weight: 40
    reason: The plan shows a change that the report did not expect.
    when: {shows: [update]}
  - weight: 38
    when:
      title: [(diff|drift), (always|keeps|constantly|every time|each time|repeatedly) & (update|change|modify|remove|add|plan)]
      unless: [(not|never|no) (detect|detected|see|seen|show|drift detection), undetected, (diff|drift) (not|never) (reflected|shown|reported|displayed)]
variants:
  - id: letter-case
    when:
      - change: [letter-case]
      - words: [(letter case|casing|lowercase|uppercase|lower case|upper case|case sensitive|case insensitive|capitalization|capitalisation)]
    reason: The plan changes the value from the API's spelling to the configuration's. {difference}
    workarounds:
      - id: write-server-case
        proven: true
        text: write {attribute} in the letter case that the provider reads back, which the plan shows on the left.
        when: {assumed: [settable, one-value]}
      - id: ignore-diff
    hint: Compare {attribute} without regard to case, with a `DiffSuppressFunc` or semantic equality.
  - id: json
    when:
      - change: [equivalent-json]
    reason: The API's document and the configured one are the same JSON, laid out or ordered differently.
    workarounds:
      - id: ignore-json-diff
        proven: true
        text: >-
          add `ignore_changes = [{argument}]` in a `lifecycle` block, which also hides real edits, so lift it when you change the document.
          Matching the order is not enough when the API also reformats.
        when: {assumed: [ignorable], unless: [ignore_changes, ignore changes]}
    hint: >-
      Compare {attribute} as parsed JSON, with `structure.SuppressJsonDiff` or `jsontypes.Normalized`. Arrays whose order
      means nothing need a comparison of their own.
  - id: default-block
    when:
      - change: [default-block]
        unless: &removalWanted [(cannot|can not|unable to|no way to) (remove|unset|clear)]
    reason: The plan removes a block that the API has and the configuration lacks.
    workarounds:
      - id: write-default-block
        proven: true
        text: >-
          copy the {attribute} block into the configuration in full, with the values that the plan would remove.
          An empty block is not enough.
        when: {assumed: [settable]}
      - id: ignore-diff
    hint: The API adds {attribute} by default. Make it `Computed` as well as `Optional`, or leave the default out when reading.
  - id: server-default
    when:
      - change: [server-default]
        unless: *removalWanted
    reason: The plan removes a value that the API has and the configuration lacks.
    workarounds:
      - id: write-default-value
        proven: true
        text: set {attribute} to what the provider reads back, which the plan shows as the old value.
        when: {assumed: [settable]}
      - id: ignore-diff
    hint: The API fills in {attribute}. Make it `Computed` as well as `Optional`, or give it the API's default.
  - id: order
    when:
      - change: [order]
      - words: [reorder, (different|another|wrong|random|arbitrary) order, (order|ordering) (changes|differs), (changes|changing) order of, order of ... (changes|differs)]
    reason: The plan changes only the order of the items.
    workarounds:
      - id: write-server-order
        proven: true
        text: list the items of {attribute} in the order that the provider reads back. That works only if its order is stable.
        when: {assumed: [settable]}
      - id: ignore-diff
    hint: If order means nothing to the API, make {attribute} a set, or keep the order of the state when reading.
  - id: format
    when:
      - change: [white-space, number-format, time-format, null-vs-empty]
    reason: The plan changes the API's value to the configuration's. {difference}
    hint: The API normalises {attribute}. Treat the two forms as equal, with a `DiffSuppressFunc` or semantic equality.
  - id: sensitive
    when:
      - change: [hidden]
    workarounds:
      - id: ignore-diff
    hint: APIs mask or omit secrets. Keep {attribute} from state when reading.
  - id: recomputed
    when:
      - change: [unknown-at-plan]
    workarounds:
      - id: find-unknown-source
        text: >-
          look for what makes {attribute} unknown: another changing attribute, `timestamp()`, or a data source that
          `depends_on` defers. `ignore_changes` has no effect on an attribute that only the provider sets.
    hint: If {attribute} is computed and stable, keep it in the plan with `UseStateForUnknown`.
workarounds:
  - id: write-remote-value
    proven: true
    text: write {attribute} as the provider reads it back, if that value suits you; the plan shows it on the left.
    when: {assumed: [settable, one-value]}
  - id: ignore-diff
    proven: true
    text: add `ignore_changes = [{argument}]` to the `lifecycle` block of {resource}. This also hides real edits and drift.
    when: {assumed: [ignorable], unless: [ignore_changes, ignore changes]}
  - id: pin-last-good
hint: Compare what the read stores in {attribute} with what the configuration says.
