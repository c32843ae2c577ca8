package evidence

import "strings"

// progressLines are what Terraform prints after an address as it works, and the step
// that is under way afterwards.
var progressLines = []struct{ text, operation string }{
	{"Creating...", "create"}, {"Still creating...", "create"},
	{"Modifying...", "update"}, {"Still modifying...", "update"},
	{"Destroying...", "delete"}, {"Still destroying...", "delete"},
	{"Reading...", "read"}, {"Still reading...", "read"}, {"Refreshing state...", "read"},
	{"Importing from ID", "import"}, {"Preparing import...", "import"},
	{"Creation complete", ""}, {"Modifications complete", ""}, {"Destruction complete", ""}, {"Read complete", ""},
}

// Operation returns the step that the pasted output shows under way for a resource type:
// "create", "read", "update", "delete" or "import". It is empty if the output does not
// tell, or shows two steps.
func (f Facts) Operation(resource string) string {
	var failed names
	for _, d := range f.Diagnostics {
		if d.Resource == resource {
			failed.add(d.Address)
		}
	}
	concerns := func(typ, address string) bool {
		return resource != "" && typ == resource && (len(failed) == 0 || failed.has(address))
	}
	steps := map[string]string{}
	for line := range strings.Lines(f.Output) {
		if !strings.Contains(line, resource) {
			continue
		}
		if addr, rest, ok := parseAddress(line); ok && concerns(addr.resource, addr.text) {
			for _, progress := range progressLines {
				if strings.HasPrefix(rest, ": "+progress.text) && (steps[addr.text] != "import" || progress.operation != "read") {
					steps[addr.text] = progress.operation
				}
			}
		}
	}
	for _, change := range f.Changes {
		// A plan comes after the refresh, so the refresh went well.
		if step, shown := steps[change.Address]; concerns(change.Resource, change.Address) && !change.Drift && (!shown || step == "read") {
			steps[change.Address] = change.Action
		}
	}
	var found names
	for _, step := range steps {
		found.add(step)
	}
	if len(found) != 1 || found[0] == "replace" {
		return ""
	}
	return found[0]
}
