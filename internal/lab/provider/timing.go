package provider

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

var (
	errThrottled = errors.New("unexpected status 429 Too Many Requests: RateLimitExceeded: slow down")
	errBusy      = errors.New("unexpected status 409 Conflict: AnotherOperationInProgress: another operation is in progress on this network")
)

// user reads a new object before the API shows it, and takes it for deleted.
func user(api remote.API) *schema.Resource {
	sound := sdkResource{api: api, kind: "user"}
	resource := sound.build()
	resource.CreateWithoutTimeout = steps(sound.create, func(d *schema.ResourceData) error {
		d.SetId("")
		return nil
	})
	return resource
}

// role reads a new object before the API shows it, and fails.
func role(api remote.API) *schema.Resource {
	sound := sdkResource{api: api, kind: "role"}
	resource := sound.build()
	resource.CreateWithoutTimeout = steps(sound.create, func(d *schema.ResourceData) error {
		return fmt.Errorf("reading role %q after creation: %w", d.Id(), remote.ErrNotFound)
	})
	return resource
}

// grant does not wait for a new principal to reach the service that grants access.
// To keep clocks out of it, it arrives once the service has been asked for it.
func grant(api remote.API) *schema.Resource {
	sound := sdkResource{api: api, kind: "grant", arguments: arguments{"principal": fixedString()}}
	resource := sound.build()
	resource.CreateWithoutTimeout = steps(func(d *schema.ResourceData) error {
		principal := d.Get("principal").(string)
		if err := api.Create("replica", principal, nil); !errors.Is(err, remote.ErrExists) {
			return errors.Join(err, fmt.Errorf(
				"creating grant: unexpected status 400 Bad Request: PrincipalNotFound: principal %q does not exist in the directory", principal))
		}
		return sound.create(d)
	})
	return resource
}

// cluster's default timeout is shorter than the API's work. That work is counted
// in polls, so a slow machine cannot finish it in time by accident.
func cluster(api remote.API) *schema.Resource {
	const pollsNeeded, pollInterval = 6, 200 * time.Millisecond
	sound := sdkResource{api: api, kind: "cluster"}
	resource := sound.build()
	resource.Timeouts = &schema.ResourceTimeout{Create: new(pollInterval)}
	resource.CreateWithoutTimeout = func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		if err := sound.create(d); err != nil {
			return diag.FromErr(err)
		}
		polls := 0
		wait := retry.StateChangeConf{
			Pending: []string{"CREATING"}, Target: []string{"READY"},
			Timeout: d.Timeout(schema.TimeoutCreate), PollInterval: pollInterval,
			Refresh: func() (any, string, error) {
				if polls++; polls < pollsNeeded {
					return d, "CREATING", nil
				}
				return d, "READY", nil
			},
		}
		if _, err := wait.WaitForStateContext(ctx); err != nil {
			return diag.Errorf("waiting for cluster %q to be created: %s", d.Id(), err)
		}
		return nil
	}
	return resource
}

// crowded does not retry when the API, which creates one object at a time,
// refuses a second request. The very first creation lasts until another has been
// refused, so that the fault shows however the requests are scheduled.
func crowded(api remote.API, kind string, refusal error) *schema.Resource {
	var serving sync.Mutex
	refused := make(chan struct{})
	noteRefusal := sync.OnceFunc(func() { close(refused) })

	sound := sdkResource{api: api, kind: kind}
	resource := sound.build()
	resource.CreateWithoutTimeout = steps(func(d *schema.ResourceData) error {
		if !serving.TryLock() {
			noteRefusal()
			return fmt.Errorf("creating %s %q: %w", kind, d.Get("name"), refusal)
		}
		defer serving.Unlock()
		existing, err := api.List(kind)
		if err != nil {
			return err
		}
		if len(existing) == 0 {
			select {
			case <-refused:
			case <-time.After(time.Minute):
			}
		}
		time.Sleep(100 * time.Millisecond)
		return sound.create(d)
	})
	return resource
}
