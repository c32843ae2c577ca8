id: unsupported-move
title: State cannot be moved to this resource type
meaning: A `moved` block names two resource types, and the provider cannot convert one to the other.
labels: [enhancement]
reason: The report says that a `moved` block between two resource types fails.
needs: [error, versions]
traits: [missing-feature]
symptom:
  name: moving state
  pattern: 'move ?(?:resource )?state|state ?mover|\bmoved`? block'
rules:
  - weight: 99
    reason: The provider does not convert state from the one resource type to the other.
    when:
      error:
        - unsupported moved across resource types
        - unable to move resource state
        - move resource state not supported
        - not (support|include) (moved operations|moving resource state|move resource state)
        - resource type mismatch & declares a move
  - weight: 60
    when:
      words:
        - (missing|no|lacks) (move resource state|MoveState|moved block) support
        - moved block & (not supported|unsupported|not work|fails|cannot|error) & (resource type|across types|new type|new resource|renamed|deprecated)
workarounds:
  - id: remove-and-import
    proven: true
    text: >-
      replace the `moved` block with a `removed` block for the old address, with `destroy = false` in its `lifecycle`, and an `import`
      block for the new one. Apply only if the plan destroys nothing.
    when:
      assumed: [importable, editable]
      unless: [terraform import, import block, (tried|tried to|cannot|after|already) import, import ... fails, state rm, (removed|removing|deleted) ... from (terraform|) state, removed block]
      core_version: ">= 1.7"
hint: Implement `MoveState` on the new type. Only the plugin framework has it, and it needs Terraform 1.8.
