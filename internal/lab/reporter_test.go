package lab

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/lab/remote"
)

var (
	codeSpan      = regexp.MustCompile("`([^`]+)`")
	attributeName = regexp.MustCompile(`^[a-z_]+$`)
)

// reporter follows one workaround to the letter. Commands, snippets and the
// attribute come from its text. The reporter adds only what a person would
// know or could look up: IDs and values.
type reporter struct {
	*workspace
	knowledge
	report report
	text   string
	// mustSurvive are the remote objects that the workaround may not destroy.
	mustSurvive map[string]remote.Object
}

// span returns the first code span of the advice that fits.
func (r *reporter) span(what string, fits func(string) bool) string {
	r.t.Helper()
	for _, match := range codeSpan.FindAllStringSubmatch(r.text, -1) {
		if fits(match[1]) {
			return match[1]
		}
	}
	r.t.Fatalf("the advice does not give %s: %s", what, r.text)
	return ""
}

// snippet returns the code span that starts in this way.
func (r *reporter) snippet(start string) string {
	r.t.Helper()
	return r.span("`"+start+"`", func(span string) bool { return strings.HasPrefix(span, start) })
}

// attribute returns the attribute that the advice names.
func (r *reporter) attribute() string {
	r.t.Helper()
	return r.span("an attribute", func(span string) bool { return attributeName.MatchString(span) && !isResourceType(span) })
}

// resourceType returns the type that the advice names, or else the report.
func (r *reporter) resourceType() string {
	for _, match := range codeSpan.FindAllStringSubmatch(r.text, -1) {
		if isResourceType(match[1]) {
			return match[1]
		}
	}
	if len(r.report.Resources) == 0 {
		r.t.Fatal("the report names no resource")
	}
	return r.report.Resources[0]
}

func isResourceType(span string) bool { return strings.HasPrefix(span, "acme_") }

// address is the resource at fault, which every scenario calls "main".
func (r *reporter) address() string { return r.resourceType() + ".main" }

// command returns the arguments of the advice's command that starts in this way.
// It must be a command of the reporter's own tool.
func (r *reporter) command(start string) []string {
	r.t.Helper()
	return strings.Fields(r.snippet(string(r.tool) + " " + start))[1:]
}

// fill replaces a placeholder in a command.
func fill(args []string, placeholder, value string) []string {
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, placeholder, value)
	}
	return args
}

// do runs the advice's command.
func (r *reporter) do(start string) {
	r.t.Helper()
	args := r.command(start)
	if slices.Contains(args, "ID") {
		args = fill(args, "ID", cmp.Or(r.importID, r.remoteFields()["name"].(string)))
	}
	r.succeed(args...)
}

// remoteFields looks up the resource at fault, as in the service's console.
func (r *reporter) remoteFields() remote.Fields {
	objects, err := r.api.List(r.kind())
	check(r.t, err)
	for _, object := range objects {
		return object.Fields
	}
	r.t.Fatalf("the API has no %s", r.kind())
	return nil
}

func (r *reporter) kind() string { return strings.TrimPrefix(r.resourceType(), "acme_") }

// literal writes a string or a list of strings as HCL, which JSON is for those.
func (r *reporter) literal(value any) string {
	text, err := json.Marshal(value)
	check(r.t, err)
	return string(text)
}

// set gives the advice's attribute a value.
func (r *reporter) set(expression string) {
	r.t.Helper()
	r.merge(r.address(), r.attribute()+" = "+expression)
}

// acceptLoss allows the workaround to destroy objects, provided that it says so.
func (r *reporter) acceptLoss() {
	r.t.Helper()
	if !slices.ContainsFunc([]string{"destroy", "delete"}, func(word string) bool { return strings.Contains(r.text, word) }) {
		r.t.Fatalf("the advice destroys an object without a warning: %s", r.text)
	}
	r.mustSurvive = nil
}
