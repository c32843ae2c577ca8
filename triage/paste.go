package triage

import (
	"cmp"

	"github.com/tftriage/tftriage/internal/rule"
)

// explainPaste adds the findings that need no provider's source.
func (r *Report) explainPaste() {
	tool, command := cmp.Or(r.Versions.Tool, "Terraform"), r.command()
	add := func(f Finding) {
		f.Links = []Link{}
		r.Findings = append([]Finding{f}, r.Findings...)
	}
	if r.Facts.RewrittenByShell() {
		add(Finding{
			Rule: rule.ShellRewroteID, Claim: "Git Bash rewrote the ID", Effect: Answers,
			Detail: "into a Windows path, because it starts with a slash: run the command with `MSYS_NO_PATHCONV=1` set, or in PowerShell",
		})
	}
	if first, second, found := r.Facts.ConflictingConstraints(); found {
		add(Finding{
			Rule: rule.ConstraintsConflict, Claim: "No version can be both `" + first + "` and `" + second + "`:",
			Detail: "`" + command + " providers` shows which module asks for each",
		})
	}
	if !r.Facts.OfModule && r.Facts.OnlyBackendFailed() {
		add(Finding{
			Rule: rule.BackendFailed, Claim: "The error comes from the state's backend,", Effect: Answers,
			Detail: "which is part of " + tool + " itself. This provider's code and version play no part in it",
		})
	}
}

// command is the name of the reporter's program.
func (r *Report) command() string {
	if r.Versions.Tool == "OpenTofu" {
		return "tofu"
	}
	return "terraform"
}
