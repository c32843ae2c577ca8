package issuegen

import (
	"fmt"
	"strings"
)

const preamble = `### Before you start

- [X] I looked through the tracker and found nothing like this

### Community Note

<!--- Leave this section as it is. --->

* Affected too? A 👍 on the first post is how we count votes, and votes decide what we pick up next.
* Write a comment when you have something new to tell, since each one lands in every subscriber's inbox.
* Planning a patch? Say so below, so that two people do not spend an evening on the same change.

`

// write is one person's report of a bug.
func (g *generator) write(b *bug) (title, body string) {
	switch b.symptom {
	case request:
		return g.requestTitle(b), g.requestBody(b)
	case question:
		return fmt.Sprintf("How do I set %s on %s?", g.phrase(b.topic, 3), b.resource.name),
			g.prose(4+g.IntN(8), b.topic) + " Is there a recommended way?\n\n" + g.configuration(b)
	default:
		return g.bugTitle(b), g.bugBody(b)
	}
}

func (g *generator) requestTitle(b *bug) string {
	return pick(g.Rand,
		fmt.Sprintf("Support for `%s` in `%s`", b.attribute, b.resource.name),
		fmt.Sprintf("Support for %s", g.phrase(b.topic, 3)),
		fmt.Sprintf("[Enhancement]: add %s to %s", g.phrase(b.topic, 3), b.resource.name),
	)
}

func (g *generator) requestBody(b *bug) string {
	references := ""
	if g.chance(0.5) {
		references = fmt.Sprintf("https://docs.%s.example/%s/%s", g.provider, b.resource.service, pick(g.Rand, strings.Join(b.topic[:3], "-"), "overview"))
	}
	return preamble +
		field("Description", "It would be useful to have "+g.phrase(b.topic, 3)+". "+g.prose(2+g.IntN(12), b.topic)) +
		field("New or Affected Resource(s)", "* "+b.resource.name) +
		field("Potential Terraform Configuration", g.configuration(b)) +
		field("References", references)
}

func (g *generator) bugTitle(b *bug) string {
	name := b.resource.name
	if g.chance(0.3) {
		return fmt.Sprintf("[Bug]: %s fails with %s", name, g.phrase(b.topic, 2))
	}
	switch b.symptom {
	case inconsistentResult:
		return pick(g.Rand, "", name+": ") + "Provider produced inconsistent result after apply"
	case inconsistentPlan:
		return pick(g.Rand, "", name+": ") + "Provider produced inconsistent final plan"
	case perpetualDiff:
		return fmt.Sprintf("%s: perpetual diff on `%s`", name, b.attribute)
	case crash:
		return pick(g.Rand, "Plugin crashed", "Provider panics on "+name)
	case refusedValue:
		return fmt.Sprintf("`%s` of %s rejects %s", b.attribute, name, b.literal)
	case timedOut:
		return name + " times out"
	default:
		return fmt.Sprintf("%s: wrong %s", name, g.phrase(b.topic, 3))
	}
}

func (g *generator) bugBody(b *bug) string {
	release := g.release(int(g.ExpFloat64() * 3))
	if g.chance(0.5) && g.release(4) <= b.release {
		release = b.release
	}
	output := g.output(b, release)
	if output != "" && g.chance(0.8) {
		output = "```shell\n" + output + "```"
	} else {
		output = ""
	}
	actual := g.prose(1+g.IntN(8), b.topic)
	if b.symptom == perpetualDiff {
		actual = "Every plan shows the same change again. " + actual
	}
	core := fmt.Sprintf("1.%d.%d", g.IntN(12), g.IntN(8))
	if g.chance(0.15) {
		return fmt.Sprintf("%s\n\nTerraform v%s with %s provider v%s, using %s.\n\n%s\n\n%s",
			actual, core, g.provider, release, b.resource.name, g.configuration(b), output)
	}
	return preamble +
		field("Terraform Version", core) +
		field(camel(g.provider)+" Provider Version", release) +
		field("Affected Resource(s)", b.resource.name) +
		field("Terraform Configuration Files", g.configuration(b)) +
		field("Debug Output/Panic Output", output) +
		field("Expected Behaviour", g.prose(1+g.IntN(3), b.topic)) +
		field("Actual Behaviour", actual) +
		field("Steps to Reproduce", pick(g.Rand, "", "1. `terraform apply`", g.prose(2, nil))) +
		field("References", "")
}

// configuration has the resource at fault, after some that only support it.
func (g *generator) configuration(b *bug) string {
	var out strings.Builder
	block := func(r *resource, extra ...string) {
		fmt.Fprintf(&out, "resource %q %q {\n", r.name, g.word())
		written := map[string]bool{}
		for _, attribute := range append(extra, r.attributes[:6+g.IntN(7)]...) {
			if !written[attribute] {
				written[attribute] = true
				fmt.Fprintf(&out, "  %-24s = %s\n", attribute, pick(g.Rand, "var."+g.word(), `"`+g.word()+`"`, "true"))
			}
		}
		out.WriteString("}\n\n")
	}
	for range g.IntN(5) {
		block(g.resources[g.popularity.Uint64()])
	}
	block(b.resource, b.attribute)
	return "```hcl\n" + out.String() + "```"
}

func field(label, value string) string {
	if value == "" {
		value = "_No response_"
	}
	return "### " + label + "\n\n" + value + "\n\n"
}
