id: value-conversion
title: Provider cannot convert a value
meaning: A value does not fit the Go type or the schema that the provider has for it.
labels: [bug]
reason: The report says that the provider cannot convert a value.
needs: [error, versions]
traits: [defect]
symptom:
  name: conversion
  pattern: 'conversion|marshal|invalid address'
  schema_fixes: [added, type]
rules:
  - weight: 98
    reason: The provider's own types cannot hold a value that its schema allows.
    when:
      error:
        - value conversion error
        - invalid address to set
        - target type cannot handle (null|unknown) values
        - mismatch between struct and object
        - unexpected error was encountered trying to (build|convert|write|retrieve type)
        - state (read|write) error
  - weight: 88
    reason: The provider could not store what it read in the shape that its schema declares.
    when:
      error:
        - expected type ... got unconvertible type
        - unconvertible type
        - source data must be an (array|slice)
        - (setting|set|flattening) ... (expected type|must be a map|expected a map|expected a slice)
        - (invalid|missing) ... (object attribute|list element|set element|map element) (type|value)
        - provider produced invalid object
        - expected ... (tftypes|basetypes)
        - AutoFlex
      without: [write only attribute]
  - weight: 85
    reason: The provider could not decode the API's answer.
    when:
      error:
        - cannot (unmarshal|deserialize)
        - (failed to|unable to|error) (unmarshal|unmarshalling|deserialize)
        - (failed to|unable to|cannot|error) decode ... response
        - deserialization (failed|error)
        - unmarshaling (response|type|into|json|field)
        - unexpected end of JSON input
        - parsing time ... cannot parse
        - strconv (ParseInt|ParseFloat|ParseBool|Atoi)
        - invalid character & looking for beginning of value
        - (cannot|unable to|failed to|error) (convert|cast) ... (to|into) (type|string|int|bool|list|map)
      without:
        - (upgrade|upgrading|previously saved|prior|previous) ... state
        - (invalid|contains invalid) JSON
        - (credentials|unauthorized|forbidden)
  - weight: 55
    reason: The provider could not store a value in state.
    when:
      error: [^(error|) setting, ^(failed to|unable to|cannot) set]
      with: [expected, type, convert]
      without: [status code, api error, unexpected status, googleapi]
  - weight: 57
    when:
      words:
        - (unmarshal|unmarshalling|deserialization|type conversion) (error|fails|failure)
        - (cannot|unable to|fails to) (unmarshal|deserialize|decode) & (response|JSON|field|API)
        - API returns ... (string|number|integer|array|object) ... (provider|SDK) expects
        - (API|server|response) (returns|sends|contains|gives) & (string|number|integer|float|array|object|boolean) & (provider|SDK|schema|struct|client) (expects|declares|defines)
        - (integer|int32|int) overflow & (state|read|provider|parse)
variants:
  - id: received-unknown
    when:
      - problem: [received-unknown]
    reason: The provider's own type for {attribute} cannot hold a value that is not known yet.
    workarounds:
      - id: set-known-value
        proven: true
        text: >-
          set {attribute} to a value that is known at plan time; even a literal `[]` will do for a list.
          Applying again does not help.
        when: {assumed: [settable]}
    hint: Use a framework type such as `types.List` or `types.Object` for {attribute}, not a Go slice, map or struct.
  - id: received-null
    when:
      - problem: [received-null]
    reason: The provider's own type for {attribute} cannot hold null.
    workarounds:
      - id: set-non-null-value
        proven: true
        text: set {attribute} explicitly, so that it is not null.
        when: {assumed: [settable]}
    hint: Use a framework type or a pointer for {attribute}.
  - id: invalid-address
    when:
      - problem: [invalid-address]
    reason: The provider sets {attribute}, which its schema does not declare.
    hint: A `d.Set` call, or a key in the map that it is given, has no match in the schema of {resource}.
  - id: data-source
    when:
      - title: [data source, ^data]
    workarounds:
      - id: pin-last-good
workarounds:
  - id: pin-last-good
hint: Compare the API's answer with the Go type and the schema of {attribute}.
