package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

var (
	saysImmutable = regexp.MustCompile(`(?i)immutable|(?:cannot|can't|can not) be (?:changed|updated|modified)|ChangeNotAllowed|(?:changing|updating) .{1,60} is not (?:allowed|supported)`)
	saysRequired  = regexp.MustCompile(`(?i)required|missing|must be (?:set|specified|provided)`)
)

// explainRejection says what the provider does with an argument that the API's error names.
func (b behaviour) explainRejection() bool {
	if !b.hasClass("api-rejection") {
		return false
	}
	says := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(b.errors(), func(d evidence.Diagnostic) bool { return pattern.MatchString(messageText(d)) })
	}
	named := b.namedByAPI()
	if says(saysImmutable) {
		return len(named) == 1 && b.sayNotForced(named[0])
	}
	// With several names, or one that the API wants, the error may ask for what the configuration lacks.
	return len(named) == 1 && !says(saysRequired) && b.sayFilledIn(named[0])
}

// sayNotForced reports an argument that the API cannot change, and that the provider tries to.
func (b behaviour) sayNotForced(a provider.Attribute) bool {
	if !b.changesInPlace(a) || b.knows("ForceNew", "RequiresReplace") {
		return false
	}
	b.add(triage.Finding{
		Rule: rule.NotForceNew, Claim: markdown.Code(a.Path) + " is not " + b.forceNew(),
		Detail: b.inRelease() + ", so a change to it is planned in place, although the API refuses one", Links: []triage.Link{b.linkTo("schema", a.Position)},
	})
	return true
}

// sayFilledIn reports an argument that the provider sends although the reporter left it out.
func (b behaviour) sayFilledIn(a provider.Attribute) bool {
	if !b.hasConfig() || !a.Optional || a.Block || a.Computed || strings.Contains(a.Path, ".") || b.isConfigured(a.Path) {
		return false
	}
	for _, operation := range []string{"create", "update"} {
		code, _ := b.code().OperationCode(b.schema, operation)
		uses := code.Uses(a.Path)
		if step := b.result.Operation; len(uses) != 1 || !uses[0].Assigned || step != "" && step != operation {
			continue
		}
		detail := b.inRelease() + ", even when the configuration leaves it out"
		if a.Default != "" && a.Default != provider.DynamicDefault {
			detail += ": it defaults to " + markdown.Code(a.Default)
		}
		b.add(triage.Finding{
			Rule: rule.SendsUnasked, Claim: "The provider fills in " + markdown.Code(a.Path), Detail: detail,
			Links: []triage.Link{b.linkTo(markdown.Code(uses[0].Function), uses[0].Position)},
		})
		return true
	}
	return false
}
