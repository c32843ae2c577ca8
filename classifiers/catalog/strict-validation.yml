id: strict-validation
title: Provider's validation refuses the value
meaning: A check in the provider is narrower than what the service allows.
labels: [bug, validation]
reason: The report says that the provider refuses a value that the API accepts.
needs: [error, versions]
traits: [missing-feature]
symptom:
  name: validation
  pattern: 'validat'
  schema_fixes: [validation, limits]
rules:
  - weight: 95
    reason: The error allows only one of these arguments, and the pasted configuration sets only one.
    when: {shows: [obeyed-rule]}
  - weight: 80
    reason: The provider refused a combination of arguments, and the report says that the configuration obeys its rule.
    when:
      error: [conflicting configuration arguments, invalid (combination of arguments|attribute combination)]
      words:
        - (even if|even though|even when|although|despite) ... (only one|null|not set|not specified|unset)
        - (validator|validators|ExactlyOneOf|ConflictsWith) ... (wrong|incorrect|rejects|broken|bug)
  - weight: 60
    reason: One of the provider's own functions refused its argument.
    when: {error: [call to function provider, while calling provider]}
  - weight: 93
    reason: The provider's own check refused {attribute} before any call to the API.
    when:
      problem: [not-one-of, out-of-range]
      without: &from-api [status code, api error, unexpected status, googleapi, request ID, bad request, ValidationException]
  - weight: 84
    reason: The provider's own check refused {attribute} before any call to the API.
    when:
      error:
        - expected ... to be (one of|in the range|at least|at most|divisible by)
        - expected length of
        - expected ... to (match|contain|not contain|be a valid|not be)
        - invalid attribute value (match|length|)
        - invalid string enum value
        - ^invalid value for ... (must|not a valid)
        - (doesn't|does not) match (regexp|regex|regular expression)
        - is an invalid ARN
        - (attribute supports|no more than) ... (item maximum|blocks are allowed)
      without: *from-api
  - weight: 56
    reason: The provider's own check refused {attribute} before any call to the API.
    when:
      error:
        - (may|can|must) only (contain|consist of|include|be)
        - only ... (characters|hyphens|letters|numbers) ... allowed
        - must (be between|be one of|match|start with|begin with|end with|be at least|be at most|be less than|be greater than|be a valid|not exceed)
        - cannot be (longer|shorter|greater|less) than
      without: [status code, api error, unexpected status, googleapi, request ID, bad request, ValidationException, validation failed, "400", "422", invalid value for variable, only be used]
  - weight: 60
    when:
      words: &too-strict
        - (validation|validator|regex|regexp|ValidateFunc) ... (too strict|too restrictive|too narrow|outdated|out of date|rejects|refuses|does not allow|does not accept)
        - (overly|too|unnecessarily) (strict|restrictive) ... (validation|validator|regex|check)
        - (provider|terraform|plan|validate) (rejects|refuses|does not accept|does not allow) ... (valid|legal|legitimate)
        - (rejected|refused) ... (although|though|but|while|yet) ... (API|portal|console|CLI) (accepts|allows|supports)
        - missing from ... (allowed|accepted|valid|permitted) (values|list)
        - (validation|validator|regex|regexp|ValidateFunc) & (rejects|refuses|blocks|prevents|too strict|should allow|should accept|does not allow|does not accept)
        - (wrong|incorrect|outdated|faulty|broken) (validation|validator|regex)
        - (validation|validator|regex) is (wrong|incorrect|broken)
        - (portal|console|API|CLI|AWS|Azure|GCP|Google) (allows|accepts|permits) & (but|while|whereas) ... (provider|terraform) (does not|rejects|refuses|only)
        - (wrong|incorrect|outdated|too low|too small) (maximum|minimum|max|min|limit|range|upper bound|length limit)
        - (portal|console|API|CLI|docs|documentation) & (allows|accepts|supports|can be|permits) & (provider|terraform|resource) only
        - (invalid|rejected|refused|not allowed|not accepted) & (when|although|though|but|while|yet) ... (API|portal|console|CLI|AWS|Azure|GCP|Google) (accepts|allows|permits)
        - (validation|validator|regex|regexp) & (incorrectly|wrongly|needlessly|overly|unnecessarily) (strict|rejects|fails|restrictive|limits)
        - valid (value|name|input|ARN|CIDR|region|SKU|URL|email) ... (rejected|refused|fails validation|not accepted|reported as invalid|flagged as invalid)
        - (provider|schema|validation) (limits|caps|restricts) & (but|while|whereas|although) & (allows|accepts|supports|permits)
  - weight: 54
    reason: The provider refused a value that the report says the API accepts.
    when:
      without: *from-api
      error: [(invalid|not valid|not a valid|not allowed|unsupported|expected|must)]
      words: [(API|portal|console|CLI|AWS|Azure|Google|service) (itself|does|happily|now|) (accepts|allows|permits), (validation|validator|regex), (valid|legal) (value|name|region|input)]
variants:
  - id: faulty-check
    when:
      - shows: [obeyed-rule]
      - error: [call to function provider, while calling provider, conflicting configuration arguments, invalid (combination of arguments|attribute combination)]
    workarounds:
      - id: pin-last-good
    hint: The provider's own check fails here. Test it with this input, and with a value that is unknown during validation.
  - id: data-source
    when:
      - title: [data source, ^data]
    workarounds:
      - id: pin-last-good
workarounds:
  - id: use-accepted-value
    proven: true
    text: >-
      give {attribute} a value that the provider accepts, set the real one outside {Tool}, and add `ignore_changes = [{argument}]` in a
      `lifecycle` block. That also hides later edits.
    when: {assumed: [ignorable, updatable], unless: [ignore_changes, ignore changes]}
  - id: pin-last-good
hint: Compare the validator of {attribute} with the API's current limits, and take the allowed values from the SDK where it lists them.
