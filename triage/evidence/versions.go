package evidence

import (
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/paste"
)

// owner is the software that a version number belongs to.
type owner uint8

const (
	nobody owner = iota // the text does not say
	core
	provider
	module
	foreign
)

// rank is how far a statement of a version can be trusted. Lower is better.
type rank uint8

const (
	stated   rank = iota // in the form's field, or in the output of `terraform version`
	observed             // in other output, such as a plugin's file name
	told                 // in prose that names the owner
	pinned               // in the configuration
	implied              // in prose that leaves the owner to be understood
	indirect             // in a link to the code, or as the first of several: "2.3.0+"
)

// mention is one version number in the text.
type mention struct {
	number string
	owner  owner
	rank   rank
	// certain marks one whose owner is beyond doubt: named in full, pinned, or in the owner's own field.
	certain bool
	// shared marks one without a name in a field for several versions.
	shared bool
	// doubtful marks two parts with no name and no "v", which can be any quantity.
	doubtful bool
	// inexact marks "2.3.x" and "<= 2.3.0", which can be the last good version but not the one in use.
	inexact bool
	// hinted marks one that seems not to have the bug, such as the one before an upgrade.
	hinted bool
	// works marks a version that is said not to have the bug.
	works bool
	// fails marks one that is said to have it.
	fails bool
	// inTitle marks one in the issue's title.
	inTitle bool
	// listed marks one that continues a list of versions.
	listed bool
	// retried marks one on which, as a reply says, the bug is still there.
	retried bool
}

// maxMentions bounds the version numbers that are weighed.
const maxMentions = 200

// versionReader collects the mentions of one issue.
type versionReader struct {
	about    subject
	mentions []mention
	parsed   map[string]*version.Version
	// ownHeading tells that the lines stand under "Acme version", and that Acme is not known as a product with versions of its own.
	ownHeading bool
	// constraint is the most trusted constraint on the provider so far.
	constraint     string
	constraintRank rank
}

func findVersions(facts *Facts, issue *document, about subject) Versions {
	r := versionReader{about: about, parsed: map[string]*version.Version{}}
	r.readLine(head(facts.Title, maxKey), prose, titleField)
	plugin, budget := "", maxProse
	for i := range issue.lines {
		l := &issue.lines[i]
		if l.Plugin != "" && l.Plugin != plugin {
			plugin = l.Plugin
			r.readLine(plugin, output, otherField)
		}
		if l.Kind == paste.Heading {
			r.ownHeading = l.field == productVersionField && !products[about.provider] && about.isProvider(leading(lower(l.Text), isName)) && strings.Count(l.Text, " ") == 1
		}
		if l.role == output || l.role == prose && budget > 0 {
			r.readConstraints(l.Text, l.role, labelledField(issue.lines, i))
		}
		switch {
		case len(r.mentions) >= maxMentions || !hasNumber(l.Text):
		case l.Kind == paste.Heading:
			r.readLine(head(l.Text, maxKey), prose, l.field)
		case l.role == output:
			r.readLine(head(l.Text, 4096), output, l.field)
		case l.role == prose && budget > 0:
			budget -= len(l.Text)
			known := len(r.mentions)
			r.readLine(head(l.Text, maxProse), prose, labelledField(issue.lines, i))
			if l.reply && persists(l.Text) {
				markRetried(r.mentions[known:])
			}
		}
	}
	r.readPins(issue)
	if (facts.Kind == Feature || facts.Kind == Docs) && len(facts.Diagnostics) == 0 {
		// Nothing ran, so a number without a name is seldom the version in use.
		r.mentions = slices.DeleteFunc(r.mentions, func(m mention) bool { return m.rank == implied })
	}
	r.reclaimForCore(issue)
	r.dropUnconfirmed(facts.Config)
	r.reconcile()
	versions := Versions{Core: r.best(core), Provider: r.best(provider), Module: r.best(module), Constraint: r.constraint, Tool: toolIn(issue)}
	if facts.Kind == Bug || facts.Kind == Question {
		good := r.lastGood(versions)
		versions.LastGood, versions.LastGoodIsModule = good.number, good.owner == module
	}
	return versions
}

// labelledField returns the field of line i, which may be named by a short "Label:" on the line above.
func labelledField(lines []line, i int) field {
	if i > 0 && len(lines[i-1].Text) < 50 && strings.HasSuffix(lines[i-1].Text, ":") && strings.Contains(lines[i-1].Text, "ersion") {
		return fieldOf(strings.TrimLeft(lines[i-1].Text, "-* "))
	}
	return lines[i].field
}

func (r *versionReader) has(of owner, match func(mention) bool) bool {
	return slices.ContainsFunc(r.mentions, func(m mention) bool { return m.owner == of && match(m) })
}

// best returns the owner's versions that have the bug, from the most trusted statement.
func (r *versionReader) best(of owner) []string {
	var working names
	for _, m := range r.mentions {
		if m.owner == of && m.works {
			working.add(m.number)
		}
	}
	for level := stated; level <= indirect; level++ {
		var found names
		for _, m := range r.mentions {
			if m.owner == of && m.rank == level && !m.inexact && !working.has(m.number) {
				found.add(m.number)
			}
		}
		if len(found) > 0 {
			return r.withRetried(of, found)
		}
	}
	return nil
}

// lastGood returns the newest version said to work that is older than one that does not.
func (r *versionReader) lastGood(broken Versions) mention {
	var good mention
	for _, m := range r.mentions {
		if !m.works || strings.Contains(m.number, "-") || m.owner != provider && m.owner != module {
			continue
		}
		bad := broken.Provider
		if m.owner == module {
			bad = broken.Module
		}
		precedes := len(bad) == 0 || slices.ContainsFunc(bad, func(number string) bool { return r.older(m.number, number) })
		if precedes && (good.number == "" || r.older(good.number, m.number)) {
			good = m
		}
	}
	return good
}

func (r *versionReader) older(a, b string) bool {
	if a == b {
		return false
	}
	first, second := r.parse(a), r.parse(b)
	return first != nil && second != nil && first.LessThan(second)
}

// parse returns nil for what is no version.
func (r *versionReader) parse(number string) *version.Version {
	parsed, known := r.parsed[number]
	if !known {
		parsed, _ = version.NewVersion(number)
		r.parsed[number] = parsed
	}
	return parsed
}

// toolIn tells OpenTofu from Terraform by what the tool printed. People call either one Terraform.
func toolIn(issue *document) string {
	tool := ""
	for i := range issue.lines {
		l := &issue.lines[i]
		switch {
		case l.role == boilerplate || l.role == config:
		case strings.Contains(l.Text, "ofu") && containsAny(l.Text, "OpenTofu v", "OpenTofu 1", "OpenTofu will", "OpenTofu used", "registry.opentofu.org", "tofu apply", "tofu plan", "tofu init"):
			return "OpenTofu"
		case tool == "" && containsAny(l.Text, "Terraform v", "Terraform 1", "Terraform will", "Terraform used", "registry.terraform.io", "terraform apply", "terraform plan", "terraform init"):
			tool = "Terraform"
		}
	}
	return tool
}
