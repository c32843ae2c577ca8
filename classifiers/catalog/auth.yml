id: auth
title: Authentication or permission failure
meaning: Credentials are missing or refused, or lack a permission.
labels: [authentication]
reason: The report describes credentials that are refused or lack a permission.
needs: [error, versions]
traits: [many-causes]
rules:
  - weight: 88
    reason: The provider found no credentials that the service accepts. {response}
    when:
      error:
        - (no valid|invalid|bad|missing|expired|incorrect|no) (credential|credentials|API key|API token|access token|auth token|client secret|authentication)
        - (cannot|unable to|failed to|error) (find|load|locate|refresh|retrieve|obtain|acquire|fetch|validate|build) ... (credentials|access token|authorizer)
        - (cannot|unable to|failed to|error) authenticate
        - authentication (failed|error|required|failure)
        - (unauthenticated|unauthorized|unauthorised|requires authentication)
        - (token|credentials|session) ... (expired|revoked)
        - (expired token|InvalidClientTokenId|UnrecognizedClient|SignatureDoesNotMatch|AuthFailure|invalid_grant|invalid_client|InvalidAuthenticationToken)
        - security token ... invalid
        - (cannot|unable to|failed to) (fetch|obtain|acquire|refresh) (OAuth|OAuth2|) token
        - (not authenticated|invalid token|login failed)
        - clientCredentialsToken
        - application with identifier & not found in the directory
        - (az login|gcloud auth|sso login)
        - building (AzureRM|ARM|Azure) (client|config)
        - (assuming|cannot assume) (IAM|) role
        - (must|need to|please) & (supply|provide|set|configure|specify) (valid|your|) (credentials|API key|API token|access token)
        - (credentials|API key|API token|access token|auth token|client secret|password) (not set|not provided|not configured|not found|not valid|invalid|incorrect)
        - (NoCredentialProviders|DefaultAzureCredential|ManagedIdentityCredential|cannot configure default credentials)
        - (invalid|incorrect|wrong) (username|user name|login) (or|and) password
        - (logged in to the server|asked for the client to provide credentials)
      without: [not authorized to, UnauthorizedOperation]
  - weight: 84
    reason: The service refused the call for lack of a permission. {response}
    when:
      error: &denied
        - (access|permission|authorization) (denied|failed)
        - not (authorized|authorised|permitted) to
        - (UnauthorizedOperation|forbidden)
        - (insufficient|missing|lacks|lacking|required) ... (permission|privileges|scopes)
        - does not have ... (permission|authorization|access to)
        - permission ... denied
        - resource not accessible by
        - must have admin rights
        - (no|not enough) (permission|privileges|rights) (to|for|on)
        - not allowed to (perform|access)
        - (not|never) granted & (permission|scope|privilege)
        - explicit deny
      without: &not-about-access [(quota|rate limit|rate exceeded|limit exceeded|fork/exec), forbidden (field|value|updates), API has not been used, reading ... after (create|creation)]
  - weight: 74
    reason: The service refused the call. {response}
    when: {status: [401, 403], without: *not-about-access}
  - weight: 58
    when:
      words:
        - (authentication|auth|login|OIDC|SSO|assume role|managed identity|workload identity) ... (fails|failure|broken|not working|does not work|stopped working|no longer works)
        - (cannot|unable to|fails to|does not) (authenticate|log in|sign in|assume role)
        - (credentials|token|profile) ... (ignored|not picked up|rejected|refused|not refreshed|not used|expires)
        - (requires|needs|demands) ... (extra|additional|more|broader|excessive|undocumented|admin) (permissions|privileges|scopes)
        - (401|403) (error|response|status|when|while)
        - (broke|breaks|broken) (authentication|auth|login)
        - (authentication|authenticate|service principal) & (fails|cannot|unable|rejected|no longer)
        - (fails|error|rejected|refused) (with|because of|due to|for) (no|missing|lack of|lacking|insufficient|a) (permission|privileges|rights|scope)
        - (permission|permissions|authorization|authentication) (error|problem|issue|failure)
        - (service account|service principal|role|token|identity|caller) (lacks|missing|not) (permission|privileges|scope|authorized)
        - (only works|works only) ... (admin|owner|root) (token|account|user|role|rights|permissions)
        - (returns|gives|throws|fails with|receive) (HTTP|) (401|403)
        - (uses|picks|picks up) (wrong|default) (credentials|profile|identity) & (instead|despite|although|even)
variants:
  - id: permission
    when:
      - error: *denied
      - status: [403]
    workarounds:
      - id: pin-last-good
    hint: If a release added this call, document the permission, or make the call only when its feature is configured.
workarounds:
  - id: pin-last-good
hint: Check the order in which credential sources are tried, and that tokens are renewed during a long apply.
