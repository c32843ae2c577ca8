id: provider-install
title: Provider cannot be installed
meaning: The provider cannot be selected, downloaded, verified or started.
labels: [installation]
reason: The report says that the provider cannot be installed.
needs: [error]
traits: [defect, many-causes, release-wide]
rules:
  - weight: 97
    reason: "{Tool} could not select or fetch the provider."
    when:
      error:
        - failed to (query available|resolve) provider packages
        - (failed to|error while|unable to) install (provider|providers|plugin)
        - ^error (while|) installing
        - could not (query provider registry|connect to registry)
        - failed to retrieve authentication checksums
        - checksums did not match
        - (cached|local|current) package & (does not match|doesn't match|no package)
        - there is no package for
        - could not retrieve the list of available versions
        - no available releases match
        - inconsistent dependency lock file
        - provider dependency changes detected
        - does not match configured version constraint
        - incompatible (provider version|API version with plugin)
        - does not have a (package available|provider named)
        - required plugins are not installed
        - (missing|unavailable) required provider
        - ^missing provider
        - provider requirements cannot be satisfied
        - no suitable version
        - no provider ... plugins meet
        - (doesn't match|match any of) ... checksums
        - checksum (list has unexpected|mismatch|verification failed)
        - (authentication signature from unknown issuer|error checking signature|openpgp)
        - provider ... not available for installation
        - invalid provider registry host
  - weight: 75
    reason: "{Tool} could not start the installed provider."
    when:
      error:
        - (failed to|could not) (load plugin|load plugin schemas|instantiate provider)
        - unrecognized remote plugin message
        - exec format error
        - unsupported (terraform|opentofu) core version
      without: [plugin did not respond, panic]
  - weight: 62
    when:
      words:
        - (terraform|tofu) init (fails|failed|errors|breaks|cannot)
        - (cannot|unable to|fails to|will not|failure) (install|download) & (provider|plugin|version|release)
        - (checksum|hash|signature|SHA256SUMS|GPG key) & (mismatch|does not match|wrong|differs|changed|expired|invalid) & (plugin|release|init|lock file|registry|download|install|provider version)
        - registry & (version|release) & (missing|yanked|pulled|not listed|not available|unavailable)
        - provider ... (cannot|fails to) (installed|downloaded)
        - (release|version|binary|build|package|checksum) ... (missing from|not published|not available on|not available in|not on|not in) ... registry
        - (no|missing) (darwin_arm64|linux_arm64|windows_arm64|arm64) (build|binary|package|release)
        - (conflicting|incompatible|contradictory) (provider|) version constraints
        - (fails|error|failure) (on|during|at|in|when running|running) (terraform|tofu) init
        - (provider|version) constraint & (too strict|too tight|too restrictive|conflicts|prevents|blocks) & (module|init|upgrade|upgrading)
        - (no|missing|lacks) (build|binary|package|release) for & (arm64|darwin|windows|linux|freebsd|M1|Apple silicon)
  - weight: 55
    when: {title: [(missing from|not published|not available on|not available in|not on) ... registry]}
variants:
  - id: download
    when:
      - error: [failed to retrieve authentication checksums, (could not|failed to) connect, i/o timeout, no such host, connection (refused|reset)]
    reason: "{Tool} could not download the release or its checksums."
    workarounds: []
  - id: checksum
    when:
      - error: [checksum, signature, openpgp]
    reason: The downloaded provider does not match the recorded checksums or signature.
    workarounds:
      - id: relock-provider
        proven: true
        text: >-
          if the lock file was made on another platform, add yours with `{tool} providers lock -platform=OS_ARCH`. Otherwise find out why
          the package changed first: deleting `.terraform.lock.hcl` gets past the error only by discarding the check.
        when: {unless: [providers lock], core_version: ">= 0.14"}
    hint: Check whether the release's files or signing key changed after it was published. Publish a new version instead.
  - id: lock-file
    when:
      - error: [locked (provider|version), inconsistent dependency lock file, provider dependency changes detected]
    reason: The lock file does not fit the version constraints.
    workarounds:
      - id: init-upgrade
        proven: true
        text: >-
          run `{tool} init -upgrade` and commit the lock file. This also upgrades your other providers and modules, as far as their
          constraints allow.
        when: {unless: [init upgrade]}
  - id: constraints
    when:
      - error: [no available releases match, ^missing provider, no suitable version, plugins meet the constraint]
    reason: No available release meets all the version constraints.
    workarounds:
      - id: align-constraints
        proven: true
        text: >-
          find the module behind each constraint with `{tool} providers`, change them until they overlap, then run `{tool} init
          -upgrade`, which also upgrades your other providers. `-upgrade` alone cannot settle constraints that contradict each other.
    hint: A reusable module should state a minimum version, and an upper bound only for a known break.
  - id: platform
    when:
      - error: [does not have a package available, exec format error, current platform]
    reason: This release has no build for the platform.
    workarounds: []
    hint: Check the release's files against the platforms that the build is meant to cover.
  - id: protocol
    when:
      - error: [incompatible API version, core version]
    reason: This release does not work with this version of {Tool}.
    workarounds: []
  - id: source
    when:
      - error: [does not have a provider named]
    reason: The registry has no provider at that address.
    workarounds:
      - id: declare-source
        text: >-
          give the provider's `source` in `required_providers` in every module that uses it; `{tool} providers` shows which one lacks it.
        when: {core_version: ">= 0.13"}
workarounds:
  - id: pin-last-good
hint: Check that the release is in the registry with its checksums and signature.
