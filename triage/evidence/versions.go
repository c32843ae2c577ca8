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
)

// mention is one version number in the text.
type mention struct {
	number string
	owner  owner
	rank   rank
	// works marks a version that is said not to have the bug.
	works bool
}

// maxMentions bounds the version numbers that are weighed.
const maxMentions = 400

// versionReader collects the mentions of one issue.
type versionReader struct {
	about    subject
	mentions []mention
}

func findVersions(facts *Facts, issue *document, about subject) Versions {
	r := versionReader{about: about}
	r.readLine(head(facts.Title, maxKey), prose, otherField)
	plugin, budget := "", maxProse
	for i := range issue.lines {
		l := &issue.lines[i]
		if l.Plugin != "" && l.Plugin != plugin {
			plugin = l.Plugin
			r.readLine(plugin, output, otherField)
		}
		switch {
		case len(r.mentions) >= maxMentions || !hasNumber(l.Text):
		case l.Kind == paste.Heading:
			r.readLine(head(l.Text, maxKey), prose, l.field)
		case l.role == output:
			r.readLine(head(l.Text, 4096), output, l.field)
		case l.role == prose && budget > 0:
			budget -= len(l.Text)
			r.readLine(head(l.Text, maxProse), prose, labelledField(issue.lines, i))
		}
	}
	r.readPins(issue)
	versions := Versions{Core: r.best(core), Provider: r.best(provider), Module: r.best(module), Tool: toolIn(issue)}
	if facts.Kind == Bug || facts.Kind == Question {
		versions.LastGood = r.lastGood(versions)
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

// best returns the owner's versions that have the bug, from the most trusted statement.
func (r *versionReader) best(of owner) []string {
	var working names
	for _, m := range r.mentions {
		if m.owner == of && m.works {
			working.add(m.number)
		}
	}
	for level := stated; level <= implied; level++ {
		var found names
		for _, m := range r.mentions {
			if m.owner == of && m.rank == level && !working.has(m.number) {
				found.add(m.number)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// lastGood returns the newest version said to work that is older than one that does not.
func (r *versionReader) lastGood(broken Versions) string {
	var good *version.Version
	for _, m := range r.mentions {
		candidate, err := version.NewVersion(m.number)
		if !m.works || err != nil || candidate.Prerelease() != "" || m.owner != provider && m.owner != module {
			continue
		}
		bad := broken.Provider
		if m.owner == module {
			bad = broken.Module
		}
		precedes := len(bad) == 0 || slices.ContainsFunc(bad, func(number string) bool { return older(m.number, number) })
		if precedes && (good == nil || candidate.GreaterThan(good)) {
			good = candidate
		}
	}
	if good == nil {
		return ""
	}
	return good.Original()
}

func older(a, b string) bool {
	first, errA := version.NewVersion(a)
	second, errB := version.NewVersion(b)
	return errA == nil && errB == nil && first.LessThan(second)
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

// readPins finds the exact versions that the configuration asks for.
func (r *versionReader) readPins(issue *document) {
	current := nobody
	for i := range issue.lines {
		if issue.lines[i].role != config || len(r.mentions) >= maxMentions {
			current = nobody
			continue
		}
		text := head(issue.lines[i].trimmed(), maxKey)
		name := leading(text, isName)
		mode, labels := blockHeader(text)
		switch {
		case mode == "provider" && r.about.isProvider(labels[0]), mode == "" && r.about.isProvider(name):
			current = provider
		case mode == "module":
			current = module
		case mode != "", current == provider && strings.HasPrefix(text, "}"):
			current = nobody
		case name == "source" && current == module && r.about.module != "" && !strings.Contains(text, r.about.module):
			current = nobody
		}
		of, value := current, ""
		switch {
		case name == "required_version":
			of, value = core, after(text, `"`)
		case current == module && strings.Contains(text, "ref="):
			value = after(text, "ref=")
		case name == "version" || current == provider && strings.Contains(text, "version"):
			value = after(after(text, "version"), `"`)
		case current == provider && r.about.isProvider(name):
			value = after(text, `"`)
		}
		value = strings.TrimLeft(value, "= v")
		if number := versionAt(value); number != "" && of != nobody && strings.HasPrefix(value[len(number):], `"`) {
			r.mentions = append(r.mentions, mention{number: strings.Clone(number), owner: of, rank: pinned})
		}
	}
}
