# Advice that no built-in class gives any more. A repository's own class may still name it by its ID.
- id: add-required-argument
  text: set {attribute}. If the configuration worked before, the upgrade guide should say which value keeps the old behaviour.
- id: break-cycle
  text: >-
    remove one reference or `depends_on` in the circle, for example by moving a rule or an attachment into a resource of its own.
- id: bypass-data-source
  text: try the provider's latest release, or pass the values that you need as variables instead of reading them.
- id: change-outside
  text: make the change through the service's console or CLI as well, and keep the configuration the same.
- id: check-credentials
  text: >-
    check that the same credentials work in the service's own CLI, and that no environment variable or profile overrides them. Do not
    paste them here; debug logs can hold them too.
- id: check-import-id
  text: >-
    compare the ID with the format in the documentation of {resource}, letter case included, and check the provider's account and
    region. Read the plan after `{tool} import {address} ID`: an argument that was not read can force replacement.
- id: check-init
  text: >-
    check with `{tool} providers` which versions are asked for, and that the registry or your mirror serves one, then run `{tool}
    init` again.
- id: check-network
  text: check that this machine reaches the API through your proxy, firewall and DNS. A longer `timeouts` value does not help.
- id: check-slow-delete
  text: >-
    look in the service for something that still uses the object, since that often holds a delete up. If the delete is only slow,
    raise `delete` in a `timeouts` block, where {resource} has one, and apply that before you destroy.
- id: compare-request
  text: >-
    try the same settings in the service's console or CLI. If they work there, leave out optional arguments until the request passes,
    and say here which one it was.
- id: correct-configuration
  text: >-
    correct the expression at the line that the error names; `{tool} console` shows what it evaluates to. If that line is inside a
    module, check the inputs that you pass to it.
- id: correct-unseen-drift
  text: check {attribute} outside {Tool} and correct it there. A clean plan does not show that it is right.
- id: empty-first
  text: >-
    move or delete what it holds, then destroy it again. An argument such as `force_destroy` does that for you, and the contents are
    lost for good.
- id: filter-afterwards
  text: >-
    if {attribute} is optional, leave it out and filter the result with a `for` expression. Otherwise write the value that you need
    directly.
- id: find-slow-call
  text: >-
    run `{tool} plan` with `TF_LOG=debug`, and look for the request that repeats or never returns: it is often a refused or
    unreachable call being retried. The log can hold secrets.
- id: grant-permission
  text: >-
    check which identity the provider runs as, and grant it only the permission that the call needs. A new grant can take some minutes
    to work.
- id: lift-protection
  text: if you do mean to delete it and its data, turn the protection off and apply that first, then destroy it.
- id: match-core-version
  text: >-
    upgrade {Tool}, or pin a release that supports your version. Back up the state first, since older versions may not read it
    afterwards.
- id: pin-earlier-plan
  text: >-
    try the provider's previous release, since the configuration cannot avoid this check. An older release may not read state that a
    newer one wrote.
- id: raise-quota
  text: free some of the quota or ask the service to raise it. Applying again does not help until then.
- id: read-instead-of-import
  text: refer to the object through a data source, if there is one, and manage it outside {Tool}.
- id: release-for-platform
  text: choose a release that has a build for your platform, or run {Tool} on one that it supports.
- id: replace-to-update
  text: if the setting works on create, run `{tool} apply -replace={address}`. This destroys the object and any data in it.
- id: retry-download
  text: >-
    run `{tool} init` again later, and check your proxy or mirror. If only this release fails, its files may be missing: pin the one
    before.
- id: retry-server-error
  text: >-
    check the service's status and try again later, after reading the plan: the call may have taken effect. If it persists, the
    service's support can trace the request ID.
- id: review-imported
  text: >-
    read the first plan after the import before you apply it. If an argument that was not read forces replacement, list it in
    `ignore_changes`, which also hides real edits to it.
- id: try-other-release
  text: >-
    try the provider's latest release, or the one before the fault. If a create failed here the object may exist and be tainted, so
    read the next plan before you apply it.
  when: {known: [no-released-fix]}
