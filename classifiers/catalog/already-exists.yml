id: already-exists
title: Object already exists
meaning: The name or ID that a create asks for is taken.
labels: [bug]
reason: The report says that a create fails because the object exists.
needs: [error, versions]
traits: [many-causes]
rules:
  - weight: 90
    reason: The create failed because an object with that name or ID exists. {response}
    when:
      error:
        - already (exists|existing|taken|registered|owned by you|created|defined|present)
        - needs to be imported into the state
        - (name|identifier|alias|address|domain) ... already (in use|used)
        - duplicate (entry|name|key value|record|listener|resource name|rule)
        - (InvalidPermission|InvalidGroup|InvalidKeyPair) Duplicate
        - (resource|entity|object|record|role assignment|name) exists (exception|error|)
        - cannot re-use a name
        - (name|slug|email|key|title|identifier|label) (must|has to|should) be unique
        - (name|slug|email|username|title) (taken|not unique)
        - (with|same) (this|that|the same) (name|ID|identifier|email) ... exists
        - (violates unique constraint|unique constraint violation|uniqueness violation)
        - already a member
      without: [(operation|deployment|update|request) already, checking (if|whether)]
  - weight: 65
    reason: The create failed with a conflict, as when the object exists. {response}
    when:
      status: [409]
      error: [^(error|failed to|unable to|cannot|) (creating|adding)]
      with: [(exists|duplicate|unique|taken|same name)]
  - weight: 58
    when:
      words:
        - (fails|error|complains|says) ... already (exists|there)
        - (fails|errors) (because|if|when|since) ... already exists
        - (name|naming|ID) (collision|clash|conflict|collide)
        - (non unique|duplicate|hard coded|hardcoded|fixed|same) ... name & (fails|error|conflict|collision|clash) & (create|deploy|twice|second|multiple)
        - (tries|attempts|wants) to create ... (existing|that exists|which exists) & (fails|error|conflict|409)
  - weight: 30
    when: {title: [(if|when|because) ... exists]}
workarounds:
  - id: import-existing
    proven: true
    text: >-
      if the object is yours and nothing else manages it, adopt it with `{tool} import {address} ID`; otherwise choose another name.
      Once imported, it is changed and destroyed with this configuration.
    when:
      assumed: [importable, creating]
      unless: [terraform import, import block, (tried|tried to|cannot|after|already) import, import ... fails, not (actually|really|yet|) exist]
hint: >-
  If an earlier apply made the object, store its ID before any step that can fail. Also check for a retried create, and for
  a delete that returns before the object is gone.
