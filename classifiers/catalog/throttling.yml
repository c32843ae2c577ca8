id: throttling
title: Rate or quota limit
meaning: The API refuses calls because of a rate limit or a quota.
labels: [rate-limit]
reason: The report describes a rate limit or a quota.
needs: [error, versions]
traits: [many-causes]
symptom: {name: timing}
rules:
  - weight: 93
    reason: The API refused the call because of a rate limit. {response}
    when:
      error:
        - (throttling|throttled|ratelimit|ratelimited)
        - rate (limit|exceeded)
        - request limit exceeded
        - (slow down|abuse detection)
        - too many (calls|API calls)
        - (requests|queries|calls) per (second|minute|100 seconds)
      without: [(invalid|validation|expected) ... (rate limit|throttling|throttle), rate limit (rule|policy|action)]
  - weight: 86
    reason: The API refused the call because of a quota. {response}
    when:
      error: &quota
        - quota ... (exceeded|exhausted|reached)
        - (exceeded|exceeds|exceeding|insufficient|reached|over|out of) ... quota
        - (limit exceeded|resource exhausted)
        - maximum number of ... (reached|exceeded)
  # Some APIs also answer 429 when they are busy with the same object.
  - weight: 80
    reason: The API answered that there were too many requests. {response}
    when: {status: [429]}
  - weight: 72
    reason: The API answered that there were too many requests.
    when:
      error: [too many requests, (status|code|error|HTTP) 429]
      without: [retryable error, in progress]
  - weight: 60
    when:
      words:
        - (hit|hits|hitting|exceeds|exhausts|reaches|runs into|ran into|burns|trips|triggers|uses up) ... (rate limit|quota|API limit|request limit)
        - (rate limited by|throttled|throttling errors|API throttling|429)
        - too many (API|) (calls|requests)
        - (rate limit|quota) & (exceeded|hit|reached|backoff|back off|retry)
        - (rate limit|rate limiting|API limit|request limit|quota) (error|errors|exception|response)
        - (fails|errors|crashes) (due to|because of|with|on) ... (rate limit|rate limiting|throttling|quota)
variants:
  - id: quota
    when:
      - error: *quota
        without: [rate (limit|exceeded), request limit, per (second|minute|100 seconds), throttling]
    workarounds: []
    hint: A quota on objects is not a fault of the provider, but it should fail at once instead of retrying.
workarounds:
  - id: lower-parallelism
    proven: true
    text: >-
      make fewer calls at once with `{tool} apply -parallelism=1`, and raise the provider's retry settings if it has any. Runs take longer; `plan` takes the same flag.
    when: {known: [cli, provider-ran], unless: [parallelism]}
hint: Retry with backoff and honour `Retry-After`. Look for a list call that is repeated for every resource.
