package issuegen

import (
	"fmt"
	"strings"
)

const providerBug = "\n\nThis is a bug in the provider, which should be reported in the provider's own issue tracker."

// output is what Terraform prints for a bug, with one reporter's names in it.
func (g *generator) output(b *bug, release string) string {
	name := g.word()
	address := b.resource.name + "." + name
	source := "registry.terraform.io/" + g.provider + "/" + g.provider
	location := fmt.Sprintf("  with %s,\n  on main.tf line %d, in resource %q %q:", address, 1+g.IntN(200), b.resource.name, name)
	object := fmt.Sprintf("%s (%s-%04d)", camel(b.resource.short), name, g.IntN(10000))
	switch b.symptom {
	case inconsistentResult:
		return box("Provider produced inconsistent result after apply", fmt.Sprintf(
			"When applying changes to %s, provider \"provider[\\\"%s\\\"]\" produced an unexpected new value: .%s: %s.",
			address, source, b.attribute, g.wasButNow(b.change))+providerBug)
	case inconsistentPlan:
		return box("Provider produced inconsistent final plan", fmt.Sprintf(
			"When expanding the plan for %s to include new values learned so far during apply, provider %q produced an invalid new value for .%s: %s.",
			address, source, b.attribute, g.wasButNow(b.change))+providerBug)
	case perpetualDiff:
		return g.plan(b, name)
	case crash:
		return box("Plugin did not respond", location+"\n\nThe plugin encountered an error, and failed to respond to the "+
			"plugin.(*GRPCProvider).ReadResource call. The plugin logs may contain more details.") + g.stackTrace(b, release)
	case apiError:
		return box(fmt.Sprintf("creating %s: unexpected status 400 with error: Code=%q Message=%q RequestId=%q",
			object, b.code, b.message, fmt.Sprintf("%016x", g.Uint64())), location)
	case refusedValue:
		return box(fmt.Sprintf(`expected %s to be one of ["basic" "standard" "premium"], got %s`, b.attribute, b.literal), location)
	case denied:
		return box("reading "+object+": StatusCode: 403, AccessDenied: the caller is not authorized to perform this operation", location)
	case timedOut:
		return box("waiting for creation of "+object+": context deadline exceeded", location)
	default:
		return ""
	}
}

func (g *generator) wasButNow(c change) string {
	value := g.word()
	switch c {
	case letterCase:
		return fmt.Sprintf("was cty.StringVal(%q), but now cty.StringVal(%q)", value, strings.ToUpper(value))
	case emptyToNull:
		return "was cty.ListValEmpty(cty.String), but now null"
	case nullToValue:
		return fmt.Sprintf("was null, but now cty.StringVal(%q)", value)
	default:
		return fmt.Sprintf("was cty.StringVal(%q), but now cty.StringVal(%q)", value, value+"-"+g.word())
	}
}

func (g *generator) plan(b *bug, name string) string {
	value := g.word()
	line := [changes]string{
		letterCase:  fmt.Sprintf("~ %s = %q -> %q", b.attribute, strings.ToUpper(value), value),
		emptyToNull: fmt.Sprintf("- %s = [] -> null", b.attribute),
		nullToValue: fmt.Sprintf("- %s = %q -> null", b.attribute, value),
		otherValue:  fmt.Sprintf("~ %s = %q -> %q", b.attribute, value, value+"-"+g.word()),
	}[b.change]
	return fmt.Sprintf(`Terraform will perform the following actions:

  # %[1]s.%[2]s will be updated in-place
  ~ resource %[1]q %[2]q {
        id = "%08[3]x"
      %[4]s
        # (9 unchanged attributes hidden)
    }

Plan: 0 to add, 1 to change, 0 to destroy.
`, b.resource.name, name, g.Uint32(), line)
}

func (g *generator) stackTrace(b *bug, release string) string {
	line := b.line
	if release != b.release && g.chance(0.5) {
		line += 1 + g.IntN(20) // The file has changed since.
	}
	module := fmt.Sprintf("github.com/%[1]s/terraform-provider-%[1]s/internal/services/%s", g.provider, b.resource.service)
	return fmt.Sprintf(`
Stack trace from the terraform-provider-%[1]s_v%[2]s plugin:

panic: runtime error: invalid memory address or nil pointer dereference
[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x%[3]x]

goroutine %[4]d [running]:
%[5]s.%[6]s(0xc000%[3]x)
	%[5]s/%[7]s_resource.go:%[8]d +0x5d
github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.(*Resource).read(0xc000%[3]x)
	github.com/hashicorp/terraform-plugin-sdk/v2@v2.33.0/helper/schema/resource.go:783 +0x11a

Error: The terraform-provider-%[1]s_v%[2]s plugin crashed!
`, g.provider, release, g.IntN(1<<24), g.IntN(900), module, b.function, b.resource.short, line)
}

// box frames an error and wraps its detail, as Terraform does.
func box(summary, detail string) string {
	const width = 76
	var out strings.Builder
	out.WriteString("╷\n│ Error: " + summary + "\n│ \n")
	for line := range strings.SplitSeq(detail, "\n") {
		for len(line) > width && line[0] != ' ' {
			end := strings.LastIndex(line[:width], " ")
			if end < 0 {
				break
			}
			out.WriteString("│ " + line[:end] + "\n")
			line = line[end+1:]
		}
		out.WriteString("│ " + line + "\n")
	}
	return out.String() + "╵\n"
}
