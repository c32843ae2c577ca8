id: state-upgrade
title: State does not fit this provider version
meaning: The installed provider cannot load what another release stored.
labels: [bug, state-migration]
reason: The report says that existing state cannot be read after a change of version.
needs: [error, versions]
traits: [defect]
symptom:
  name: state upgrades
  pattern: 'state (?:migrat|upgrad)'
  code_fix: 'StateUpgrade'
rules:
  - weight: 98
    reason: The provider could not upgrade the state that an earlier version wrote.
    when:
      error:
        - (unable to|failed to|error|cannot) (upgrade|migrate) (resource|) state
        - unable to read previously saved state
        - UpgradeResourceState
        - managed by newer provider version
        - created by a newer provider version
        - (failed to|unable to|error) (decode|decoding) ... (from|previous|prior|current) state
        - state (upgrade|upgrader|migration) (failed|error)
        - (failed to decode|invalid) resource instance data in state
        - state snapshot was created by
        - state & written by a (future|newer) Terraform version
        - unsupported state file format
        - no schema available for & reading state
        - (upgrading|migrating) (resource|) state
        - cannot be decoded from the state
        - from flatmap
        - without an UpgradeState
        - failed to marshal state to json
        - unable to convert (prior|) state
        - (failed to|unable to|error) (decode|unmarshal|read|convert) (the|) (prior|previous|saved|old) state
        - unsupported attribute & (from|previous|prior|saved) state
        - schema version ... in state does not match
      without: [plugin did not respond, request cancelled]
  - weight: 62
    when:
      words: &old-state
        - state (upgrade|upgrader|migration) ... (fails|failure|broken|error|missing|breaks)
        - (missing|broken|no|failed) state (upgrade|upgrader|migration)
        - (cannot|unable to|fails to|no longer) (read|load|decode|upgrade|migrate|parse) ... (old|existing|previous|earlier) state
        - state (written|created|saved|produced) (by|with|under) ... (cannot|fails|unreadable|no longer|rejected)
        - (bad|broken|corrupt|corrupted|invalid|incompatible|unreadable) state & (upgrade|upgrading|downgrade|migrating)
        - state & (incompatible|not compatible) with & (version|provider)
        - (cannot|unable to|fails to|no longer) (read|load|decode|parse) & from (the|) state (file|) & (v1|v2|v3|v4|v5|version|upgrade|older)
        - (upgrade|upgrading|migrating) & (state mismatch|edit the state by hand|manually edit the state|manually editing the state)
  - weight: 55
    reason: The error comes with state that another version wrote.
    when: {shows: [error], words: *old-state}
  # What the decoder says when an attribute's type changed without a state upgrader.
  - weight: 78
    reason: A value in state does not have the type that this provider version expects.
    when:
      error: [missing expected, ^(bool|number|string) is required, AttributeName & invalid JSON]
      without: &from-api [status code, api error, unexpected status, googleapi]
  - weight: 54
    reason: The error came with an upgrade, and concerns the existing state.
    when:
      shows: [error]
      without: *from-api
      words: [(upgrade|upgrading|migrating|bump|downgrade) & (existing|old|previous|current) state, state & (old|previous|earlier) (provider|) (version|schema) & (fails|error|cannot)]
  # A state that was not decoded makes other errors follow, so the title names the cause.
  - weight: 60
    reason: The error comes with state that another version wrote.
    when:
      class: [value-conversion, schema-mismatch]
      title: [(decode|decoding|read|upgrade) & (prior|previous|saved) state]
variants:
  - id: newer-core
    when:
      - error: [state snapshot was created by, written by a (future|newer) Terraform version]
    reason: The state was written by a newer version of {Tool} than the one in use.
    workarounds:
      - id: use-newer-core
        text: run the version of {Tool} that the error names, or a later one. Changing the provider's version does not help.
    hint: This check is {Tool}'s own; the provider has no part in it.
  - id: newer-state
    when:
      - error: [newer provider version]
    reason: The state was written by a newer version than the one in use.
    workarounds:
      - id: return-to-newer
        proven: true
        text: >-
          go back to the newer version that wrote the state: allow it in the constraint and run `{tool} init -upgrade`, which also
          upgrades your other providers. State is not downgraded, and `-refresh=false` does not help.
    hint: This is expected after a downgrade. The fault to fix is whatever made the reporter go back.
workarounds:
  - id: stay-on-previous
    proven: true
    text: >-
      pin the provider version that last wrote the state and run `{tool} init -upgrade`, which also upgrades your other providers.
  - id: reimport-state
    proven: true
    text: >-
      save a copy with `{tool} state pull`, then run `{tool} state rm {address}` and `{tool} import {address} ID` on the new version.
      Values that the API does not return, such as passwords, are lost from state.
    when:
      known: [named, importable]
      assumed: [in-state]
      unless: [terraform import, import block, (tried|tried to|cannot|after|already) import, import ... fails, state rm, (removed|removing|deleted) ... from (terraform|) state]
hint: A change of type in {resource} needs a new schema version, and a state upgrader from each earlier one.
