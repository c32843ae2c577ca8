package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// MaxSettingsSize is the largest settings file, in bytes.
const MaxSettingsSize = 256 << 10

// maxProblems keeps the report on a wholly wrong file readable.
const maxProblems = 20

// Problem is one mistake in a settings file.
type Problem struct {
	// Line counts from 1, and is 0 for a problem with the whole file.
	Line    int
	Message string
}

// Problems is the error of ParseSettings, in the order of the file.
type Problems []Problem

// Error gives each problem a line.
func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = problem.Message
		if problem.Line > 0 {
			lines[i] = fmt.Sprintf("line %d: %s", problem.Line, problem.Message)
		}
	}
	return strings.Join(lines, "\n")
}

// ParseSettings reads a settings file. Keys that it lacks keep their defaults.
//
// The error is of type Problems. It comes with the defaults in shadow mode, so
// that a broken file cannot make the bot louder.
func ParseSettings(data []byte) (Settings, error) {
	settings, problems := parse(data, newChecker())
	if len(problems) == 0 {
		return settings, nil
	}
	quiet := DefaultSettings()
	quiet.Mode = Shadow
	return quiet, problems.first()
}

// CheckSettings returns the Problems of ParseSettings and those that it lets pass:
// rules in rules.off that do not exist. A release may delete a rule, and a file that
// names it must still load.
func CheckSettings(data []byte) error {
	check := newChecker()
	settings, problems := parse(data, check)
	if problems = append(problems, check.unknownRules(settings.Rules)...); len(problems) == 0 {
		return nil
	}
	return problems.first()
}

// first returns the first few problems in the file.
func (p Problems) first() Problems {
	slices.SortStableFunc(p, func(a, b Problem) int { return a.Line - b.Line })
	return p[:min(len(p), maxProblems)]
}

func parse(data []byte, check *checker) (Settings, Problems) {
	settings := DefaultSettings()
	root, problems := parseYAML(data)
	if root == nil {
		return settings, problems
	}
	clean := check.value(root, settingsSchema(), "")
	if len(check.problems) > 0 || clean == nil {
		return settings, check.problems
	}
	if err := clean.Decode(&settings); err != nil {
		return settings, Problems{yamlProblem(err)}
	}
	check.meaning(&settings)
	return settings, check.problems
}

// parseYAML returns the file's one document, or nil if it is empty or broken.
func parseYAML(data []byte) (*yaml.Node, Problems) {
	if len(data) > MaxSettingsSize {
		return nil, Problems{{Message: fmt.Sprintf("the file is larger than %d KiB", MaxSettingsSize>>10)}}
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, append(pasteSlips(data), yamlProblem(err))
		case isNull(document.Content[0]):
		case root != nil:
			return nil, Problems{{document.Line, "a second YAML document starts here; remove the ---"}}
		default:
			root = document.Content[0]
		}
	}
}

// pasteSlips points out the characters that pasting from a web page leaves, in a file that does not parse.
func pasteSlips(data []byte) Problems {
	var problems Problems
	if before, _, found := bytes.Cut(data, []byte("\u00a0")); found {
		problems = append(problems, Problem{1 + bytes.Count(before, []byte("\n")), "YAML does not take a no-break space for a space"})
	}
	if bytes.HasPrefix(data, []byte("```")) {
		problems = append(problems, Problem{1, "remove the lines of ``` around the settings"})
	}
	return problems
}

var yamlLine = regexp.MustCompile(`line (\d+): (.*)`)

// yamlProblem takes the line out of the YAML library's message.
func yamlProblem(err error) Problem {
	line, message := 0, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := yamlLine.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1])
		message = match[2]
	}
	switch {
	case strings.Contains(message, "alphabetic or numeric"), strings.Contains(message, "unknown anchor"):
		message += "; put quotes around a pattern that starts with *"
	case strings.Contains(message, "cannot start any token"):
		message += "; indent with spaces, not tabs, and put quotes around text that starts with @ or `"
	}
	return Problem{line, "not valid YAML: " + message}
}
