package lookup_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/lookup"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

const (
	queueFile  = "acme/resource_message_queue.go"
	topicFile  = "acme/resource_topic.go"
	sharedFile = "internal/shared/shared.go"
)

// The comments in these files name lines, for the tests to expect.
const queueCode = `package acme

import (
	"fmt"

	"github.com/acme/terraform-provider-acme/internal/shared"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const lockedMessage = "the queue is locked by %s"

func resourceQueue() *schema.Resource {
	return &schema.Resource{
		Create: resourceQueueCreate,
		Read:   resourceQueueRead,
		Delete: resourceQueueDelete,
		Schema: map[string]*schema.Schema{
			"name":         {Type: schema.TypeString, Required: true},
			"ttl_policy":   {Type: schema.TypeString, Optional: true},
			"policy":       {Type: schema.TypeString, Optional: true},
			"labels":       {Type: schema.TypeMap, Optional: true},
			"dead_letter": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"max_delay": {Type: schema.TypeInt, Optional: true},
			}}},
			"retry": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"mode":      {Type: schema.TypeString, Optional: true},
				"strict":    {Type: schema.TypeBool, Optional: true},
				"max_delay": {Type: schema.TypeInt, Optional: true},
				// more keys
			}}},
		},
	}
}

func resourceQueueCreate(d *schema.ResourceData, meta any) error {
	retry, err := expandRetry(d.Get("retry").(*schema.Set).List()) // calls expandRetry
	if err != nil {
		return fmt.Errorf("expanding retry: %w", err) // expanding
	}
	if err := meta.(*Client).Put(retry); err != nil {
		return fmt.Errorf("creating %s: %+v", d.Id(), err) // creating
	}
	if err := meta.(*Client).Tag(d); err != nil {
		return fmt.Errorf("creating %s tags: %+v", d.Id(), err) // tagging
	}
	if err := meta.(*Client).Wait(d); err != nil {
		return shared.APIError(err, "waiting for the queue") // helper
	}
	return resourceQueueRead(d, meta)
}

func resourceQueueRead(d *schema.ResourceData, meta any) error {
	queue, err := meta.(*Client).Get(d.Id())
	if err != nil {
		return fmt.Errorf("retrieving %s: %+v", d.Id(), err) // retrieving in read
	}
	if queue == nil {
		return fmt.Errorf("%s was not found", d.Id()) // not found
	}
	return d.Set("name", flattenOwner(queue)) // calls flattenOwner
}

func resourceQueueDelete(d *schema.ResourceData, meta any) error {
	queue, err := meta.(*Client).Inspect(d.Id())
	if err != nil {
		return fmt.Errorf("retrieving %s: %+v", d.Id(), err) // retrieving in delete
	}
	if queue.Broken {
		return fmt.Errorf("Error %s", queue.Fault) // bare word
	}
	if queue.Lock != "" {
		return fmt.Errorf(lockedMessage, queue.Lock) // constant
	}
	if err := queue.Drain(); err != nil {
		return create.Error(names.Messaging, "draining", "Queue", d.Id(), err) // parts
	}
	return shared.CheckID(d.Id())
}

func expandRetry(blocks []any) (*Retry, error) {
	block := blocks[0].(map[string]any) // asserts a map
	if _, ok := block["mode"].(string); !ok {
		return nil, fmt.Errorf("unknown mode %q", block["mode"]) // inner
	}
	retry := &Retry{Strict: block["strict"].(bool)}
	retry.Jitter = block["jitter"].(bool) // asserts a key that the schema lacks
	retry.Extra["source"] = "terraform" // writes to a map
	return retry, nil
}

func flattenOwner(queue *Queue) string {
	return *queue.Owner.Email // dereferences
}

func parseName(name string) error {
	return fmt.Errorf("parsing %q: %v", name, errBadName)
}
`

const topicCode = `package acme

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type topic struct{}

func (t *topic) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_topic"
}

func (t *topic) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}}}
}

func (t *topic) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.AddError("Client Error", fmt.Sprintf("Unable to publish the topic: %s", publish(ctx))) // publishing
}

func (t *topic) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	resp.Diagnostics.AddError("Client Error", "Unable to retire the topic: "+retire(ctx).Error()) // retiring
}
`

const sharedCode = `package shared

import "fmt"

type badID struct{ id string }

func (e *badID) Error() string {
	return fmt.Sprintf("Unexpected ID (%q), wanted a number", e.id) // error method
}

func CheckID(id string) error { return &badID{id} }

func APIError(err error, doing string) error { return fmt.Errorf("%s: %w", doing, err) }
`

// newQueueProvider releases acme_message_queue and acme_topic as 1.0.0.
func newQueueProvider(t testing.TB) *gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	repo.Commit("Add queues and topics", gittest.Files{
		"go.mod": "module github.com/acme/terraform-provider-acme\n",
		"acme/provider.go": `package acme

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func Provider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_message_queue": resourceQueue()}}
}
`,
		queueFile: queueCode, topicFile: topicCode, sharedFile: sharedCode,
		"docs/resources/message_queue.md": "# Queue\n", "docs/resources/topic.md": "# Topic\n",
	})
	repo.Tag("v1.0.0")
	return repo
}

// lookUpIn returns a function that looks up an issue which was opened after the last release.
func lookUpIn(t testing.TB, repo *gittest.Repo) func(title, body string) triage.Lookup {
	t.Helper()
	clone, err := history.Open(t.Context(), repo.Dir, history.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return func(title, body string) triage.Lookup {
		t.Helper()
		reading := triage.Reading{
			Issue: triage.Issue{CreatedAt: repo.Now},
			Facts: evidence.Extract(evidence.Source{Repo: "acme/terraform-provider-acme", Title: title, Body: body}),
		}
		found, err := lookup.Source{Provider: clone}.Lookup(t.Context(), reading, repo.Now.AddDate(1, 0, 0))
		if err != nil {
			t.Fatal(err)
		}
		return found
	}
}

// markedLine returns the number of the line of queueCode that ends with a comment.
func markedLine(comment string) int {
	before, _, found := strings.Cut(queueCode, "// "+comment+"\n")
	if !found {
		return 0
	}
	return strings.Count(before, "\n") + 1
}

// markOf returns the comment on a site's line in the first release, or "" for no site.
func markOf(site *triage.SourceLine) string {
	if site == nil {
		return ""
	}
	code := map[string]string{queueFile: queueCode, topicFile: topicCode, sharedFile: sharedCode}[site.File]
	if _, comment, found := strings.Cut(strings.Split(code, "\n")[site.Line-1], "// "); found {
		return comment
	}
	return fmt.Sprintf("%s:%d", site.File, site.Line)
}

func onVersion(version string) string {
	return "### Provider Version\n\n" + version + "\n\n### Output\n\n"
}

func fencedOutput(text string) string { return "```\n" + text + "\n```\n" }

// errorWith is an error as Terraform prints it for a resource.
func errorWith(typ, message string) string {
	return "│ Error: " + message + "\n│\n│   with " + typ + ".main,\n"
}

// traceOf prints a panic whose frames are pairs of a function and a line in the queue's file.
func traceOf(message string, frames ...any) string {
	const pkg = "github.com/acme/terraform-provider-acme/acme"
	trace := "panic: " + message + "\n\ngoroutine 7 [running]:\n"
	for ; len(frames) > 0; frames = frames[2:] {
		trace += fmt.Sprintf("%s.%s(0x0)\n\t%s/resource_message_queue.go:%d +0x1c\n", pkg, frames[0], pkg, frames[1])
	}
	return trace
}
