package rule

// ShellRewroteID rests on the pasted error alone.
var ShellRewroteID = define("shell-rewrote-id", "The ID in the error starts with Git Bash's own directory, so the shell rewrote it.")
