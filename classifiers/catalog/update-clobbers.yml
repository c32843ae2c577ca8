id: update-clobbers
title: Update resets another setting
meaning: Changing one thing wipes or resets another that nobody touched.
labels: [bug]
reason: The report says that an update wipes or resets a setting that nobody changed.
needs: [configuration, versions]
symptom:
  name: a lost setting
  pattern: '\bwip(?:e|es|ed|ing)\b|clobber|\b(?:cleared|reset|lost|erased|overwritten) (?:on|during|when|after) '
rules:
  - weight: 72
    when:
      title:
        - (changing|updating|modifying|editing|renaming|resizing|scaling) ... (wipes|clears|resets|erases|loses|clobbers|unsets|blanks)
        - (changing|updating|modifying|editing|renaming|resizing|scaling) ... (removes|drops|deletes|overwrites|disables|detaches|reverts) (all|existing|other|unrelated|unmanaged|its)
        - (wiped|cleared|reset|erased|lost|clobbered|removed|deleted|dropped|overwritten|disappears) ... (when|after|on|in|upon|during|whenever|by) ... (changing|updating|modifying|editing)
      unless: &other-faults
        - (or|cannot|unable to|fails to|should) (clear|reset|unset)
        - (error|fails) (when|while|on|with|during)
        - (after|since) (updating|upgrading) (provider|to|from|terraform|module|version)
        - (recreate|forces replacement|connection reset|connection lost|each other|every apply|every plan)
        - (outside|out of band) & (not detected|drift)
  - weight: 58
    when:
      words:
        - (changing|updating|modifying|editing) & (wipes|clears|resets|erases|loses|clobbers|removes|drops|overwrites) ... (unrelated|untouched|other) (settings|fields|attributes|properties|arguments|values|options)
        - (unrelated|any other|another|some other) (change|update|attribute|field|argument|setting|property) & (wipes|clears|resets|erases|loses|lost|clobbers)
        - (update|PUT|PATCH) & (omits|leaves out|not include|not send) & (wipes|clears|resets|erases|lost) & (API|server|service|existing)
      unless: *other-faults
hint: >-
  If the API replaces the whole object, update must send every field and not only those that changed. Read the object
  first, and keep what the schema does not cover.
