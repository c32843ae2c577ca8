package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// checkValue explains a value that is not in an argument's list. Findings print the
// provider's own spelling of a value, and never the pasted one.
func (c *nameCheck) checkValue(t target, schema *provider.Type, at *record.Release, r evidence.Refusal) {
	found := schema.Find(r.Paths[0])
	if len(found) != 1 {
		return
	}
	a := found[0]
	t = t.at(a.Path)
	if spelt, ok := otherCase(c.listedValues(t, a, at), r.Value); ok && !a.IgnoresCase {
		links := c.linkToSchema(t, at)
		if len(a.Allowed) == 0 {
			links = c.linkTo(t, at)
		}
		c.result.Missing = true
		c.say(triage.Finding{
			Rule: rule.ValueCase, Claim: "Write " + markdown.Code(spelt) + ":", Effect: c.answers(), Links: links,
			Detail: t.name() + t.in() + " accepts that value only in this letter case.",
		})
		return
	}
	c.findValueAddition(t, at, r.Value)
}

var valueInDocs = regexp.MustCompile("[`\"]([\\w.-]{1,80})[`\"]")

// listedValues are those that the schema allows or, where its list could not be read, that the docs quote.
func (c *nameCheck) listedValues(t target, a provider.Attribute, at *record.Release) []string {
	if len(a.Allowed) > 0 {
		return a.Allowed
	}
	entry, _ := c.pageOf(t, at).Entry(t.path)
	return valuesIn(entry.Text)
}

// valuesIn lists what the docs of an argument quote.
func valuesIn(docs string) []string {
	var values []string
	for _, m := range valueInDocs.FindAllStringSubmatch(docs, -1) {
		values = append(values, m[1])
	}
	return values
}

func otherCase(listed []string, value string) (string, bool) {
	i := slices.IndexFunc(listed, func(allowed string) bool { return strings.EqualFold(allowed, value) })
	if i < 0 || slices.Contains(listed, value) {
		return "", false
	}
	return listed[i], true
}

func (c *nameCheck) attributeAt(t target, commit string) provider.Attribute {
	var a provider.Attribute
	if schema := c.schemaOf(t, commit); schema != nil {
		a, _ = schema.Attribute(t.path)
	}
	return a
}

// spellingIn returns the attribute's own spelling of a value that its list accepts.
func spellingIn(a provider.Attribute, value string) (string, bool) {
	for _, allowed := range a.Allowed {
		if allowed == value || a.IgnoresCase && strings.EqualFold(allowed, value) {
			return allowed, true
		}
	}
	return "", false
}

// findValueAddition finds the release that put a value on the list, or gave the list up.
func (c *nameCheck) findValueAddition(t target, at *record.Release, value string) {
	accepting := timeline{Query: c.Query, has: func(commit string) bool {
		a := c.attributeAt(t, commit)
		_, listed := spellingIn(a, value)
		return listed || a.Kind != "" && a.Settable() && len(a.Allowed) == 0 && a.Code.Validation == "" && a.Code.Definition == ""
	}}
	b, found := boundary{}, false
	if !accepting.has(at.Commit) {
		if b, found = accepting.addedAfter(at); !found && !c.findValueInDocs(t, at, value) {
			c.sayStillRefused(t, at, value)
		}
	} else if len(c.stated) == 0 {
		b = accepting.addedBy(at)
		found = b.before != nil && c.oldest.Before(b.after)
	}
	if !found || len(c.attributeAt(t, b.before.Commit).Allowed) == 0 {
		return
	}
	a := c.attributeAt(t, c.commitOf(b.after))
	claim, reason := t.name()+" takes any value", "dropped the list of values of "+t.name()
	if spelt, listed := spellingIn(a, value); listed {
		claim, reason = t.name()+" accepts "+markdown.Code(spelt), "allowed "+markdown.Code(spelt)+" for "+t.name()
	}
	finding := triage.Finding{Rule: rule.ValueAdded, Links: c.linkToSchema(t, b.after)}
	if b.after == nil {
		finding.Claim, finding.Detail = claim+" on the default branch", "of "+t.owner()+", which is not yet released."
	} else {
		finding.Claim, finding.Detail = claim+" from "+c.version(b.after), "in "+t.owner()+": upgrade the provider."+c.youAreOn(b.after)
	}
	c.say(finding)
	if commit := accepting.commitAt(b, true, a.File); commit != nil {
		pull := pullOf(commit, b, rule.ValueAdded, reason, c.source.Upstream)
		if c.facts.Kind != evidence.Feature {
			pull.Relation = triage.Fix
		}
		c.addPull(pull, t.name())
		c.result.Missing = true
	}
}

// findValueInDocs finds docs that offer a refused value among those that the schema does allow.
func (c *nameCheck) findValueInDocs(t target, at *record.Release, value string) bool {
	entry, _ := c.pageOf(t, at).Entry(t.path)
	allowed := c.attributeAt(t, at.Commit).Allowed
	for sentence := range strings.SplitSeq(entry.Text, ". ") {
		offered := valuesIn(sentence)
		if len(c.stated) > 0 && slices.Contains(offered, value) && !forbids.MatchString(sentence) &&
			slices.ContainsFunc(allowed, func(v string) bool { return slices.Contains(offered, v) }) {
			return c.say(triage.Finding{
				Rule: rule.DocsDiffer, Claim: "The docs list " + markdown.Code(value) + ", but the schema refuses it",
				Detail: "for " + t.name() + t.in() + " " + at.Version + ".",
				Links:  append([]triage.Link{c.link("docs", at, entry.Position)}, c.linkToSchema(t, at)...),
			})
		}
	}
	return false
}

// sayStillRefused tells a reporter on an older release that the newest has not got the value either.
func (c *nameCheck) sayStillRefused(t target, at *record.Release, value string) {
	released := c.Released()
	newest := released[len(released)-1]
	if len(c.stated) == 0 || !at.Before(newest) {
		return
	}
	a := c.attributeAt(t, newest.Commit)
	if _, listed := spellingIn(a, value); !listed && len(a.Allowed) > 0 {
		c.say(triage.Finding{
			Rule: rule.ValueRefused, Claim: "The newest release refuses that value too:", Links: c.linkToSchema(t, newest),
			Detail: "it is not on the list of " + t.name() + t.in() + " " + c.version(newest) + "." + c.youAreOn(newest),
		})
	}
}
