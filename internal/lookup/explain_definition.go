package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

var documentedDefault = regexp.MustCompile("(?i)\\bdefaults? (?:to|is|value is) `\"?([\\w.-]{1,40})\"?`\\.?(?: [A-Z]|$)")

// explainDefault finds docs that give the reported argument another default than its schema does.
func (b behaviour) explainDefault() {
	if !b.titleWords().has("default") || len(b.errors()) > 0 || b.schema.Framework {
		return
	}
	for _, a := range b.reported() {
		entry, _ := b.page.Entry(a.Path)
		documented := documentedDefault.FindStringSubmatch(entry.Text)
		if documented == nil || a.Computed || a.Partial || a.Default == provider.DynamicDefault || strings.EqualFold(strings.Trim(a.Default, `"`), documented[1]) {
			continue
		}
		actual := "the schema's default is " + markdown.Code(a.Default)
		if a.Default == "" {
			// Leaving out a string or a number usually leaves it to the API, whose default the docs may give.
			if a.Kind != "bool" || documented[1] != "true" {
				continue
			}
			actual = "the schema has no default"
		}
		b.add(triage.Finding{
			Rule: rule.DefaultDiffers, Claim: "The docs and the schema disagree on " + markdown.Code(a.Path),
			Detail: b.inRelease() + ": the docs say that it defaults to " + markdown.Code(documented[1]) + ", but " + actual,
			Links:  []triage.Link{b.linkTo("docs", entry.Position), b.linkTo("schema", a.Position)},
		})
		return
	}
}

// explainNewDefault finds a difference in an argument that the reporter never set, and that has just arrived with a default.
func (b behaviour) explainNewDefault() {
	if len(b.candidates) != 1 || !b.hasClass("perpetual-diff", "unexpected-replacement") {
		return
	}
	before := b.FindRelease(b.facts.Versions.LastGood)
	if before == nil || !before.Before(b.release()) {
		before = b.PreviousMinor(b.release())
	}
	for _, a := range b.reported() {
		if before == nil || a.Default == "" || a.Default == provider.DynamicDefault || b.isConfigured(a.Path) {
			continue
		}
		if old := b.typeAt(before); old != nil && old.Lacks(a.Path) {
			b.add(triage.Finding{
				Rule: rule.NewDefault, Claim: markdown.Code(a.Path) + " is new since " + before.Version + ", and defaults to " + markdown.Code(a.Default),
				Detail: b.inRelease() + ", so that value is planned for an existing object unless the read stores the same",
				Links:  []triage.Link{b.linkTo("schema", a.Position)},
			})
			return
		}
	}
}

var (
	titlesValidation = regexp.MustCompile(`(?i)validat(?:ion|or|es)|regex|\bname check|(?:\bnot|n't) (?:allow|accept)|\brejects\b`)
	validatorField   = regexp.MustCompile(`^Validate(?:Diag)?Func: (.+),$`)
	ownValidator     = regexp.MustCompile(`^[\w.]+(?:\(\))?$`)
	// patternCall matches a call that states a validator's pattern.
	patternCall = regexp.MustCompile(`(?:regexp\.MustCompile|regexp\.MatchString|\w*[vV]alidateRegexp)\((?:"(?:[^"\\\n]|\\.)*"|` + "`[^`\\n]*`" + `)[,)]`)
)

// explainValidator quotes the provider's own check of an argument whose validation the issue disputes.
func (b behaviour) explainValidator() {
	disputed := b.hasClass("strict-validation") || len(b.reading.Classes) == 0 && b.facts.Kind == evidence.Bug && titlesValidation.MatchString(b.facts.Title)
	// The error for a list or a range says all that the check does, and a known site shows the check already.
	if !disputed || b.result.OwnError || b.knows("ValidateFunc") || b.facts.CitesCode() ||
		slices.ContainsFunc(b.errors(), func(d evidence.Diagnostic) bool { return d.Problem != "" }) {
		return
	}
	arguments := b.reported()
	if name, found := b.schema.Attribute("name"); found && len(arguments) == 0 && b.titlesOwnName() {
		arguments = []provider.Attribute{name}
	}
	for _, a := range arguments {
		at, code := b.validatorOf(a)
		if code == "" || len(a.Allowed) > 0 || len(code) > maxQuotedCode || strings.Contains(code, "IsNotEmpty") || strings.Contains(code, "NoZeroValues") {
			continue
		}
		finding := triage.Finding{
			Rule: rule.ValidatorCode, Claim: "The provider itself checks " + markdown.Code(attr.Leaf(a.Path)),
			Detail: b.inRelease() + ", with " + markdown.Code(code), Links: []triage.Link{b.linkTo("code", at)},
		}
		if change := b.laterValidator(a, code); change != "" {
			finding.Detail += ". " + change
		} else if strings.HasPrefix(code, "validation.Int") || strings.HasPrefix(code, "validation.Float") {
			finding.Effect = triage.Context // a reporter who disputes a range knows it
		} else if ownValidator.MatchString(code) && !strings.HasPrefix(code, "validation.") {
			finding.Effect = triage.Context // its name only says that there is a check
		}
		b.add(finding)
		return
	}
}

// laterValidator says which later release checks an argument with other code, or returns "".
func (b behaviour) laterValidator(a provider.Attribute, code string) string {
	version := b.gains(func(t *provider.Type) bool {
		later, found := t.Attribute(a.Path)
		return found && later.Code.Validation != a.Code.Validation
	})
	release := b.FindRelease(version)
	if release == nil {
		return ""
	}
	onLater := *b.query
	onLater.candidates = []*record.Release{release}
	later, _ := b.typeAt(release).Attribute(a.Path)
	if _, changed := (behaviour{query: &onLater}).validatorOf(later); changed != "" && changed != code && len(changed) <= maxQuotedCode {
		return version + " changed that to " + markdown.Code(changed)
	}
	return ""
}

// titlesOwnName reports a title about the object's own name, and not that of one of its blocks.
func (b behaviour) titlesOwnName() bool {
	title, own := b.titleWords(), newWords(b.schema.Name)
	return (title.has("name") || title.has("naming")) && !slices.ContainsFunc(b.schema.Attributes, func(a provider.Attribute) bool {
		word := strings.TrimSuffix(attr.Leaf(a.Path), "_name")
		word = word[strings.LastIndexByte(word, '_')+1:]
		return !own.has(word) && title.has(word+"_name")
	})
}

// maxDefinitionLines bounds how far below its name an argument's validator is looked for.
const maxDefinitionLines = 12

// validatorOf returns the code that best shows an argument's check, and its place: the
// validator's only pattern, or else the validator's name. The code is empty if none was found.
func (b behaviour) validatorOf(a provider.Attribute) (provider.Position, string) {
	if a.Code.Validation == "" || !strings.HasSuffix(b.lineAt(a.Position), "{") {
		return a.Position, ""
	}
	for at := a.Position; at.Line <= a.Line+maxDefinitionLines && !strings.HasPrefix(b.lineAt(at), "}"); at.Line++ {
		if field := validatorField.FindStringSubmatch(b.lineAt(at)); field != nil {
			return b.followValidator(at, field[1])
		}
		if pattern := patternCall.FindString(b.lineAt(at)); pattern != "" {
			return at, pattern
		}
	}
	return a.Position, ""
}

// followValidator goes from the schema's line to a validator that the provider declares.
func (b behaviour) followValidator(at provider.Position, expression string) (provider.Position, string) {
	validator, found := b.code().FindUsed(at.File, strings.TrimSuffix(expression, "()"))
	if !found {
		return at, expression
	}
	if patterns := patternCall.FindAllStringIndex(validator.Text, 2); len(patterns) == 1 {
		start, end := patterns[0][0], patterns[0][1]
		return provider.Position{File: validator.File, Line: validator.Line + strings.Count(validator.Text[:start], "\n")}, validator.Text[start:end]
	}
	return validator.Position, expression
}

// explainDeprecation quotes the schema's notice on the type, or on the reported argument, for a bug that nothing else explains.
func (b behaviour) explainDeprecation() {
	if b.facts.Kind != evidence.Bug || !b.placed || len(b.candidates) > 1 || b.isExplained() || b.hasClass("deprecation", "crash", "auth", "provider-install") ||
		b.knows("deprecat", "supersed") || strings.Contains(b.facts.Output, "eprecated") {
		return
	}
	if quoted := markdown.Quote(b.schema.Deprecation); quoted != "" {
		b.add(triage.Finding{
			Rule: rule.TypeDeprecated, Claim: markdown.Code(b.schema.Name) + " is deprecated", Detail: "in " + b.release().Version + ": " + quoted,
			Links: []triage.Link{b.linkTo("schema", b.schema.Position)},
		})
		return
	}
	for _, a := range b.reported() {
		if quoted := markdown.Quote(a.Deprecation); quoted != "" && b.titleWords().has(attr.Leaf(a.Path)) && b.isConfigured(a.Path) {
			b.add(triage.Finding{
				Rule: rule.TypeDeprecated, Claim: markdown.Code(a.Path) + " is deprecated", Detail: b.inRelease() + ": " + quoted,
				Links: []triage.Link{b.linkTo("schema", a.Position)},
			})
			return
		}
	}
}
