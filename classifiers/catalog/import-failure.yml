id: import-failure
title: Import fails
meaning: An existing object cannot be adopted, or arrives incomplete.
labels: [bug, import]
reason: The report describes an import that fails or gives the wrong result.
needs: [error, versions]
symptom:
  name: import
  pattern: '\bimport(?:s|ed|ing|er)?\b'
rules:
  - weight: 95
    reason: The provider could not import the object.
    when:
      error:
        - cannot import non existent remote object
        - (doesn't|not) support import
        - import not (implemented|supported)
        - (unexpected|invalid|wrong|malformed|incorrect) (format of|format for|) import (identifier|ID|format)
        - import ID ... (doesn't match|invalid|must|expected)
        - (error|failed|failed to|unable to|cannot|while) import
        - resource already managed by (terraform|opentofu)
        - import (returned no resources|failed)
        - ImportResourceState
        - configuration for import target does not exist
      without: [needs to be imported, certificate import, import (certificate|key|image)]
  - weight: 64
    when:
      words: &importing
        - import ... (fails|failure|broken|errors|does not work|no longer works|incomplete|not working|not possible|impossible|rejected|refused)
        - (cannot|unable to|fails to|impossible to|not possible to|no way to) import
        - (error|failure|fails) (on|during|when|while|with|at) (terraform|tofu|) import
        - import ... (does not|never|fails to) (set|populate|read|fill|bring|include|capture)
        - (missing|empty|null|wrong|not set|not populated|lost) ... (after|on|during) (terraform|tofu|) import
        - import (leaves|drops|omits|loses|ignores|skips|misses)
        - import & (left|leaves|stays|comes back|ends up) & (empty|null|blank|unset)
        - (after|following) (terraform|tofu|) import & (plan|diff|drift) & (wants|shows|forces|proposes)
        - (imported|import) (with|as|gives|produces|sets|stores) (wrong|incorrect|null|empty)
      unless: &other-imports [needs to be imported, import (certificate|key material|image|cycle)]
  - weight: 62
    reason: The error comes from an import. {response}
    when: {shows: [error], words: *importing, unless: *other-imports}
  - weight: 35
    reason: The error comes from an import. {response}
    when:
      shows: [error]
      words: [(terraform|tofu) import, import (block|command|ID), (when|while|on|during) importing]
  - weight: 40
    when: {title: [import], unless: *other-imports}
  - weight: 25
    when:
      words: [import]
variants:
  - id: unsupported
    when:
      - error: [not support import, import not (implemented|supported)]
    reason: This resource has no importer.
    workarounds: []
    hint: Add an importer to {resource}; the read must then fill every attribute from the ID alone.
  - id: not-found
    when:
      - error: [non existent remote object]
    reason: The provider found no object under the ID that was given.
  - id: wrong-values
    when:
      - words: [import & (null|empty|blank|not set|not populated|not read|recreated|replacement|diff) & (attribute|argument|field|value|settings|plan|returned|recreated)]
        unless: [(error|fails)]
    workarounds: []
    hint: The read must fill {attribute} from the API's answer, not from the configuration or the earlier state.
hint: The importer must accept the documented ID, and the read must need nothing from state but that ID.
