id: identity-change
title: Resource identity changed or missing
meaning: The provider returns another identity for an object than the one in state, or none.
labels: [bug]
reason: The report describes an error about a resource's identity.
needs: [error, versions]
traits: [defect]
symptom:
  name: resource identity
  pattern: 'resource identit|identity (?:change|schema)|(?:unexpected|missing|mutable|null) identity'
rules:
  - weight: 99
    reason: The provider returned another identity for the object than the one in state.
    when:
      error: [unexpected identity change, returned a different identity, provider produced (different|invalid) identity]
  - weight: 99
    reason: The provider returned no identity for the object.
    when:
      error: &missing [missing resource identity, returned no resource identity]
  - weight: 99
    reason: The provider cannot read the identity that is in state.
    when:
      error: [(failed to|unable to|cannot) (decode identity|upgrade resource identity), UpgradeResourceIdentity, identity schema version]
variants:
  - id: unset
    when:
      - problem: [identity-unset]
    reason: The object's identity is null in state, and the provider now returns one.
    hint: A create or an update ended without setting the identity, often by failing. Accept a read that fills in a null identity.
  - id: missing
    when:
      - error: *missing
    workarounds:
      - id: pin-last-good
    hint: Set the identity on every path, also when a read finds the object gone and the state is from before identities.
workarounds:
  - id: reimport-identity
    proven: true
    text: >-
      save a copy with `{tool} state pull`, then run `{tool} state rm {address}` and `{tool} import {address} ID`. Values that the API
      does not return, such as passwords, are lost from state.
    when:
      known: [named, importable]
      assumed: [in-state]
      unless: [terraform import, import block, (tried|tried to|cannot|after|already) import, import ... fails, state rm, (removed|removing|deleted) ... from (terraform|) state]
  - id: pin-last-good
hint: Derive the identity only from what cannot change, or mark it as mutable.
