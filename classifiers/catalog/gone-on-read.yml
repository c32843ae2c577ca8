id: gone-on-read
title: Deleted object breaks the plan
meaning: Refresh treats a missing object as an error, instead of planning to create it again.
labels: [bug]
reason: The report says that refresh fails once the object has been deleted elsewhere.
needs: [error, versions]
symptom:
  name: a missing object
  pattern: '\b404\b|not found|\bgone\b|(?:not|no longer) exist|(?:delet|remov)\w+ (?:outside|manually|externally|out.of.band)|(?:manual|unexpected|external)(?:ly)? (?:delet|remov)'
  code_fix: 'SetId\(""\)|MarkAsGone\(|RemoveResource\(|NotFound'
rules:
  - weight: 30
    when:
      title: [(deleted|removed|missing|gone) & (fails|failure|error|cannot|recreate|handle|reconcile)]
  - weight: 48
    when:
      words: &deleted-elsewhere
        - (deleted|removed|destroyed|terminated|dropped|purged) ... (outside|out of band|manually|by hand|externally|behind terraform)
        - (deleted|removed|terminated) ... (in|from|via|through|using|with|on) (AWS|Azure|GCP|Google Cloud|GitHub|web|cloud|) (console|portal|UI|admin UI|admin console|interface|dashboard|CLI|website)
        - ^(delete|remove) ... (in|from|via|through|using) ... (console|portal|UI)
        - (manually|externally|manual|external|out of band) (deleted|removed|deletion|removal|destroyed|terminated)
        - (should|instead of|rather than|expected) ... (removed|dropped|removing|dropping) ... from (the|terraform|) state
        - (should|instead of|rather than) ... (marked|treated) as (gone|deleted)
        - (no longer exists|is gone|already deleted) ... (plan|refresh) (fails|errors)
        - (plan|refresh|read) (fails|errors|breaks) ... (no longer exists|is gone|was deleted)
        - (refresh|plan|read) & (fails|errors|breaks|cannot|crashes) & (once|after|when|if) ... (deleted|removed|gone|no longer exists)
        - (should|ought to|expected) & (notice|detect|recreate|create it again) & (gone|deleted|missing|no longer exists|not there)
        - (not|never) (removed|dropped|cleared) ... from (terraform|) state & (404|not found|deleted|gone|missing|no longer exists)
        - (404|not found) & (on|during|in|at) (read|refresh) & (state|recreate|instead)
        - (expired|auto deleted|automatically deleted|garbage collected) & (plan|refresh) (fails|errors|breaks)
        - not (handle|cope with) ... (deleted|removed|missing) (resources|objects)
        - (recreate|create again) (if|when) (missing|gone|deleted)
        - (fails|errors|cannot) & already (deleted|removed|destroyed|gone)
      unless: [(have to|had to|must|need to) (manually|) (delete|remove) ... (first|before)]
  - weight: 45
    when:
      words:
        - (deleted|removed|destroyed|deletion) & (outside|out of band|manually|manual|by hand|externally|console|portal|UI|dashboard) & (fails|errors|breaks|cannot|recreate)
        - (refresh|plan|read|reconcile) & (fails|errors|breaks|cannot) & (deleted|no longer exists|is gone)
      unless: [(destroy|delete) (fails|errors)]
  - weight: 85
    reason: The object was deleted elsewhere, and reading it fails when it should leave the state. {response}
    when:
      error: &not-found [not found, does not exist, no such, 404, no longer exists, (couldn't|cannot|unable to|failed to) find, 410 gone, empty result]
      words: *deleted-elsewhere
  - weight: 56
    reason: The object was deleted elsewhere, and reading it fails when it should leave the state. {response}
    when:
      error: [^(error|) (error|failed to|cannot) (read|refresh|query|retrieve|fetch)]
      words: *deleted-elsewhere
  - weight: 62
    reason: Reading the object fails because it is not there, when it should leave the state. {response}
    when:
      error: *not-found
      with: [(reading|retrieving|refreshing|describing|fetching|observe|sending GET request to)]
      words: [(refresh|plan) & (fails|errors|breaks), state rm, (deleted|removed|gone|no longer exists|dropped|expired|purged|disappeared)]
      unless: [data source, (right|just|immediately|shortly) after (create|creation), import]
workarounds:
  - id: forget-gone
    proven: true
    text: >-
      make sure that the object is really gone, then run `{tool} state rm {address}`. The next apply creates it again unless you
      also remove it from the configuration.
    when:
      known: [named, managed, cli]
      assumed: [in-state]
      unless: [state rm, (removed|removing|deleted) ... from (terraform|) state]
hint: >-
  When the API says that the object or its parent is not found, the read should remove {resource} from state and return no error.
