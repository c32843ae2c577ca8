package evidence

import "strings"

// The summaries of the errors in which Terraform holds a provider to its plan.
const (
	finalPlanSummary     = "Provider produced inconsistent final plan"
	resultSummary        = "Provider produced inconsistent result after apply"
	invalidPlanSummary   = "Provider produced invalid plan"
	invalidResultSummary = "Provider returned invalid result object after apply"
	invalidObjectSummary = "Provider produced invalid object"
)

const identitySummary = "Unexpected Identity Change"

// summaries are those of Terraform and its plugin framework that always have a detail.
var summaries = []string{
	finalPlanSummary, resultSummary, invalidPlanSummary, invalidResultSummary, invalidObjectSummary,
	"Value Conversion Error", "Plugin did not respond", "Request cancelled",
	"Unsupported argument", "Unsupported block type", "Unsupported attribute", "Invalid resource type", "Invalid data source",
	"Missing required argument", "Invalid for_each argument", "Invalid count argument", "Invalid index", "Conflicting configuration arguments",
	"Failed to query available provider packages", "Failed to resolve provider packages", "Failed to install provider",
	"Inconsistent dependency lock file", "Incompatible provider version", "Resource instance managed by newer provider version",
	"Unable to Read Previously Saved State for UpgradeResourceState", "Unable to Upgrade Resource State",
	"Cannot import non-existent remote object", "Invalid Attribute Value Match", "Invalid Attribute Combination",
	identitySummary,
}

// knownSummary returns the summary that text starts with, or "".
func knownSummary(text string) string {
	for _, summary := range summaries {
		if rest, found := strings.CutPrefix(text, summary); found && (rest == "" || !isWord(rest[0])) {
			return summary
		}
	}
	return ""
}

func isConsistencyError(summary string) bool {
	return hasAnyPrefix(summary, finalPlanSummary, resultSummary, invalidPlanSummary, invalidResultSummary, invalidObjectSummary)
}

// implications give the summary of a detail that was pasted without one.
var implications = []struct{ phrase, summary string }{
	{"When expanding the plan for", finalPlanSummary},
	{"produced an invalid new value for", finalPlanSummary},
	{"changed the planned action from", finalPlanSummary},
	{"When applying changes to", resultSummary},
	{"produced an unexpected new value", resultSummary},
	{"planned an invalid value for", invalidPlanSummary},
	{"for a non-existent attribute path", invalidPlanSummary},
	{"provider still indicated an unknown value", invalidResultSummary},
	{"the target type cannot handle", "Value Conversion Error"},
	{"failed to respond to the plugin", "Plugin did not respond"},
	{"An argument named \"", "Unsupported argument"},
	{"Blocks of type \"", "Unsupported block type"},
	{"does not support resource type", "Invalid resource type"},
	{"does not support data source", "Invalid data source"},
	{"does not have a package available for your current platform", "Incompatible provider version"},
	{"Could not retrieve the list of available versions", "Failed to query available provider packages"},
	{"was created by a newer provider version", "Resource instance managed by newer provider version"},
	{"returned a different identity th", identitySummary},
	{"is required, but no definition was found", "Missing required argument"},
	{"\": required field is not set", "Missing required argument"},
	{"Inappropriate value for attribute \"", "Incorrect attribute value type"},
	{"\"for_each\" value depends on resource attributes", "Invalid for_each argument"},
	{"\"for_each\" map includes keys derived", "Invalid for_each argument"},
	{"\"count\" value depends on resource attributes", "Invalid count argument"},
}

func impliedSummary(text string) string {
	for _, implication := range implications {
		if rest := after(text, implication.phrase); rest != "" || strings.HasSuffix(text, implication.phrase) {
			if _, _, isAddress := parseAddress(rest); isAddress || !strings.HasPrefix(implication.phrase, "When applying") {
				return implication.summary
			}
		}
	}
	return ""
}

// barePath returns the path of a problem that was pasted without its sentence: ".rule: block count changed".
func barePath(text string) string {
	for _, opening := range []string{": was ", ": planned ", ": block count ", ": new element ", ": element ", ": inconsistent values for ", ": actual set element "} {
		if before, _, found := strings.Cut(text, opening); found && !insideKey(before) {
			start := strings.LastIndex(" "+strings.ReplaceAll(before, "`", " "), " .")
			if start < 0 {
				continue
			}
			if path, rest := parsePath(before[start:]); rest == "" {
				return path
			}
		}
	}
	return ""
}

// insideKey reports whether text ends between the quotes of a ["key"].
func insideKey(text string) bool {
	open := strings.LastIndex(text, `["`)
	return open >= 0 && skipKey(text[open:]+" ") == ""
}

// readEnvelope finds the address and the attribute in a consistency error.
func (d *Diagnostic) readEnvelope(words string) {
	// Nothing but a dot parts the address from the path after the later markers.
	for _, marker := range []string{"the plan for", "changes to", "invalid value for", "unknown value for", "replacement\" on", "destroy value for", "write-only attribute"} {
		if addr, rest, ok := parseAddress(after(words, marker)); ok {
			d.Address, d.KeyedAddress, d.Resource = addr.text, addr.keyed, addr.resource
			if strings.HasPrefix(rest, ".") {
				d.Attribute, _ = parsePath(rest)
			}
			break
		}
	}
	for _, marker := range []string{"new value for", "new value:", "during refresh:"} {
		if rest := strings.TrimLeft(after(words, marker), " `"); strings.HasPrefix(rest, ".") && d.Attribute == "" {
			d.Attribute, _ = parsePath(rest)
		}
	}
	if d.Attribute != "" {
		return
	}
	var path attributePath
	for rest := after(head(after(words, "attribute path"), 1024), `GetAttrStep{Name:"`); rest != ""; rest = after(rest, `GetAttrStep{Name:"`) {
		path = path.with(leading(rest, isWord))
	}
	if d.Attribute = path.text; d.Attribute == "" {
		d.Attribute = barePath(words)
	}
}

// providerIn returns the short name of the first provider that text names by its source.
func providerIn(text string) string {
	for _, marker := range []string{"registry.terraform.io/", "registry.opentofu.org/"} {
		source := leading(after(text, marker), func(c byte) bool { return isName(c) || c == '/' })
		if name := after(source, "/"); isProviderName(name) {
			return name
		}
	}
	for _, marker := range []string{`rovider "`, "provider.", "terraform-provider-"} {
		rest := after(text, marker)
		name := leading(rest, func(c byte) bool { return isName(c) && c != '_' })
		if marker[0] == 'r' && !hasAnyPrefix(rest[len(name):], `" produced`, `" planned`, `" changed`, `" returned`, `" has `, `" does`, `" {`) {
			continue // such as an identity provider, which a user named
		}
		if isProviderName(name) && name != "provider" && !hasAnyPrefix(name, "terraform-") && !hasAnyPrefix(rest[len(name):], ".", "(") {
			return name
		}
	}
	return ""
}

func isProviderName(name string) bool {
	return len(name) <= 40 && !strings.Contains(name, "/") && isSnakeCase(strings.ReplaceAll(name, "-", "_"))
}
