package evidence

import (
	"path"
	"regexp"
	"strconv"
)

// Cites reports whether the reporter names or links an issue or a pull request.
func (f Facts) Cites(number int) bool {
	return f.saysNumber(`(?:#|/pull/|/issues/)`, number)
}

// CitesLine reports whether the reporter links a line of a source file.
func (f Facts) CitesLine(file string, line int) bool {
	return f.saysNumber("/"+regexp.QuoteMeta(lower(path.Base(file)))+"#l", line)
}

var goFile = regexp.MustCompile(`\w\.go\b`)

// CitesCode reports whether the reporter names or links a Go file, and so has read the code.
func (f Facts) CitesCode() bool {
	words := f.words()
	return containsAny(words, ".go") && goFile.MatchString(words)
}

func (f Facts) saysNumber(prefix string, number int) bool {
	found, err := regexp.MatchString(prefix+strconv.Itoa(number)+`\b`, f.words())
	return found && err == nil
}
