# Invented reports. `want` lists the classes, best first, each with its variant if it has one.

# From output.
- want: [inconsistent-final-plan/changing-value]
  body: |
    Error: Provider produced inconsistent final plan

    When expanding the plan for acme_job.a to include new values learned so far during apply, provider "registry.terraform.io/acme/acme" produced an invalid new value for .started: was cty.StringVal("2025-01-02T10:00:00Z"), but now cty.StringVal("2025-01-02T10:00:09Z").
- want: [inconsistent-result/root-absent]
  title: Race condition, works on the second apply
  body: |
    Error: Provider produced inconsistent result after apply

    When applying changes to acme_user.a, provider "registry.terraform.io/acme/acme" produced an unexpected new value: Root object was present, but now absent.
- want: [invalid-plan/non-computed]
  body: |
    Error: Provider produced invalid plan

    Provider "registry.terraform.io/acme/acme" planned an invalid value for acme_user.a.role: planned value cty.StringVal("rate limit exceeded") for a non-computed attribute.
- want: [unknown-after-apply]
  body: |
    Error: Provider returned invalid result object after apply

    After the apply operation, the provider still indicated an unknown value for acme_user.a.avatar. All values must be known after apply.
- want: [value-conversion]
  body: "Error: reading queue: json: cannot unmarshal string into Go struct field Queue.depth of type int"
- want: [crash/nil-value]
  body: |
    panic: runtime error: invalid memory address or nil pointer dereference

    goroutine 7 [running]:
    github.com/acme/terraform-provider-acme/internal/queue.expandLimits({0x0, 0x0})
    	/src/internal/queue/resource.go:41 +0x1d
- want: [perpetual-diff/letter-case]
  body: |
    # acme_queue.a will be updated in-place
    ~ resource "acme_queue" "a" {
        ~ tier = "FAST" -> "Fast"
      }
- want: [perpetual-diff/default-block]
  title: The plan is never clean
  body: |
    # acme_queue.a will be updated in-place
    ~ resource "acme_queue" "a" {
        - retry {
            - attempts = 3 -> null
          }
      }
- want: [perpetual-diff/json]
  body: |
    # acme_queue.a will be updated in-place
    ~ resource "acme_queue" "a" {
        ~ policy = "{\"b\":1,\"a\":2}" -> "{\"a\":2,\"b\":1}"
      }
- want: [unexpected-replacement/normalised]
  body: |
    # acme_queue.a must be replaced
    -/+ resource "acme_queue" "a" {
        ~ id     = "7" -> (known after apply)
        ~ region = "north" -> "North" # forces replacement
      }
- want: [update-ignored]
  title: Raising the depth has no effect
  body: |
    # acme_queue.a will be updated in-place
    ~ resource "acme_queue" "a" {
        ~ depth = 1 -> 2
      }
- want: [schema-mismatch]
  body: |
    Error: Unsupported argument

      on main.tf line 3, in resource "acme_queue" "a":
       3:   burst = 2

    An argument named "burst" is not expected here.
- want: [provider-install/checksum]
  body: |
    Error: Failed to install provider

    Error while installing acme/acme v2.4.0: the current package doesn't match any of the checksums previously recorded in the dependency lock file
- want: [state-upgrade]
  body: "Error: Unable to Read Previously Saved State for UpgradeResourceState"
- want: [import-failure/not-found]
  body: "Error: Cannot import non-existent remote object"
- want: [already-exists]
  body: "Error: creating queue: StatusCode: 409, api error QueueAlreadyExists: no"
- want: [gone-on-read]
  title: Plan fails after the queue was deleted by hand
  body: "Error: reading queue 7: unexpected status 404 Not Found"
- want: [eventual-consistency/busy]
  body: 'Error: updating subnet: StatusCode=429 Code="RetryableError" Message="Another operation on this network is in progress."'
- want: [eventual-consistency]
  body: |
    Error: creating binding: unexpected status 400: role is not valid

    Running it again a minute later succeeds.
- want: [timeout]
  body: "Error: waiting for queue: timeout while waiting for state to become 'ready' (last state: 'pending', timeout: 5m0s)"
- want: [throttling/quota]
  body: "Error: creating queue: googleapi: Error 403: Quota 'QUEUES' exceeded. Limit: 5.0, quotaExceeded"
- want: [throttling]
  body: "Error: listing queues: unexpected status 429"
- want: [auth/permission]
  body: "Error: reading queue: StatusCode: 403, api error AccessDenied: the caller is not authorized to perform this"
- want: [id-parsing]
  body: 'Error: parsing "/tenants/a/Queues/b": parsing segment "staticQueues": the segment at position 2 didn''t match'
- want: [strict-validation]
  body: 'Error: expected tier to be one of ["fast" "slow"], got turbo'
- want: [delete-blocked]
  body: "Error: deleting network: StatusCode: 400, api error DependencyViolation: the network has dependencies"
- want: [api-rejection]
  title: Terraform crashes on update
  body: "Error: updating queue: StatusCode: 400, api error InvalidParameterValue: tier must be one of fast, slow"
- want: [api-rejection]
  body: "Error: failed to create queue: the region is not supported for this tier"
- want: [config-error/cycle]
  body: "Error: Cycle: acme_queue.a, acme_queue.b"

# From prose alone.
- {want: [inconsistent-final-plan], body: I get "Provider produced inconsistent final plan" whenever the key is new.}
- {want: [inconsistent-result], title: Inconsistent result when the name has capitals}
- {want: [invalid-plan], title: Invalid plan for a queue without tags}
- {want: [unknown-after-apply], title: The URL is still unknown after apply}
- {want: [value-conversion], body: "The API returns a string for depth, but the provider expects a number."}
- {want: [crash], title: Provider panics on an empty limits block}
- {want: [perpetual-diff], body: "In this case the tags differ every time we plan, so we sort them in order to compare."}
- {want: [perpetual-diff/order], body: The rules show as changed on every apply. They come back in a different order.}
- {want: [conflicting-ownership], body: The queue and its policy resource overwrite each other.}
- {want: [unexpected-replacement], title: Renaming a queue destroys and recreates it}
- {want: [update-ignored], body: "The apply succeeds, but the console still shows the old depth."}
- {want: [update-ignored/drift-unseen], title: Drift in the retention setting isn't detected}
- {want: [update-ignored/cannot-unset], title: Omitting the description gives an empty plan}
- {want: [schema-mismatch], body: The minimum provider version of this module is too low.}
- {want: [provider-install], title: Release 2.5.0 is missing from the registry}
- {want: [state-upgrade], body: Version 3 can no longer read our existing state.}
- {want: [import-failure], title: Unable to import a queue}
- {want: [already-exists], body: Creation fails and claims that the queue already exists.}
- {want: [gone-on-read], title: Refresh errors once a queue is deleted in the console}
- {want: [eventual-consistency], body: The binding fails on the first apply. A second apply works.}
- {want: [timeout], title: Destroy hangs}
- {want: [throttling], body: With 900 queues we hit the API's rate limit.}
- {want: [auth], title: OIDC login stopped working}
- {want: [id-parsing/separator], title: A slash in the name breaks the parsing of the ID}
- {want: [strict-validation], title: The validation of queue names is too strict}
- {want: [delete-blocked], body: Destroy fails because the network is still in use.}
- {want: [api-rejection], body: The API rejects the update request since 2.4.}
- {want: [config-error], title: Dependency cycle between the queue and its policy}

# Words that name no class.
- {want: [], title: "Feature request: support import and a timeout for queues", body: Otherwise the apply hangs forever.}
- {want: [], title: "Question: how do I import a queue?"}
- {want: [], title: "Docs: say that the name forces replacement"}
- {want: [], title: Wrong default for idle_timeout, body: There is no crash and it does not hang.}
- {want: [], title: The start time flips between two formats}
- {want: [], title: Something is off, body: I looked at the diff. Sometimes it is slow.}
- want: [already-exists]
  title: "Question: what am I doing wrong?"
  body: "Error: creating queue: a queue of this name already exists"
- want: []
  body: |
    # acme_queue.a will be updated in-place
    ~ resource "acme_queue" "a" {
        ~ depth = 1 -> 2
      }

# Ownership, from the configuration.
- want: [conflicting-ownership, perpetual-diff]
  title: Perpetual diff on acme_setting
  body: |
    resource "acme_setting" "shared" {
      key {
        path  = "apps/${var.app}/url"
        value = "a"
      }
    }
    resource "acme_setting" "shop" {
      key {
        path  = "apps/shop/url"
        value = "b"
      }
    }
- want: [perpetual-diff]
  title: Perpetual diff on acme_setting
  body: |
    resource "acme_setting" "north" {
      name     = "url"
      store_id = acme_store.north.id
    }
    resource "acme_setting" "south" {
      name     = "url"
      store_id = acme_store.south.id
    }
    resource "acme_setting" "south" {
      name     = "url"
      store_id = acme_store.south.id
    }
- want: [conflicting-ownership, perpetual-diff]
  title: Perpetual diff on aws_route_table
  body: |
    resource "aws_route_table" "main" {
      route {
        cidr_block = var.range
      }
    }
    resource "aws_route" "peer" {
      route_table_id = aws_route_table.main.id
    }
- want: [perpetual-diff]
  title: Perpetual diff on aws_route_table
  body: |
    resource "aws_route_table" "main" {
      route {
        cidr_block = var.range
      }
    }
    resource "aws_route" "peer" {
      route_table_id = aws_route_table.other.id
    }
- want: [conflicting-ownership, perpetual-diff]
  title: Perpetual diff on google_project_iam_binding
  body: |
    resource "google_project_iam_binding" "viewers" {
      project = var.project
      role    = "roles/viewer"
      members = var.viewers
    }
    resource "google_project_iam_member" "auditor" {
      project = var.project
      role    = "roles/viewer"
      member  = var.auditor
    }

# The same faults, told in other words.
- want: [eventual-consistency]
  title: Attaching a fresh queue
  body: |
    Error: attaching queue: status code: 400, the queue has no broker

    I have to run apply twice before it works.
- want: [eventual-consistency]
  body: A new key is not immediately usable, so the grant that follows breaks.
- want: [eventual-consistency]
  body: "Error: reading user after creation: status code: 403, forbidden"
- want: [already-exists]
  body: 'Error: creating team: status code: 422, slug must be unique'
- want: [already-exists]
  body: The module has a hard-coded bucket name, so a second copy fails.
- want: [auth]
  body: "Error: API token is not set"
- want: [auth]
  body: Listing queues only works with an owner token.
- want: [api-rejection]
  body: Renaming a queue returns HTTP 422.
- want: [config-error/unknown-keys]
  body: The module's count breaks when the zone ID is not known yet.
- want: [config-error/conflicting-arguments]
  body: |
    Error: Conflicting configuration arguments

    "ttl": conflicts with alias
- want: [schema-mismatch/read-only]
  body: |
    Error: Value for unconfigurable attribute

    Can't configure a value for "shard": its value will be decided automatically.
- want: [conflicting-ownership]
  body: The rule goes back and forth with every apply.
- want: [delete-blocked]
  body: It tries to destroy the pool before its members, and fails.
- want: [perpetual-diff/order]
  body: The order of the headers changes between runs.
- want: [strict-validation]
  body: A valid CIDR such as ours is rejected.
- want: [strict-validation/data-source]
  title: Data source acme_queue and long names
  body: "Error: expected length of name to be in the range (1 - 8), got a-long-queue-name"
- want: [update-ignored]
  body: Editing the description does not alter the queue.
- want: [update-ignored]
  body: The new retention is not visible in the dashboard.
- want: [timeout/deleting]
  body: "Error: deleting pool: timeout while waiting for state to become 'gone'"
- want: [timeout/reading]
  body: "Error: reading pool: context deadline exceeded"
- want: [id-parsing/in-state]
  body: 'Error: reading grant: unexpected format for ID (a:b:c), expected user:role'
- want: [import-failure/wrong-values]
  title: Import leaves the retention field empty
- want: [provider-install/download]
  body: |
    Error: Failed to install provider

    Error while installing acme/acme v2.4.0: failed to retrieve authentication checksums for provider: 404 Not Found
- want: [state-upgrade/newer-core]
  body: "Error: state snapshot was created by Terraform v0.13.7, which is newer than current v0.12.31"
- want: [crash/reading]
  title: Refreshing an old queue
  body: "panic: runtime error: invalid memory address or nil pointer dereference"
- want: [crash]
  title: Segfault when importing a queue
  body: Run terraform import on any queue.
- want: [update-ignored]
  body: A new retention should be reflected in the console. The queue stays the same.
- want: [perpetual-diff/letter-case]
  body: |
    ```
    Step #5 - "plan":   # acme_queue.a will be updated in-place
    Step #5 - "plan":   ~ resource "acme_queue" "a" {
    Step #5 - "plan":       ~ tier = "FAST" -> "Fast"
    Step #5 - "plan":     }
    ```

# Near misses, which tell of none of these faults.
- {want: [], body: "The output is empty, see https://example.com/provider/crash/timed-out-after-upgrade for the code."}
- {want: [], body: "We did not change anything, and the ARN output is wrong."}
- {want: [], body: "I have not set a description, and the name output is null."}
- {want: [], body: "The data source returns the wrong queue when two have the same name."}
- {want: [], body: "The password is printed in the plan. We always update to the latest release."}
- {want: [deprecation], body: "The deprecation warning shows although we do not enable the old setting."}
- {want: [], body: "Listing returns only the first 100 queues. It should be removed first thing, this limit."}
- {want: [], body: "The module does not check the length of its prefix."}

# What the provider was doing, and what answered it.
- want: [crash/reading]
  body: |
    panic: runtime error: invalid memory address or nil pointer dereference

    goroutine 7 [running]:
    github.com/acme/terraform-provider-acme/internal/queue.resourceQueueRead({0x0, 0x0})
    	/src/internal/queue/resource.go:41 +0x1d
- want: [api-rejection]
  body: 'Error: could not alter table: pq: column "a" is in a primary key'

- want: [schema-mismatch/module-input]
  body: |
    Error: Unsupported argument

      on main.tf line 4, in module "fence":
       4:   height = 2

    An argument named "height" is not expected here.
- want: [identity-change/unset]
  body: |
    Error: Unexpected Identity Change: During the read operation, the Terraform Provider unexpectedly returned a different identity than the previously stored one.

    Current Identity: cty.ObjectVal(map[string]cty.Value{"id":cty.NullVal(cty.String)})

    New Identity: cty.ObjectVal(map[string]cty.Value{"id":cty.StringVal("g-1")})
- want: [identity-change]
  body: |
    Error: Unexpected Identity Change

    Current Identity: tftypes.Object["id":tftypes.String]<"id":tftypes.String<"g-1">>

    New Identity: tftypes.Object["id":tftypes.String]<"id":tftypes.String<"g-2">>

# A progress line says "Still creating", which is not an API's "still being created".
- want: [timeout]
  body: "acme_gate.a: Still creating... [id=g-1, 41m10s elapsed]"
- want: []
  body: "acme_gate.a: Still creating... [10s elapsed]"
- want: []
  body: |
    acme_gate.a: Still creating... [41m10s elapsed]
    acme_gate.a: Creation complete after 41m12s [id=g-1]
- want: [eventual-consistency/busy]
  body: "Error: adding latch: the gate is still being created"

# An error's words, in sentences that tell of none.
- want: []
  title: Odd gate
  body: I have already created the fence, and am currently updating the gate. Then I remove the latch attached to it.
- want: [already-exists]
  title: Odd gate
  body: It fails and tells me that the fence was already created.

# Told in prose.
- want: [unexpected-replacement]
  body: With each tofu apply my gates get rebuilt.
- want: [gone-on-read]
  title: Unable to plan when the gate has already been removed
- want: [update-ignored]
  body: The apply looks fine, but there is no latch on the gate.
- want: [api-rejection]
  body: All I see is 502 Bad Gateway.
- want: [update-ignored/drift-unseen]
  title: Drift is not shown for latches
  body: The diff should list them.
- want: []
  title: No terraform diff for a new latch
  body: I expect a diff.
- want: [update-ignored]
  body: The apply succeeds. However, the latch is not there.
- want: []
  title: Error "latch is not set"
  body: I get the error "latch is not set".
- want: [gone-on-read]
  body: |
    1. Delete the gate in the Acme UI.

    Error: failed to read gate: empty answer
- want: [api-rejection]
  body: 'Error: moving gate: 409: {"message": "no"}'
- want: [schema-mismatch/block-or-argument]
  body: |
    Error: Unsupported block type

    Blocks of type "latch" are not expected here. Did you mean to define argument "latch"?
- want: [already-exists]
  body: "Error: creating gate: a gate with the same name 'north' exists, status code: 400"
- want: [provider-install]
  title: 2.4.0 is not on the registry
- want: [unexpected-replacement]
  body: Terraform deletes my gate and creates a new gate.
- want: [perpetual-diff]
  title: Gates always generate a new plan
- want: [id-parsing/separator]
  title: A comma in the queue's name breaks its ID
  body: |
    Error: reading queue (eu,a,b): unexpected format for ID (eu,a,b), expected REGION,NAME
- want: [id-parsing/in-state]
  title: The ID's separator changed from colon to slash
  body: |
    Error: reading queue (eu:a): unexpected format for ID (eu:a), expected REGION/NAME
- want: [id-parsing/in-state]
  title: A trailing slash breaks the queue's ID
  body: |
    Error: reading queue (eu/a/): unexpected format for ID (eu/a/), expected REGION/NAME
- want: [identity-change/missing]
  body: |
    Error: Missing Resource Identity After Read
- want: [unsupported-move]
  title: Renaming the type so that nothing is re-created
  body: |
    Error: Unable to Move Resource State
- want: [deprecation]
  title: Cannot get rid of a warning
  body: |
    ```
    Warning: Argument is deprecated

      with acme_queue.a,
    ```
- want: [update-clobbers]
  title: Changing the tier wipes the queue's tags
- want: [update-clobbers]
  title: Retry policy is reset when updating the description

# A negated symptom is none.
- want: []
  title: Changing the tier does not wipe the tags, as documented
- want: []
  title: Renaming a queue
  body: I am changing the name with a script, so that nothing is re-created.

# The provider's own check or function fails on a configuration that obeys it.
- want: [strict-validation/faulty-check]
  body: |
    ```
    resource "acme_queue" "a" {
      size = 1
    }
    ```
    ```
    Error: Conflicting configuration arguments

      with acme_queue.a,

    "size": conflicts with tier
    ```
- want: [config-error/conflicting-arguments]
  body: |
    ```
    resource "acme_queue" "a" {
      size = 1
      tier = "a"
    }
    ```
    ```
    Error: Conflicting configuration arguments

      with acme_queue.a,

    "size": conflicts with tier
    ```
- want: [strict-validation/faulty-check]
  body: |
    │ Error: Error in function call
    │
    │ Call to function "provider::acme::trim_zone" failed: unknown zone.
- {want: [update-ignored], title: "Removing the retry block does not cause a diff"}
- {want: [], title: "Password reset fails when updating a user"}
- {want: [], title: "Argument removed after updating the provider"}
- want: [schema-mismatch/in-module]
  body: |
    Error: Unsupported argument

      on .terraform/modules/shop/main.tf line 4, in resource "acme_queue" "a":
       4:   height = 2

    An argument named "height" is not expected here.
- want: [strict-validation/faulty-check]
  body: |
    Error: Invalid function argument

      on main.tf line 2, in output "a":
       2:   value = provider::acme::trim_zone("a")
        ├────────────────
        │ while calling provider::acme::trim_zone(zone)

    Invalid value for "zone" parameter: unknown zone.
- want: [eventual-consistency/busy]
  body: "Error: updating route: zone /deleted/a, used by route b, is in Updating state"
- want: [api-rejection/server-error]
  body: "Error: checking if queue a already exists: StatusCode=500"
- want: [api-rejection]
  body: "Error: Field 'tier' doesn't exist on type 'Queue'"
- want: [delete-blocked]
  title: Destroying a zone fails
  body: "Error: zone a is in use by route b"
- want: [strict-validation]
  body: "Error: invalid value for tier (not a valid tier)"
- {want: [], body: "Error: this resource can only be used with a team account"}
- {want: [auth], title: "401 when creating a queue"}
- {want: [eventual-consistency], title: "Creating a queue ends with a transient error"}
- {want: [api-rejection], title: "acme_queue fails with status code 400"}
- {want: [schema-mismatch], title: "The provider does not recognize the tier argument"}
- {want: [unexpected-replacement], title: "A new tier triggers redeployment"}
- {want: [update-ignored/drift-unseen], title: "A member that was added by hand is not picked up"}
- {want: [perpetual-diff], title: "Add and remove of a route on every plan"}
- {want: [perpetual-diff], title: "Changes appear in the plan without any code change"}
