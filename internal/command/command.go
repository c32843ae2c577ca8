// Package command reads the /triage commands in a comment.
//
// It finds the lines that count (lines.go), and turns each into a typed Command
// or into a Mistake that carries the right form. One table of verbs drives the
// parsing, the corrections and the help text. Who may command, and what follows
// from a command, is for the caller to decide.
package command

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// Command is one of the types below.
type Command interface{ isCommand() }

type (
	// Rerun is a bare /triage.
	Rerun struct{}
	// Accept applies labels, spelled as the repository spells them. With none it
	// applies those that were suggested.
	Accept struct{ Labels []string }
	// Class corrects the class to one that exists.
	Class struct{ ID string }
	// Dup records that the issue repeats another.
	Dup struct {
		Of    int
		Close bool
	}
	// NotDup records that the issue does not repeat another.
	NotDup struct{ Of int }
	// FixedBy records the pull request that fixes the issue.
	FixedBy struct {
		Pull  int
		Close bool
	}
	// Workaround endorses a comment. The caller checks that it is on that issue.
	Workaround struct {
		Issue     int
		CommentID int64
	}
	// History asks for changes. Both fields are identifiers, and either can be empty.
	History struct{ Resource, Attribute string }
	// Wrong withdraws the bot's claims.
	Wrong struct{}
	// Mute silences the bot on the issue.
	Mute struct{}
	// Unmute undoes Mute.
	Unmute struct{}
	// Digest asks for a digest now.
	Digest struct{}
	// Help asks for HelpText.
	Help struct{}
	// Mistake is a command that could not be read. It repeats nothing of the comment.
	Mistake struct {
		// Problem is a sentence of Markdown.
		Problem string
		// Form is the right form, such as "/triage dup #N [close]".
		Form string
	}
)

func (Rerun) isCommand()      {}
func (Accept) isCommand()     {}
func (Class) isCommand()      {}
func (Dup) isCommand()        {}
func (NotDup) isCommand()     {}
func (FixedBy) isCommand()    {}
func (Workaround) isCommand() {}
func (History) isCommand()    {}
func (Wrong) isCommand()      {}
func (Mute) isCommand()       {}
func (Unmute) isCommand()     {}
func (Digest) isCommand()     {}
func (Help) isCommand()       {}
func (Mistake) isCommand()    {}

// Reply is one line of Markdown for whoever made the mistake.
func (m Mistake) Reply() string {
	return m.Problem + " Use `" + m.Form + "`."
}

// Repository holds the names that a command's arguments may refer to.
type Repository struct {
	// URL is the repository's web address: https://github.com/OWNER/NAME.
	URL     string
	Labels  []string
	Classes []string
}

// maxCommands bounds the work that one comment can ask for.
const maxCommands = 20

// Present reports whether a comment holds a command, right or wrong. It lets a
// caller skip most comments before loading anything.
func Present(comment string) bool {
	return len(commandLines(comment)) > 0
}

// Fingerprint changes when a comment's commands do, and not with the text around them.
func Fingerprint(comment string) string {
	hash := sha256.New()
	for _, line := range commandLines(comment) {
		fmt.Fprintln(hash, strings.Fields(line))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// Parse returns a comment's commands in order.
func Parse(comment string, repo Repository) []Command {
	lines := commandLines(comment)
	if len(lines) > maxCommands {
		return []Command{Mistake{Problem: "A comment can hold 20 commands at most.", Form: helpForm}}
	}
	var commands []Command
	for _, line := range lines {
		commands = append(commands, parseLine(strings.Fields(line), repo))
	}
	return commands
}
