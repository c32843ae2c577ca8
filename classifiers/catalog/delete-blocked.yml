id: delete-blocked
title: Object cannot be deleted
meaning: The service will not remove an object while something else depends on it.
labels: [bug]
reason: The report describes a destroy that fails while something still uses the object.
needs: [error, configuration, versions]
symptom:
  name: deletion
  pattern: '\bdelet(?:e|es|ing|ion)\b|\bdestroy(?:ing)?\b(?:[^/]|$)'
rules:
  - weight: 92
    reason: The API refused to delete an object that is still in use. {response}
    when:
      error:
        - (in use|inuse|already being used|currently being used|still being used|used by|referenced by|still referenced|still attached|attached to|associated with|still associated|assigned to)
        - (dependency violation|dependent object|dependent resources|dependencies|depends on it|depend on it)
        - (not empty|non empty|still contains|nested resources|child resources)
        - (must|need to|please) (first|) (detach|remove|delete|disassociate|disable|unassign) ... (first|before)
        - (deletion_protection|deletion protection|termination protection|ScopeLocked|delete conflict)
        - cannot be (deleted|removed|destroyed)
        - cannot (delete|remove|destroy) ... (while|because|until|with active)
        - must be (moved|deleted|removed|detached|disassociated|emptied)
        - (still|currently) (exists|has members|linked|bound|mounted|assigned|connected|references)
        - (active|existing|attached|associated|remaining) (members|instances|resources|associations|attachments|connections|references|children|endpoints)
        - (foreign key constraint|objects depend on)
      with: [(delete|deletion|destroy|remove|removal)]
      without: [already exists, ^(error|) creating, in (updating|provisioning|transitioning) state]
  # Terraform 0.11 and some APIs do not say which step failed.
  - weight: 70
    reason: The destroy failed because the object is still in use. {response}
    when:
      error: [(in use|used) by, still (in use|attached|referenced), dependency violation]
      without: [already exists, (creating|updating), in (updating|provisioning|transitioning) state]
      title: [(destroy|delete) & (fails|error|cannot)]
  - weight: 60
    when:
      words: &blocked
        - (destroy|delete|deletion|removal|teardown) ... (fails|blocked|errors|refused) ... (in use|still attached|still referenced|still associated|depends|dependency|not empty)
        - (cannot|unable to|fails to) (destroy|delete|remove) ... (in use|attached|referenced|associated|because|while|until)
        - (destroyed|deleted|removed|destroy|deletion) (in the|) wrong order
        - (wrong|incorrect) (destroy|deletion|delete) order
        - (destroy|destruction|deletion|deleting) & order & (wrong|incorrect)
        - (destroy|destruction|deleting) & (ignores|not honor|not honour|not respect|should observe|should respect) (dependencies|depends_on)
        - (tries|attempts) to (delete|destroy) ... before ... (detaching|removing|updating|deleting|disassociating)
        - (destroy|delete|deletion) & (fails|cannot|unable|error|blocked) & (in use|still using|still attached|still referenced|still associated|dependency violation|not empty)
        - (tries|attempts|wants) to (delete|destroy|remove) ... (before|first) & (fails|error|cannot|refused|rejected|hangs)
        - (should|must|needs to) (deleted|destroyed|detached|removed|disassociated) (first|before) & (destroy|destruction|deletion|deleting)
        - (wrong|incorrect) order & (removing|destroying|deleting)
        - (prevents|blocks) ... (deletion|destruction|from being deleted|from being destroyed)
        - (destroy|teardown) & (fails|stuck|hangs|cannot) & (left behind|leftover|orphaned|dangling|lingering)
  - weight: 62
    reason: The delete failed, and the report says that something still uses the object. {response}
    when:
      error: &deleting [^(error|failed to|unable to|cannot|) (deleting|destroying|removing), waiting for ... (deletion|delete)]
      words: *blocked
  - weight: 64
    reason: The API refused the delete because of the object's state. {response}
    when: {error: *deleting, status: [409, 412], without: [in progress]}
variants:
  - id: protected
    when:
      - error: [(deletion_protection|deletion protection|termination protection|ScopeLocked)]
    reason: The object is protected against deletion.
    workarounds: []
    hint: This is the protection at work, unless the provider ignores a change that turns it off.
  - id: not-empty
    when:
      - error: [(not empty|non empty|still contains|nested resources)]
    reason: The API refused to delete an object that still holds others. {response}
    workarounds: []
workarounds:
  - id: detach-first
    proven: true
    text: >-
      remove or detach whatever uses the object in an apply of its own, then delete it.
    when: {assumed: [in-state], unless: [depends_on, (manually|by hand) & (detach|remove|delete)]}
    then:
      text: >-
        If both are in your configuration, apply a reference or `depends_on` from the user to the object first, so that they are
        destroyed in order.
      assumed: [editable]
  - id: create-before-destroy
    text: >-
      if this happens during a replacement, set `create_before_destroy = true` on the object. Old and new then exist together, so they need different names.
    when: {assumed: [managed, editable], unless: [create_before_destroy]}
hint: Retry the delete while the API reports it in use, and make the dependent resource's delete wait until it is really gone.
