id: eventual-consistency
title: Race with the remote API
meaning: The API is not ready yet, or is busy with another operation, so the same call works later.
labels: [bug, eventual-consistency]
reason: The report describes a failure that goes away on a later try.
needs: [error, versions]
symptom:
  name: timing
  pattern: '\bretr(?:y|ies|ied)|eventual|\brace\b|\b429\b|rate limit|concurren'
  code_fix: '[rR]etry|\blocks\.By|\.Lock\(|StateChangeConf'
rules:
  - weight: 90
    reason: &was-busy The API was busy with another operation on the same object. {response}
    when:
      error: &busy
        - (another|other|conflicting|concurrent|previous|existing|pending|ongoing) (operation|update|request|deployment|modification|change) ... (in progress|running|ongoing|pending|underway)
        - (operation|update|deployment|modification) (is|already|currently|still|) in progress
        - concurrent (modification|update|operation|policy changes|access|request)
        - (conflicting conditional operation|operation aborted|RetryableError|operation preempted)
        - not (ready|yet available|yet ready|yet propagated)
        - in (updating|provisioning|transitioning) state
        - not in succeeded (provisioning|) state
        - incompatible operation
        - (object|resource|policy) (has been modified|was modified by another|modified concurrently)
        - (ETag|fingerprint) (mismatch|does not match)
        - (resource|server|instance|object|cluster|VM) (busy|locked by another)
        - (deadlock detected|tuple concurrently updated)
      without: [timeout while waiting]
  # Outside an error, these words are a progress line's "Still creating", or the reporter's own doing.
  - weight: 90
    reason: *was-busy
    when: &unfinished
      shows: [error]
      error: [(currently|still) being (modified|updated|created|provisioned)]
      without: [timeout while waiting, elapsed]
  - weight: 62
    when:
      words: &transient
        - (eventual|eventually) (consistency|consistent)
        - (retriable|retryable|transient) (error|failure)
        - (race condition|propagation delay|replication delay|replication lag|timing issue|timing problem)
        - (second|another|next|subsequent|repeated) (terraform|tofu|) (apply|run|attempt|try) (then|always|usually|) (works|succeeds|passes|fixes|goes through|completes|is fine|successful)
        - (works|succeeds|passes|goes through|fine|successful) ... (on|after|at|upon|with) (a|the) (retry|rerun|second try|second apply|second run|second attempt|next apply|next run|re-apply)
        - (rerun|retry|re-apply|running again|applying again|running it again|apply again|run it again|run again|trying again) ... (works|succeeds|fixes|resolves|passes|goes through|solves|helps)
        - (works|succeeds) ... (second time|minute later|minutes later|seconds later|after waiting)
        - (adding|with|added|add) ... (sleep|time_sleep|delay) ... (fixes|works|helps|avoids|solves)
        - (not found|404|does not exist|not visible|not available) ... (right|just|immediately|shortly|directly|straight) after ... (create|creation)
        - (not|not yet|before it) (propagated|replicated)
        - (not found|404|403|does not exist|not visible|error reading|cannot read) & (right after|just after|immediately after|shortly after|straight after|too soon|too early|too quickly)
        - (fails|error) & (first apply|first run|first attempt|first time|first try) & (second|next|retry|again) & (works|succeeds|fine|passes)
        - (before|until) ... (ready|available|propagated|visible) & (returns|continues|proceeds|does not wait|should wait)
        - (parallel|concurrently|simultaneously|at the same time) & (conflict|409|lock|race|collide)
        - (two|2|multiple|several) (applies|runs|attempts) ... (trick|needed|required|necessary|fixes|works|succeeds)
        - (need|needs|have|having|required) to (run|apply) ... (twice|two times|multiple times|several times) & (fails|error|work|succeed)
        - (apply|run|running|applying) ... (second time|once more) & (works|succeeds|fine|passes|fixes) & (then|and|workaround|but)
        - (fails|error) (only|) (on|at|in|during|) (first|1st|initial) (terraform|tofu|) (time|apply|run|attempt|try) & (only|but|then|again|second)
        - not (immediately|instantly|yet|right away) (available|visible|ready|usable|consistent|active|effective)
        - (takes|needs) ... (seconds|minutes|time|while) to (propagate|replicate|become available|become visible|show up)
        - (workaround|work around|worked around) & (time_sleep|sleep|add a delay|adding a delay)
        - (not|never) wait (for|until) ... (ready|available|active|complete|finish|provisioned|created|running)
        - (returns|completes|finishes|reported as created|marked as created) before ... (ready|available|active|usable|provisioned)
        - (parallelism 1|one at a time|serially|sequentially) & (works|succeeds|fixes|avoids) & (conflict|409|lock|race|concurrent|parallel)
  - weight: 68
    reason: The call failed, and the report says that timing decides it. {response}
    when: {shows: [error], words: *transient}
  - weight: 50
    reason: The API did not find an object, and the report says that this happens only at times. {response}
    when:
      error: [not found, does not exist, no such, 404, cannot be assumed, couldn't find, invalid principal, empty result]
      words: &at-times [(intermittent|intermittently|sporadic|sporadically|occasionally|sometimes|randomly|flaky|now and then|newly created|just created|freshly created)]
  - weight: 60
    reason: The API did not find the object right after creating it. {response}
    when:
      error: [not found, 404, 403, couldn't find, empty result]
      with: [after (create|creation), waiting for ... (create|creation), newly created]
  - weight: 22
    when: {words: *at-times}
variants:
  - id: busy
    when:
      - error: *busy
      - *unfinished
    workarounds:
      - id: serialise-operations
        proven: true
        text: run `{tool} apply -parallelism=1`.
        when: {known: [cli, provider-ran], unless: [parallelism, depends_on]}
        then:
          text: Or chain the resources that share a parent with `depends_on`.
          assumed: [editable]
    hint: Lock on the parent object while changing {resource}, and retry this error.
workarounds:
  - id: wait-and-apply
    proven: true
    text: wait a little and run `{tool} apply` again; a `time_sleep` between dependent resources makes it rarer.
    when:
      known: [provider-ran]
      unless: [(second|2nd|another|subsequent|next) (terraform|) (apply|run|attempt|try), (apply|run|try) (it|terraform|) (again|twice), (rerun|re-apply|retry), (time_sleep|sleep)]
    then:
      text: >-
        If the plan shows the resource as tainted and its object is healthy, run `{tool} untaint {address}` first, or the apply
        destroys and recreates it.
      assumed: [tainted]
hint: Retry this error for a bounded time, or wait in create until the object can be read several times in a row.
