package backlog_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/analysis"
	"github.com/tftriage/tftriage/internal/backlog"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/triage"
)

const repo = "acme/terraform-provider-acme"

// provider is a repository whose schemas grow and shrink, one release for each pull request.
type provider struct {
	*gittest.Repo
	t testing.TB
	// arguments holds each resource's, by its type.
	arguments map[string][]argument
	// opened is the day after 1.0.0, when issues are opened unless they say otherwise.
	opened time.Time
}

// argument is an optional string, or a block if it has members.
type argument struct {
	name, docs, deprecated string
	allowed                []string
	members                []argument
}

// newProvider releases some resources as 1.0.0.
func newProvider(t testing.TB, arguments map[string][]argument) *provider {
	p := &provider{Repo: gittest.New(t), t: t, arguments: arguments}
	p.release("1.0.0", "Start (#1)")
	p.opened = p.Now.AddDate(0, 0, 1)
	p.Now = p.Now.AddDate(0, 1, 0)
	return p
}

// add releases more arguments of a type, which may be new.
func (p *provider) add(version, subject, typeName string, arguments ...argument) {
	for _, a := range arguments {
		p.drop(typeName, a.name)
	}
	p.arguments[typeName] = append(p.arguments[typeName], arguments...)
	p.release(version, subject)
}

func (p *provider) drop(typeName, name string) {
	p.arguments[typeName] = slices.DeleteFunc(p.arguments[typeName], func(a argument) bool { return a.name == name })
}

// release commits the code and docs of the arguments as they are now. A type without arguments is deleted.
func (p *provider) release(version, subject string) {
	const header = "package acme\n\nimport (\n\t\"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema\"\n" +
		"\t\"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation\"\n\t\"example.com/api\"\n)\n\n"
	files := gittest.Files{"go.mod": "module github.com/" + repo + "\n"}
	var table []string
	for typeName, arguments := range p.arguments {
		short := strings.TrimPrefix(typeName, "acme_")
		code, page := "acme/resource_"+short+".go", "docs/resources/"+short+".md"
		if files[code], files[page] = "", ""; len(arguments) == 0 {
			delete(p.arguments, typeName)
			continue
		}
		table = append(table, fmt.Sprintf("\t\t%q: resource_%s(),\n", typeName, short))
		files[code] = header + "func resource_" + short + "() *schema.Resource {\n" +
			"\treturn &schema.Resource{Create: api.Create, Delete: api.Delete, Schema: map[string]*schema.Schema{\n"
		files[page] = "# " + typeName + "\n\nManages a " + strings.ReplaceAll(short, "_", " ") + ".\n\n## Argument Reference\n\n"
		for _, a := range arguments {
			files[code] += a.code()
			files[page] += fmt.Sprintf("* `%s` - (Optional) %s\n\n", a.name, cmp.Or(a.docs, "A setting."))
		}
		files[code] += "\t}}\n}\n"
	}
	slices.Sort(table)
	files["acme/provider.go"] = header + "func Provider() *schema.Provider {\n\treturn &schema.Provider{ResourcesMap: map[string]*schema.Resource{\n" +
		strings.Join(table, "") + "\t}}\n}\n"
	p.Commit(subject, files)
	if version != "" {
		p.Tag("v" + version)
	}
}

func (a argument) code() string {
	fields := "Type: schema.TypeString, Optional: true"
	if a.members != nil {
		fields = "Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{\n"
		for _, member := range a.members {
			fields += member.code()
		}
		fields += "}}"
	}
	if a.allowed != nil {
		fields += fmt.Sprintf(", ValidateFunc: validation.StringInSlice(%#v, false)", a.allowed)
	}
	if a.deprecated != "" {
		fields += fmt.Sprintf(", Deprecated: %q", a.deprecated)
	}
	return fmt.Sprintf("\t\t%q: {%s},\n", a.name, fields)
}

// request is a feature request about a type, opened on 1.0.0.
func (p *provider) request(typeName, title, text string) triage.Issue {
	return triage.Issue{
		Number: 100, Title: title, CreatedAt: p.opened, Labels: []string{"enhancement"}, Author: triage.User{Login: "reporter"},
		Body: "### Description\n\n" + text + "\n\n### New or Affected Resource(s)\n\n* " + typeName + "\n\n### Potential Terraform Configuration\n\n",
	}
}

// judgeIn returns a function that judges issues a year after a repository's last change.
func judgeIn(t testing.TB, r *gittest.Repo) func(issues ...triage.Issue) backlog.Result {
	t.Helper()
	clone, err := history.Open(t.Context(), r.Dir, history.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return func(issues ...triage.Issue) backlog.Result {
		t.Helper()
		return judge(t, analysis.Options{Repo: repo, Clones: analysis.Clones{Own: analysis.Clone{Repo: clone}}}, r.Now.AddDate(1, 0, 0), issues)
	}
}

func judge(t testing.TB, options analysis.Options, at time.Time, issues []triage.Issue) backlog.Result {
	t.Helper()
	source, err := analysis.BacklogSource(t.Context(), options, func(yield func(triage.Issue, error) bool) {
		for _, issue := range slices.Backward(issues) {
			if !yield(issue, nil) {
				return
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	source.Done = func(number int, errs []error) {
		if len(errs) > 0 {
			t.Errorf("issue %d: %v", number, errs)
		}
	}
	result, err := backlog.Judge(t.Context(), source, at)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// expect compares a result with lines such as "100 shipped 1.1.0: #2 added ...", and
// "100 lead: DOUBT". A wanted line may stop early.
func expect(t *testing.T, result backlog.Result, want ...string) {
	t.Helper()
	var got []string
	for _, row := range result.Rows {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%d %s %s", row.Number, row.Finding, row.Release))+": "+row.Reason)
		if row.Comment == "" || row.Rule == "" {
			t.Errorf("a finding lacks its comment or its rule: %+v", row)
		}
	}
	for _, lead := range result.Leads {
		got = append(got, fmt.Sprintf("%d lead: %s", lead.Number, lead.Doubt))
		if lead.Comment != "" {
			t.Errorf("a lead has a comment: %s", lead.Comment)
		}
	}
	if want = slices.DeleteFunc(want, func(line string) bool { return line == "" }); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
