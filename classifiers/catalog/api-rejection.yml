id: api-rejection
title: API rejected the request
meaning: The remote API answered with an error that no other class explains.
labels: [bug]
reason: The report says that the API rejects the provider's request.
needs: [error, configuration, versions]
rules:
  # The first two rules exclude each other, so that this class stays below the more specific ones.
  - weight: 58
    reason: &refused The remote API refused the provider's request. {response}
    when:
      error: &response-words
        - (api error|API returned an error|API request failed|API call failed|googleapi error|unexpected status|failure sending request|failure responding to request|service returned an error|error response|original error)
        - (bad request|unprocessable entity|internal server error|method not allowed|service unavailable|bad gateway)
        - (status|status code|HTTP|code|error) (400|404|405|409|412|415|422|500|502|503)
        - (ValidationException|ValidationError|InvalidParameter|InvalidRequest|InvalidArgument|InvalidInput|MalformedPolicy|MalformedXML)
        - ^(error|failed to|unable to|cannot|client error unable to) (create|update|patch|put|modify) & (invalid|not allowed|not supported|unsupported|not valid|rejected|must be|is required)
        - ^(creating|updating|modifying|putting) & (invalid|not allowed|not supported|unsupported|not valid|rejected|must be|is required)
        - (unexpected|invalid|bad|non 200|unsuccessful) (HTTP|) (response|status) code
        - (server|API|service) (returned|responded with|replied with) (HTTP|) (error|400|404|409|422|500|503)
        - (invalid|bad|malformed) (request|payload|request body)
        - (FailedPrecondition|UnsupportedOperation|OperationNotAllowed|InternalFailure|InternalError|SQL compilation error|GraphQL error)
        - (400|404|405|409|412|415|422|500|502|503) (bad|not found|conflict|unprocessable|internal)
        - https & (POST|PUT|PATCH) & (400|422|500|502|503)
        - (pq|SQLSTATE)
        # GraphQL servers answer 200, with one of these.
        - (provided invalid value for|not exist on type|cannot query field)
        - (unable to|failed to|cannot) & got status
  - weight: 58
    reason: *refused
    when:
      shows: [api-response]
      without: *response-words
  - weight: 57
    when:
      words:
        - (API|server|service|backend|AWS|Azure|Google) (rejects|refuses) ... (request|payload|call|body|update|field|value)
        - (API|server|service) (returns|responds with|answers|answers with|replies with) (HTTP|) (400|422|500|bad request)
        - (400|422|500) (error|bad request|response) (when|on|while|from|creating|updating)
        - (400 bad request|422 unprocessable|500 internal server error|502 bad gateway|503 service unavailable)
        - (fails|rejected) with (HTTP|) (error|status|status code|) (400|422|bad request)
        - (returns|gives|throws|causes|results in|receive|responds with) (HTTP|) (status|status code|error|) (400|422|500|502|503|bad request)
        - (rejected|refused) by (API|server|service|backend|AWS|Azure|Google)
        - (provider|terraform|update|create) sends & (API|server|service|backend) (rejects|refuses|does not accept|does not allow|complains|errors)
  - weight: 52
    when: {title: [bad request, internal server error]}
variants:
  - id: server-error
    when:
      - status: [500, 502, 503, 504]
    reason: The remote API failed on the provider's request. {response}
    workarounds: []
    hint: Retry this if it is transient. If one configuration always causes it, compare the request with one that works.
workarounds:
  - id: pin-last-good
hint: >-
  Compare the request in a `TF_LOG=debug` log with one that the API accepts. Look for empty or default values sent for
  arguments that are not set, and for unchanged ones sent on update.
