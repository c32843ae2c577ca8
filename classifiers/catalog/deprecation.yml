id: deprecation
title: Deprecation warning
meaning: The report is about a warning that an argument or type is deprecated, or has a write-only or ephemeral alternative.
labels: [deprecation]
reason: The report is about a deprecation warning.
needs: [versions]
traits: [many-causes]
symptom:
  name: a deprecation warning
  pattern: 'deprecation (?:warning|message|notice)|undeprecat'
rules:
  # A warning is often pasted by the way, so the reporter must speak of it too.
  - weight: 70
    reason: The output has a deprecation warning, which does not stop the run.
    when:
      error: [^warning & (deprecated|deprecation|write only attribute alternative)]
      words: [(warning|warns|deprecated|deprecation)]
  - weight: 60
    when:
      title:
        - (warning|warns) & (deprecated|deprecation|write only|ephemeral)
        - (deprecation|deprecated) (notice|message)
        - (argument|attribute) deprecated
        - deprecated (argument|attribute|resource|parameter|block)
  - weight: 56
    when:
      words:
        - (deprecation|deprecated) warning
        - (warning|warns) ... (deprecated|write only attribute alternative)
      unless: [(unrelated|ignore|apart from|besides|except) ... warning]
hint: >-
  Check that the warning names a replacement which covers this use, and that it is given only when the configuration
  sets or refers to {attribute}.
