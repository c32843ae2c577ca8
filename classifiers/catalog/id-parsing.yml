id: id-parsing
title: Resource ID cannot be parsed
meaning: The provider refuses a resource ID because of its segments, letter case or format.
labels: [bug]
reason: The report says that the provider cannot parse a resource ID.
needs: [error, versions]
traits: [defect]
symptom:
  name: parsing
  pattern: '\bpars(?:e|ed|es|er|ing)\b|segment|insensitiv|\bcasing\b'
  code_fix: 'Insensitively\(|EqualFold\(|StateUpgrade'
rules:
  - weight: 92
    reason: The provider expects an ID in another form than the one it got.
    when:
      error:
        - parsing segment
        - segment at position
        - ID was missing the ... (element|segment)
        - ID (contained|contains) (more|no|too many) segments
        - number of (path|) segments
        - expected ... segments
        - segment ... (not found|missing|didn't match)
        - (cannot|unable to|failed to|error|could not) parse ... (ID|ARN|self link|identifier)
        - ^(error|) parsing ... ID
        - (unexpected|invalid|wrong|incorrect|bad) format (of|for|) (resource|) ID
        - (unexpected|invalid|wrong|incorrect) (resource|) ID format
        - (malformed|unparsable|unparseable) (resource|) ID
        - ID ... (not in|must be in|should be in|does not match|doesn't match any of) ... (format|form)
        - invalid URI for request
        - expected (resource|) ID (in|of|to be in|to have|with) (format|form)
        - ID & expected (format|form)
        - (invalid|bad) ... ID & (expected|should be|must be) & (format|form|separated|parts)
        - (unexpected|wrong|invalid) number of (parts|segments|elements) & (ID|identifier)
        - unexpected format & ID
        - call to function provider & (ID|ARN)
        - (arn invalid prefix|arn not enough sections)
        - (cannot|unable to|failed to|error) (split|decode|extract|build|construct) ... ID
        - ID & (unescaped|too many|missing|unexpected) (separator|delimiter|parts)
      without: [api error, googleapi]
  - weight: 60
    when:
      words: &unparsed
        - (ID|IDs) (parsing|parser|parse) ... (fails|error|case sensitive|rejects|breaks|too strict)
        - (cannot|fails to|unable to) parse ... ID
        - (ID|IDs|ARN|identifier) & (parsing|parser|parse|split|decode) & (breaks|fails|error|wrong|incorrectly|cannot|chokes)
        - (colon|slash|comma|pipe|separator|delimiter) & (ID|IDs) & (breaks|fails|error|confuses|cannot)
        - (invalid|malformed|unparsable) (resource|) ID error
        - (generates|stores|writes|builds) (invalid|malformed) ID
        - (ID|IDs) ... (cannot be|fails to be|fails to) parsed
        - (casing|letter case|lowercase|uppercase|capitalization) ... (resource ID|ID segment) ... (fails|rejected|error|breaks)
  - weight: 55
    reason: The call failed, and the report traces it to how the ID is parsed.
    when: {shows: [error], words: *unparsed}
variants:
  - id: function
    when:
      - error: [call to function provider]
    reason: One of the provider's own functions could not parse the ID.
    workarounds:
      - id: pin-last-good
    hint: Check that the function knows this type of ID.
  - id: import
    when:
      - title: [import]
      - error: [import]
    workarounds: []
  # No form of such an ID parses, so removing it from state would orphan the object.
  - id: separator
    when:
      - title: [(colon|slash|comma|pipe|separator|delimiter) & (name|key|contains|containing)]
        unless: [(leading|trailing|missing|double|extra) (colon|slash|comma|pipe|separator|delimiter)]
    workarounds:
      - id: pin-last-good
      - id: avoid-separator
        text: >-
          if you can, choose a name without the character that separates the ID's parts; a new name can replace the object.
          Do not remove the resource from state, since an import would fail on the same ID.
  - id: in-state
    when:
      - error: [^(error|) (reading|retrieving|refreshing)]
      - title: [(refresh|refreshing)]
    workarounds:
      - id: pin-last-good
      - id: reimport-id
workarounds:
  - id: correct-id
    text: >-
      if the ID is in your configuration, spell its segments exactly as the error expects, with `replace()` if it comes from another resource.
    when: {assumed: [editable]}
  - id: reimport-id
    proven: true
    text: >-
      save a copy with `{tool} state pull`, then run `{tool} state rm {address}` and `{tool} import {address} ID` with the expected
      form of the ID. Values that the API does not return, such as passwords, are lost from state.
    when:
      known: [named, importable, in-state]
      unless: [terraform import, import block, (tried|tried to|cannot|after|already) import, import ... fails, state rm, (removed|removing|deleted) ... from (terraform|) state]
  - id: pin-last-good
hint: >-
  Parse IDs that come from the API without regard to case, and allow separators inside names. IDs already in state need a state upgrader.
