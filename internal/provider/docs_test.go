package provider

import (
	"slices"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/git"
	"github.com/tftriage/tftriage/internal/gittest"
)

// In these pages an apostrophe stands for a backtick.
const handWrittenPage = `---
page_title: acme_queue
---
~> **Note:** A 'ttl_policy' needs a paid plan.

## Arguments Reference

* 'name' - (Required) The name.
  Changing this forces a new queue to be created.
~> **Warning:** Names are global.

* 'size' - (Optional) Changing this forces a new queue when it shrinks.

* 'ttl_policy' -
  (Optional) How long.
---
A 'retry' or 'backoff' block supports the following:

* 'name' - (Optional) The rule.
    * 'short' - Its first word.

<a name="nested_a_limit"></a>The 'limit' block supports:

* 'max' - One.

<a name="nested_b_limit"></a>The 'limit' block supports:

* 'max' - Another.

## Attributes Reference

* 'url' - The address.

## Import

* '{{zone}}/{{name}}'

'''
terraform import acme_queue.a north/jobs
'''
`

const generatedPage = `## Schema

### Required

- 'name' (String) The name. **Modifying this attribute will force creation of a new resource.**

<a id="nestedblock--retry--limit"></a>
### Nested Schema for 'retry.limit'

Optional:

- 'max' (Number) The most.

## Import

This resource does not support import.
`

const upgradeGuide = `# Upgrading

## Data Sources

### 'acme_queue'

'size' is gone.

## Resource: 'acme_queue'

### 'retry.mode' is removed

The size of it.

## Resource: 'acme_queue_rule'

| Old | New |
|---|---|
| 'mode' | 'kind' |
`

func releaseWithDocs(t *testing.T, files gittest.Files) *Release {
	for name, text := range files {
		files[name] = strings.ReplaceAll(text, "'", "`")
	}
	fixture := gittest.New(t)
	commit := fixture.Commit("Document", files)
	repo, err := git.Open(t.Context(), fixture.Dir)
	if err != nil {
		t.Fatal(err)
	}
	reader := NewReader(t.Context(), repo, NewCache(1<<20))
	t.Cleanup(func() { reader.Close() })
	return reader.At(commit)
}

func TestPageEntries(t *testing.T) {
	r := releaseWithDocs(t, gittest.Files{
		"website/docs/r/queue.html.markdown":            handWrittenPage,
		"website/docs/d/datasource_acme_queue.markdown": "\ufeff" + strings.ReplaceAll(handWrittenPage, "\n", "\r\n"),
		"docs/resources/topic.md":                       generatedPage,
	})
	for _, page := range []*Page{r.Page("acme_queue", false), r.Page("acme_queue", true)} {
		for path, line := range map[string]int{
			"name": 8, "ttl_policy": 14, "retry.name": 19, "outer.backoff.name": 19, "retry.name.short": 20,
			"a.limit.max": 24, "b.limit.max": 28, "url": 32, "c.limit.max": 0, "max": 0, "retry.url": 0,
		} {
			if entry, found := page.Entry(path); found != (line > 0) || found && entry.Line != line || entry.ForcesNew() != (path == "name") {
				t.Errorf("%s in %s: got %+v, %v, want line %d", path, page.File, entry, found, line)
			}
		}
		if entry, _ := page.Entry("size"); entry.ForcesNew() {
			t.Error("took a conditional replacement for a certain one")
		}
		for path, want := range map[string]string{"name": "Names are global.", "ttl_policy": "A `ttl_policy` needs a paid plan."} {
			if notes := page.NotesOn(path); len(notes) != 1 || notes[0].Text != want {
				t.Errorf("notes on %s: %+v", path, notes)
			}
		}
		if got := page.Import; got.Line != 34 || got.Unsupported || !slices.Equal(got.IDs, []string{"{{zone}}/{{name}}"}) {
			t.Errorf("import: %+v", got)
		}
	}

	topic := r.Page("acme_topic", false)
	name, _ := topic.Entry("name")
	if limit, _ := topic.Entry("retry.limit.max"); limit.Line != 12 || !name.ForcesNew() || !topic.Import.Unsupported {
		t.Errorf("generated page: %+v", topic)
	}
	if _, found := r.Page("acme_topic", true).Entry("name"); found {
		t.Error("took a resource's page for the data source's")
	}
}

func TestIndexPageIncludesTheProviderReference(t *testing.T) {
	const reference = "docs/guides/provider_reference.md"
	r := releaseWithDocs(t, gittest.Files{"docs/index.md": "# Acme\n", reference: "* 'region' - (Optional) Where.\n"})
	if entry, _ := r.IndexPage().Entry("region"); entry.File != reference {
		t.Errorf("got %+v", entry)
	}
}

func TestGuides(t *testing.T) {
	guides := releaseWithDocs(t, gittest.Files{
		"docs/guides/version_2_upgrade.md": "# Two\n", "docs/guides/10.0-upgrade-guide.md": upgradeGuide,
		"docs/guides/migrating.md": "# Moving\n", "docs/guides/logging.md": "# Logs\n",
	}).Guides()
	if len(guides) != 3 || guides[0].Major != 10 || guides[1].Major != 2 || guides[2].Major != 0 {
		t.Fatalf("got %+v", guides)
	}
	for _, c := range []struct {
		typeName string
		data     bool
		name     string
		lines    []int
	}{
		{"acme_queue", true, "size", []int{7}}, {"acme_queue", false, "size", nil},
		{"acme_queue", false, "mode", []int{11}}, {"acme_queue_rule", false, "mode", []int{19}},
	} {
		var lines []int
		for _, p := range guides[0].Sections().About(c.typeName, c.data).Mentioning(c.name) {
			lines = append(lines, p.Line)
		}
		if !slices.Equal(lines, c.lines) {
			t.Errorf("%+v: got lines %v", c, lines)
		}
	}
}

func FuzzDocs(f *testing.F) {
	for _, seed := range []string{handWrittenPage, generatedPage, upgradeGuide} {
		f.Add(strings.ReplaceAll(seed, "'", "`"))
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		page := &Page{}
		page.read("acme_queue", docBlocks("page.md", markdown))
		passages := slices.Concat(page.Notes, page.NotesOn("retry.name"), readSections("guide.md", markdown).About("acme_queue", false).Mentioning("size"))
		for _, entry := range page.Entries {
			passages = append(passages, entry.Passage)
		}
		for _, p := range passages {
			if p.Line < 1 || p.Line > strings.Count(markdown, "\n")+1 || strings.Contains(p.Text, "\n") {
				t.Errorf("not one line of the file: %+v", p)
			}
		}
	})
}
