id: timeout
title: Operation times out
meaning: An operation runs out of time, or never ends.
labels: [bug, timeout]
reason: The report describes an operation that hangs or runs out of time.
needs: [error, versions]
traits: [many-causes]
symptom:
  name: a timeout
  pattern: 'time[ds]? ?out|deadline|\bhang'
rules:
  - weight: 88
    reason: The provider stopped waiting before the operation ended.
    when:
      error:
        - timeout while waiting
        - (context|) deadline exceeded
        - (timed out|timeout) (waiting|after|while|during|reached|expired)
        - ^(error|) timeout
        - (operation|request|polling|wait) (timed out|timeout)
        - exceeded (max|maximum) wait time
        - (did not|failed to) (complete|finish|become ready) ... (within|in time|allotted)
        - (Client Timeout exceeded|timeout awaiting response headers|wait time exceeded)
  - weight: 62
    reason: A connection timed out.
    when:
      error: &network [i/o timeout, TLS handshake timeout, connection timed out, gateway timeout]
  - weight: 62
    when:
      words: &hanging
        - (hangs|hung|freezes|stalls)
        - (times out|timed out|timing out) (after|while|when|waiting|on|during|at|before|with|because|creating|deleting|updating)
        - (apply|plan|create|creation|destroy|delete|deletion|update|operation|deployment|request|refresh|terraform|provider|it|always|eventually|then|and) (times out|timed out)
        - (stuck|hanging) (while|during|when|at|on|in a loop|waiting)
        - (timeout|timeouts) & (not long enough|too short|too low|ignored|not respected|not honored|not honoured|hard coded|hardcoded)
        - (stuck|sits|waits|loops|polls|retries|runs|spins|takes|creating|destroying|continues) ... (forever|indefinitely|endlessly|for hours|until timeout|until it times out)
        - stuck (in|on|at) (still|) (creating|destroying|modifying|deleting|reading|refreshing|pending)
        - never (finishes|completes|returns|ends|terminates)
        - (hits|reaches|exceeds|runs into|fails with) ... timeout
        - timeout (is|) (too short|too low|exceeded|reached|error)
        - still (creating|destroying|modifying) ... (hours|forever|minutes)
        - (infinite|endless) (loop|retry|retries|wait|polling)
        - (gives up|aborts|stops waiting) after ... (minutes|seconds|hour)
        - (takes|needs) (longer|more) than ... (timeout|deadline)
        - (default|fixed|hard coded|hardcoded) ... timeout & (not enough|insufficient|exceeded|too short|too low)
  - weight: 55
    reason: The output shows the provider still waiting.
    when:
      error: [still (creating|destroying|modifying|reading)]
      words: *hanging
  - weight: 60
    reason: The output shows the provider still waiting after half an hour or more.
    when: {shows: [wait]}
  - weight: 52
    when: {title: [times out], unless: [(idle|session|connection|read|visibility|health check|function|lambda) time out]}
  - weight: 42
    when:
      title: [(timeout|timed out|stuck)]
      unless: [(idle|session|connection|read|visibility|health check|function|lambda) (timeout|time out)]
  - weight: 22
    when:
      words: [timeout]
variants:
  - id: network
    when:
      - error: *network
    workarounds: []
    hint: Check that the client honours proxy settings and retries failed connections.
  - id: deleting
    when:
      - error: [^(error|) (deleting|destroying), waiting for ... (delete|deletion|deleted|destroyed), still destroying]
    workarounds: []
    hint: Check that the wait ends when the object is not found, and reports why the API holds the delete up.
  - id: reading
    when:
      - error: [^(error|) (reading|retrieving|listing), still reading]
      - title: [(refresh|refreshing|terraform plan|data source)]
    workarounds:
      - id: pin-last-good
    hint: Check which errors the read retries, and that it gives up on those that cannot pass.
workarounds:
  - id: raise-timeout
    proven: true
    text: if the operation does finish remotely, allow it longer in a `timeouts` block.
    when:
      known: [timeouts]
      assumed: [editable]
      unless: [timeouts (block|setting), (raised|increased|increasing|custom|configured) ... timeout, timeout & (ignored|not respected|not honored|not honoured|hard coded|hardcoded)]
    then:
      text: If a create timed out and its object is healthy, also run `{tool} untaint {address}`, or the next apply replaces it.
      assumed: [tainted]
  - id: pin-last-good
hint: Check that the wait knows every state that the API reports, and uses the configured timeout instead of a fixed one.
