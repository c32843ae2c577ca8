package rule

// Rules that rest on the pasted error alone.
var (
	ShellRewroteID      = define("shell-rewrote-id", "The ID in the error starts with Git Bash's own directory, so the shell rewrote it.")
	ConstraintsConflict = define("constraints-conflict", "Two of the version constraints that init printed exclude each other.")
	BackendFailed       = define("backend-failed", "The error is the state backend's, which is no part of a provider.")
)
