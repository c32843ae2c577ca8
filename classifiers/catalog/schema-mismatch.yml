id: schema-mismatch
title: Configuration does not fit the installed version
meaning: The configuration or a module uses an argument, block or type that the installed provider does not have.
labels: [version-mismatch]
reason: The report says that the provider does not know an argument or a type.
needs: [versions, error]
traits: [missing-feature]
rules:
  - weight: 94
    reason: The installed provider has no {attribute} in {resource}.
    when:
      error:
        - unsupported (argument|block type)
        - (argument named|blocks of type) ... not expected here
        - invalid or unknown key
      without: &from-api [status code, api error, unexpected status, googleapi, exception]
  - weight: 94
    reason: The installed provider has no such resource type or data source.
    when:
      error:
        - invalid (resource type|data source|ephemeral resource)
        - provider ... does not support (resource type|data source|resource)
      without: *from-api
  - weight: 80
    reason: The configuration refers to an attribute that the installed provider does not export.
    when:
      error:
        - unsupported attribute
        - has no argument, nested block, or exported attribute
      without:
        - (previous|prior|saved|from|upgrade|decoding) ... state
        - can't access attributes on
        - (this value does not have any attributes|each value|is object with|object does not have an attribute named)
  - weight: 80
    reason: In the installed provider, {attribute} is read-only.
    when:
      error: &read-only [(value for unconfigurable attribute|invalid configuration for read only attribute|computed attributes cannot be set)]
  - weight: 57
    when:
      words:
        - (argument|attribute|block|field) ... (not recognized|not recognised|no longer recognized|no longer exists|was removed in|was renamed in)
        - (not|cannot) (recognize|recognise) ... (argument|attribute|block)
        - (minimum|required) provider version ... too (low|old)
        - (documented|docs|documentation) & (argument|attribute|block|resource) & (not expected|not recognized|not recognised|unsupported|does not exist)
        - (module|configuration) ... (incompatible|not compatible) with ... provider
        - module (uses|sets|references|relies on) & (argument|attribute|block|resource) & (removed|renamed|added|introduced) in & provider
        - (argument|attribute|block) & (removed|renamed|dropped) & (provider|version|release) & (breaks|fails|broken)
        - (raise|bump|increase) ... (minimum|required) ... version & (fails|error|breaks|needs|requires)
variants:
  - id: block-or-argument
    when:
      - error: [did you mean to define (argument|block)]
    reason: The provider has {attribute}, but the configuration writes a block for an argument, or the reverse.
    workarounds:
      - id: match-syntax
        text: add or remove the `=` after {attribute}, as the error suggests. If that line is inside a module, use a release made for your provider.
    hint: If a release changed {attribute} between a block and an attribute, say so in the upgrade guide.
  - id: module-input
    when:
      - problem: [unsupported-input]
    reason: The installed module does not take {attribute} as an input.
    workarounds:
      - id: match-module-version
        text: >-
          compare the arguments with the inputs of the module version that you pinned. If another was downloaded, run `{tool} init
          -upgrade`, which also upgrades your other providers and modules.
    hint: If {attribute} was removed or renamed, say so in the upgrade guide.
  - id: in-module
    when:
      - {shows: [in-module], problem: [unsupported-argument, unsupported-block]}
    reason: The module itself sets it, so it needs another provider version than the installed one.
  - id: read-only
    when:
      - error: *read-only
    workarounds:
      - id: remove-read-only
        text: leave {attribute} out of the configuration. If an earlier version let you set it, the changelog should name its replacement.
        when: {assumed: [editable]}
      - id: pin-last-good
    hint: If {attribute} could be set before, this is a breaking change that needs a deprecation first.
workarounds:
  - id: match-provider-version
    proven: true
    text: >-
      if it was added in a later release, raise the provider's version constraint and run `{tool} init -upgrade`, which also upgrades
      your other providers. If it was removed or renamed, follow the upgrade guide.
    when: {known: [minimum-is-fine]}
  - id: pin-last-good
hint: >-
  In a module, raise the minimum in `required_providers` to the release that added {attribute}, or cap it below the
  one that removed it.
