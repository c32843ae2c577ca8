package evidence

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Run describes the run in which something failed. What the text does not tell is zero.
type Run struct {
	// Step is "create", "read", "update", "delete", "import", "upgrade" or "configure",
	// or "plan" for a run that is only known to have applied nothing.
	Step string
	// Address is that of the resource at fault, and Upstream that of the only resource
	// which the failing argument refers to. Both have [KEY] for each instance key.
	Address, Upstream string
	// Stacks reports Terraform Stacks, which has no state commands and no flags.
	Stacks bool
	// InBackend reports a failure of the state's backend, before any provider ran.
	InBackend bool
	// InForeignModule reports a resource in a module that the reporter cannot edit.
	InForeignModule bool
}

// Run gathers what the whole issue says about one failure. For a plan, a panic or
// prose, pass a Diagnostic that has only the place, as far as it is known.
func (f Facts) Run(d Diagnostic) Run {
	text := lower(f.Title + "\n" + f.Prose + "\n" + f.Output)
	run := Run{Address: cmp.Or(d.KeyedAddress, d.Address)}
	if run.Address == "" {
		run.Address = f.onlyAddress(d.Resource)
	}
	run.Step = f.failedStep(d, text)
	run.Upstream = f.upstream(d, run.Address)
	run.Stacks = containsAny(text, "terraform stacks", ".tfstack.", ".tfcomponent.", ".tfdeploy.")
	run.InBackend = d.Address == "" && f.inBackend(d, text)
	run.InForeignModule = f.inForeignModule(d.Resource, run.Address, text)
	return run
}

// inBackend also looks at the first error, since the backend's own answer is printed below it as another.
func (f Facts) inBackend(d Diagnostic, text string) bool {
	ofBackend := func(d Diagnostic) bool {
		summary := lower(head(d.Summary, 60))
		// Terraform 0.11 lists the providers' errors under "Error refreshing state: 1 error(s) occurred".
		return containsAny(summary, backendFailures...) || strings.Contains(summary, "refreshing state") && !strings.Contains(text, "occurred")
	}
	return ofBackend(d) || d.Summary != "" && len(f.Diagnostics) > 0 && ofBackend(f.Diagnostics[0]) ||
		containsAny(text, "initializing the backend") && !containsAny(text, "initializing provider", "successfully")
}

var backendFailures = []string{
	"loading state", "load state", "existing workspaces", "state lock", "locking state", "inspecting states",
	"save state", "saving state", "upload state", "persist state", "the backend", "s3 backend", "backend initialization", "backend config",
}

// backendSummary matches the whole start of an error that Terraform prints for its backend.
var backendSummary = regexp.MustCompile(`(?i)^(?:error |failed to )?(?:acquiring the state lock|releasing the state lock|locking state|` +
	`(?:loading|load) state|get existing workspaces|inspecting states in|persist state to backend)\b`)

// OnlyBackendFailed reports that every error is certainly the state backend's. Run.InBackend
// also takes likely ones, since it only withholds advice.
func (f Facts) OnlyBackendFailed() bool {
	for i, d := range f.Diagnostics {
		// Outside a frame, the detail of a lock's error is read as another error.
		if !backendSummary.MatchString(head(d.Summary, 60)) && (i == 0 || !strings.HasPrefix(d.Summary, "Error message:")) {
			return false
		}
	}
	return len(f.Diagnostics) > 0 && len(f.Changes)+len(f.Panics) == 0
}

// Address gives a resource block's address, with [KEY] if it has instances. It is empty
// for any other block, and for a name that is not safe to repeat.
func (b Block) Address() string {
	addr, rest, ok := parseAddress(b.Type + "." + b.Name)
	if b.Mode != "resource" || !ok || rest != "" || addr.text == "" {
		return ""
	}
	if slices.ContainsFunc(b.Arguments, func(a Argument) bool { return a.Path == "count" || a.Path == "for_each" }) {
		return addr.text + keyStandIn
	}
	return addr.text
}

// onlyAddress finds the address of a type that the output has once. The configuration
// counts only if no module is in sight, since a block does not show the path to it.
func (f Facts) onlyAddress(resource string) string {
	if resource == "" {
		return ""
	}
	var found names
	for line := range strings.Lines(f.Output) {
		if len(found) > 1 || !containsAny(line, resource) {
			continue
		}
		if addr, _, ok := parseAddress(strings.TrimLeft(line, " #")); ok && addr.resource == resource {
			found.add(cmp.Or(addr.keyed, addr.text))
		}
	}
	if len(found) == 0 && !f.showsModule() {
		for _, block := range f.Config {
			if block.Type == resource && len(found) < 2 {
				found.add(cmp.Or(block.Address(), "unknown"))
			}
		}
	}
	if len(found) != 1 || found[0] == "unknown" {
		return ""
	}
	return found[0]
}

func (f Facts) showsModule() bool {
	return f.OfModule || slices.ContainsFunc(f.Config, func(b Block) bool { return b.Mode == "module" }) ||
		containsAny(f.Output+f.Prose+f.Title, "module.", "modules/")
}

func (f Facts) inForeignModule(resource, address, text string) bool {
	path, inModule := strings.CutPrefix(address, "module.")
	if address != "" && !inModule {
		return false
	}
	for _, block := range f.Config {
		if block.Mode == "module" && inModule && block.Name == leading(path, isName) {
			if i := slices.IndexFunc(block.Arguments, func(a Argument) bool { return a.Path == "source" }); i >= 0 {
				return f.OfModule || !hasAnyPrefix(block.Arguments[i].Expression, `"./`, `"../`)
			}
		}
	}
	written := slices.ContainsFunc(f.Config, func(b Block) bool { return b.Type == resource })
	return f.OfModule && (inModule || !written) || containsAny(text, ".terraform/modules/", `.terraform\modules\`)
}

// upstream looks at the failing argument or, if that refers to no resource, at the whole block.
func (f Facts) upstream(d Diagnostic, address string) string {
	modules, _, placed := strings.Cut(address, d.Resource+".")
	if !placed {
		return ""
	}
	argument, _, _ := strings.Cut(d.Attribute, ".")
	var ofArgument, ofBlock names
	for _, block := range f.Config {
		if block.Mode != "resource" || block.Type != d.Resource {
			continue
		}
		for _, a := range block.Arguments {
			if !strings.Contains(a.Expression, ".") {
				continue
			}
			outermost, _, _ := strings.Cut(a.Path, ".")
			for _, token := range tokens(a.Expression, func(c byte) bool { return isName(c) || c == '.' }) {
				addr, _, ok := parseAddress(token)
				if !ok || addr.text == "" || !strings.HasPrefix(addr.text, addr.resource) {
					continue
				}
				if ofBlock.add(addr.text); outermost == argument {
					ofArgument.add(addr.text)
				}
			}
		}
	}
	if len(ofArgument) == 0 {
		ofArgument = ofBlock
	}
	if len(ofArgument) != 1 {
		return ""
	}
	return modules + ofArgument[0]
}

// RewrittenByShell reports an ID that began with a slash until Git Bash or MSYS2 took it
// for a path, and put its own directory in front.
func (f Facts) RewrittenByShell() bool {
	return slices.ContainsFunc(f.Diagnostics, func(d Diagnostic) bool {
		message := strings.ReplaceAll(lower(d.Summary+" "+d.Detail), "%20", " ")
		for _, root := range []string{":/program files/git/", ":/program files (x86)/git/", "/programs/git/", ":/msys64/"} {
			// The shell's own programs are there too.
			if rest := after(message, root); rest != "" && !hasAnyPrefix(rest, "bin/", "cmd/", "usr/", "mingw", "home/", "etc/", "tmp/") {
				return true
			}
		}
		return false
	})
}
