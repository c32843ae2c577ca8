id: config-error
title: Error in the configuration
meaning: The configuration breaks a rule of the Terraform language, such as a cycle, a bad reference or an unknown `for_each`.
labels: [question]
reason: The report quotes an error of the Terraform language.
needs: [error, configuration]
traits: [many-causes]
rules:
  - weight: 92
    reason: "{Tool} itself refused the configuration; this is not an answer from the API."
    when:
      error:
        - invalid (for_each|count) argument
        - (for_each|count) (value|map|set) (depends on|includes) ... (resource attributes|keys derived|values derived)
        - value of count cannot be computed
        - ^(error|) cycle
        - reference to undeclared
        - missing required argument
        - required field is not set
        - invalid (dynamic for_each value|function argument|template interpolation value|value for input variable|value for module argument|value for variable|default value for variable)
        - ^(error|) invalid (index|reference|expression|operand|block definition|character|type specification)
        - (error in function call|call to unknown function)
        - call to function ... failed
        - (incorrect attribute value type|inconsistent conditional result types)
        - (attempt to get attribute from null value|attempt to index null value|iteration over null value)
        - (missing resource instance key|unexpected resource instance key|self referential block)
        - duplicate (object key|provider configuration|variable declaration|output definition)
        - duplicate resource ... configuration
        - (variables not allowed|no value for required variable|argument or block definition required|unclosed configuration block)
        - output refers to sensitive values
        - provider configuration not present
        - (can't access attributes on|this value does not have any attributes)
        - inappropriate value for attribute
        - (given key does not identify an element|collection has no elements)
        - (unsuitable value type|invalid nested splat|unknown variable|missing attribute separator|unterminated template string|invalid multi line string)
        - (resource precondition failed|resource postcondition failed|module output value precondition failed)
        - module is incompatible with count
        - configuration for provider & depends on values that cannot be determined
      without: [call to function provider, while calling provider]
  - weight: 96
    reason: One of the language's own blocks is in the wrong place.
    when:
      error:
        - blocks of type (backend|required_providers|terraform|locals|resource|module) are not expected here
  - weight: 76
    reason: The configuration has fewer blocks than the schema requires, or arguments that it does not allow together.
    when:
      error:
        - conflicting configuration arguments
        - invalid (combination of arguments|attribute combination)
        - insufficient ... blocks
  - weight: 82
    reason: The configuration refers to an attribute that its own value does not have.
    when:
      error: [unsupported attribute]
      with: [each value, is object with, object does not have an attribute named]
  - weight: 57
    when:
      words:
        - (dependency cycle|cycle error|circular dependency|cyclic dependency)
        - (causes|creates|introduces|results in) cycle
        - &unknown-keys (for_each|count) & (known after apply|until apply|not known|unknown value|computed value|cannot be determined) & (fails|error|breaks|cannot|depends)
variants:
  - id: unknown-keys
    when:
      - error: [cannot be (determined until apply|computed), known only after apply]
        with: [(for_each|count)]
      - words: [*unknown-keys]
    reason: "`for_each` or `count` depends on a value that is not known until apply."
    workarounds:
      - id: static-keys
        text: >-
          use keys and counts that are written in the configuration, and keep unknown values in the map's values. Changing the keys of existing
          instances replaces them unless you move them in state.
        when: {assumed: [editable]}
      - id: target-keys
        proven: true
        text: >-
          create what it depends on first, with `{tool} apply -target={upstream}`, then run `{tool} apply`. Every fresh deployment
          needs the same two steps.
        when: {known: [cli], unless: [target]}
    hint: In a module, do not derive `count` or keys from an ID that a caller may pass in; take a boolean or a map instead.
  - id: cycle
    when:
      - error: [^(error|) cycle]
    reason: Parts of the configuration depend on each other in a circle.
    workarounds: []
  - id: missing-argument
    when:
      - problem: [missing-argument]
    reason: The configuration leaves out {attribute}, which this version requires.
    workarounds: []
    hint: If the API does not need {attribute}, make it optional.
  - id: conflicting-arguments
    when:
      - error: [conflicting configuration arguments, invalid (combination of arguments|attribute combination)]
    reason: The provider's schema does not allow this combination of arguments.
    workarounds:
      - id: choose-arguments
        text: set only the combination that the error allows. To leave an argument out conditionally, give it `null`; an empty value still counts as set.
        when: {assumed: [editable], core_version: ">= 0.12"}
    hint: If the API accepts this combination, loosen `ConflictsWith`, `ExactlyOneOf` or the validator on {attribute}.
hint: If the line is in this repository's module or examples, handle null and empty inputs there.
