id: update-ignored
title: Change is not applied or not seen
meaning: State and the service disagree without any error, because an edit was not sent or a remote edit was not read.
labels: [bug]
reason: The report describes a change that has no effect, or that {Tool} does not see.
needs: [configuration, versions]
rules:
  - weight: 66
    when:
      unless: &no-edit [(I|we) (changed|edited|modified) nothing, so that nothing]
      words: &no-effect
        - (silently|quietly|simply|just|completely) (ignored|dropped|discarded|skipped)
        - (silently|quietly) (does nothing|fails to)
        - (has|had|have|with|takes) no (actual|real|visible|) effect
        - (not|never) (take|have) (any|) effect
        - (not|never) (actually|really|) (sent|passed|propagated|reflected|pushed|forwarded|persisted|saved|written|applied|reach|reaches|honored|honoured|respected) ... (API|portal|console|remote|server|AWS|Azure|GCP|Google|GitHub|dashboard|backend|request|UI|cloud)
        - (not|never) (actually|really) (updated|changed|applied|set|removed|enabled|disabled|modified|attached|cleared)
        - (applied|accepted|planned) but (not|never) (saved|stored|persisted|sent|set|made)
        - (apply|update|terraform|run|it) (succeeds|completes|finishes|reports success|says success|claims success|goes through|says OK|looks OK|looks fine|runs fine|without errors) ... (but|yet|however) ... (no|not|never|still|nothing|unchanged|remains|stays|keeps|old)
        - (portal|console|dashboard|UI|API|remote) still (shows|has the old|lists|reports|returns|displays)
        - (remains|stays|left) (unchanged|at the old|at its old|in place) ... (portal|console|remote|dashboard|API)
        - (keeps|retains|still has|still uses) (its|the) (old|previous|original) (value|setting)
        - (changing|updating|removing|setting|editing|modifying|clearing|unsetting) ... (does nothing|is a no op|is ignored|changes nothing)
        - (changing|updating|removing|editing|modifying|clearing|unsetting) ... does not (update|remove|apply|trigger|clear|delete|detach|disable)
        - (change|update|modification|edit) (to|of|in) ... (ignored|not applied|never applied|not picked up)
        - (change|update|setting|value|argument|attribute) (ignored|not applied|never applied|not honored|not honoured|not respected|never sent|not sent)
        - (removing|deleting|unsetting|clearing|commenting out) & (no diff|no difference|nothing planned|nothing happens|not detected|detects no|sees no|shows no changes)
        - no (update|diff|change) (triggered|planned|detected) (when|after) ... (added|changed|removed|edited)
        - (changing|removing|adding|editing) ... does not (cause|produce|trigger) (any|) (diff|change|update)
        - (changing|editing) ... (produces|gives|shows|triggers|results in|causes) no (diff|change|update)
        - (keeps|leaves|stays|remains|lingers|persists|still there|still present|still exists|still attached|still enabled) & (after|when|once) ... (removed|deleted|unset|cleared|disabled) & (block|argument|attribute|config|configuration|inline|rule|tag|setting|value)
        - (cannot|unable to|impossible to|no way to) (unset|clear|remove|disable|turn off|reset) & (once set|once enabled|once added|no error|no changes|no diff)
        - (state|terraform|apply) (says|shows|reports|claims|records) & (but|while|whereas|yet) & (portal|console|dashboard|UI|API) & (not|still|old|unchanged)
        - (changing|updating|removing|editing|modifying|setting|using|specifying|adding) & (does not|never) (actually|really|seem to|appear to|) (alter|affect|modify|reflect|propagate|take effect|stick|persist)
        - (not|never) (actually|really|successfully|seem to|appear to) (update|change|set|apply|enable|disable|remove|pick up|check|uncheck|toggle)
        - (not|never) (reflect|show|appear|show up|visible|see|update|change) ... (in|on) ... (portal|console|dashboard|UI|GUI)
        - (appears|seems|looks|reported as) (successful|applied|to succeed|to work|to apply) & (but|however|yet|though) & (not|never|still|remains)
        - regardless of ... (value|setting|what) & (always|default|remains|stays|set to)
        - (original|old|previous|default) (value|setting|configuration) (remains|stays|persists|kept|still there|still used)
        - (provider|resource|terraform) ignores ... (argument|attribute|setting|value|field|change|block|parameter|flag|option)
        - (missing from|omitted from|left out of|not included in|not part of) ... (request|payload|API call|request body) & (update|change|set|configured)
        - (destroy|delete|deletion) (succeeds|successful|success|completes) & (still exists|still there|remains|not deleted|not removed)
        - (only|) (takes effect|applied|works) (only|) (on|at|during) (create|creation) & (not|never|ignored) ... update
        - (even if|even when|even after|after changing|after editing|when changing|when I change) & (plan|terraform) does not (show|detect|see|report) (any|) (changes|diff|difference)
  - weight: 66
    when:
      words: &unseen
        - (drift|change|changes made|modification) ... (not|never) (detected|noticed|picked up|seen|recognized|recognised)
        - (not|never|fails to|unable to|cannot) (detect|notice|pick up|see|recognize|recognise) ... (drift|change|modification)
        - drift (not|never) (reflected|shown|reported|displayed)
        - (no|missing|lacks) drift detection
        - (undetected|unnoticed) (drift|change)
        - (drift|change) goes (unnoticed|undetected)
        - (not|never) (read back|refreshed|read from)
        - (not|never) (overwrite|revert|correct|reconcile|undo) (manual|external|remote|out of band) (change|edit)
        - (changed|edited|modified|updated|added) & (outside|manually|by hand|portal|console|out of band) & (no diff|no changes|no drift|not detected|not noticed|not picked up|not reverted)
        - (changed|edited|modified|updated|removed) ... (but|yet) ... (plan|terraform) (shows|says|reports|finds) no (changes|diff)
  - weight: 32
    when:
      words:
        - (not|never) (updated|applied|set|removed|cleared|sent|reflected|saved|persisted|resized|enabled|disabled|attached|assigned)
        - (ignored|no op|noop)
        - (stays|remains) (same|unchanged|as it was)
        - still (shows|enabled|disabled|present|there|set|attached|visible)
      unless: [error & not set]
  - weight: 30
    when:
      words: [(apply|update) (succeeds|successful|completes|complete|finishes|reports success), without (any|) error, no error]
      unless: [(error|fails)]
  - weight: 34
    when:
      words: [(not|never) (created|added)]
      unless: [(error|fails|cannot)]
  - weight: 36
    when:
      words: [(should|expected|expect) ... (reflected|take effect|propagated)]
  # The plan of such a report looks like a perpetual diff, since the change comes back.
  - weight: 62
    reason: The plan shows the change, and the report says that it has no effect.
    when: {shows: [update], words: *no-effect, unless: *no-edit}
  - weight: 60
    reason: The report says that the value was not applied, so the next plan tries again.
    when:
      shows: [replace]
      title: [(not|never) (applied|set|resized|honored|honoured|respected|saved), (ignored|no effect)]
      unless: [ignore_changes, lifecycle]
  - weight: 36
    when:
      title: [(not|never) (updated|applied|set|removed|changed|cleared|sent|reflected|honored|honoured|respected|persisted|saved|detected|passed|resized|enabled|disabled|attached|assigned|used), (ignored|no effect)]
      unless: [error, no changes, nothing changed]
  - weight: 62
    when:
      words: &cannot-unset
        - (cannot|unable to|impossible to|no way to|fails to) (unset|clear|blank)
        - (removing|omitting|unsetting|commenting out) & (results in no changes|gives an empty plan|results in an empty plan|not removed|not cleared|not unset|does not happen|no effect)
variants:
  - id: drift-unseen
    when:
      - words: *unseen
    workarounds: []
    hint: Check that the read sets {attribute} from the API's answer, also when that is empty.
  - id: cannot-unset
    when:
      - words: *cannot-unset
    workarounds:
      - id: set-empty-explicitly
        text: >-
          set {attribute} to its empty or default value instead of leaving it out. If that has no effect either, clear it outside {Tool}.
        when: {assumed: [settable]}
    hint: >-
      An attribute that is `Optional` and `Computed` keeps its value when it is removed, and `omitempty` or `GetOk` drops an empty one
      from the request.
hint: >-
  Check that update sends {attribute}: a missing `HasChange` branch or update mask, or `omitempty` or `GetOk`
  dropping false, zero and empty values.
