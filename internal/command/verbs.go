package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tftriage/tftriage/internal/spelling"
)

const helpForm = "/triage help"

// verb is one row of the help text, and the way to read its arguments. An error
// from parse is a sentence for the commenter, less its capital and full stop.
type verb struct {
	name, arguments, does string
	parse                 func(words []string, repo Repository) (Command, error)
}

var verbs = []verb{
	{"", "", "Triages this issue again, or for the first time", bare(Rerun{})},
	{"accept", "[LABEL ...]", "Applies the suggested labels, or those named", parseAccept},
	{"class", "ID", "Corrects the class", parseClass},
	{"dup", "#N [close]", "Records a duplicate; `close` also closes this issue", parseDup},
	{"not-dup", "#N", "Records that this is a different bug", parseNotDup},
	{"fixed-by", "#PR [close]", "Records the fix, and states its release once there is one; `close` also closes this issue", parseFixedBy},
	{"workaround", "COMMENT_URL", "Endorses a comment in this repository, until its text changes", parseWorkaround},
	{"history", "[RESOURCE[.ATTRIBUTE]]", "Shows the changes, with pull requests and releases", parseHistory},
	{"wrong", "[REASON]", "Withdraws the bot's claims and the labels that it applied", parseWrong},
	{"mute", "", "Silences the bot on this issue", bare(Mute{})},
	{"unmute", "", "Lets it speak again", bare(Unmute{})},
	{"digest", "", "Posts the digest now", bare(Digest{})},
	{"help", "", "Shows this table", bare(Help{})},
}

func (v verb) form() string {
	return strings.TrimSpace("/triage " + v.name + " " + v.arguments)
}

// HelpText is the Markdown answer to /triage help.
func HelpText() string {
	var b strings.Builder
	b.WriteString("| Command | Does |\n|---|---|\n")
	for _, v := range verbs {
		fmt.Fprintf(&b, "| `%s` | %s |\n", v.form(), v.does)
	}
	b.WriteString("\nStart a line with the command. It needs the triage role or above, " +
		"except that a reporter may run `/triage` on their own issue.\n")
	return b.String()
}

// spellings are other ways in which people write a command's name.
var spellings = map[string]string{
	"duplicate": "dup", "not-duplicate": "not-dup", "not dup": "not-dup", "not duplicate": "not-dup", "fixed by": "fixed-by",
}

// cutName separates a command's name from its arguments.
func cutName(words []string) (name string, arguments []string) {
	for length := min(len(words), 2); length > 0; length-- {
		name, arguments = strings.TrimRight(strings.ToLower(strings.Join(words[:length], " ")), ".,:!"), words[length:]
		if usual, known := spellings[name]; known {
			return usual, arguments
		}
	}
	return name, arguments
}

func parseLine(words []string, repo Repository) Command {
	name, words := cutName(words)
	var names []string
	for _, v := range verbs {
		if names = append(names, v.name); v.name != name {
			continue
		}
		command, err := v.parse(words, repo)
		if err != nil {
			return Mistake{Problem: sentence(err.Error()), Form: v.form()}
		}
		return command
	}
	mistake := Mistake{Problem: "There is no such command.", Form: helpForm}
	// A typing error keeps the start of a word; "close" is no attempt at "class".
	if nearest, ok := spelling.Nearest(name, names); ok && len(name) > 2 && strings.HasPrefix(nearest, name[:3]) {
		for _, v := range verbs {
			if v.name == nearest {
				mistake.Form = v.form()
			}
		}
	}
	return mistake
}

// parseWrong lets a reason follow, since people give one. It is for other people to read.
func parseWrong([]string, Repository) (Command, error) { return Wrong{}, nil }

func bare(command Command) func([]string, Repository) (Command, error) {
	return func(words []string, _ Repository) (Command, error) {
		if len(words) > 0 {
			return nil, errors.New("nothing may follow that command on its line")
		}
		return command, nil
	}
}

func sentence(clause string) string {
	return strings.ToUpper(clause[:1]) + clause[1:] + "."
}
