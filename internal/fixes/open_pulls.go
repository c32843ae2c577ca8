package fixes

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/internal/source"
	"github.com/tftriage/tftriage/triage"
)

const (
	maxOpenPulls = 2
	// maxPatchLines bounds what is kept of one file's patch.
	maxPatchLines = 400
)

// OpenPull is an open pull request of a provider.
type OpenPull struct {
	Number   int
	OpenedAt time.Time
	Files    []OpenFile
}

// OpenFile is what an open pull request does to one file. It is stored as JSON.
type OpenFile struct {
	Path string `json:"path"`
	// Lines are those added or removed, with the attribute or function that each is in.
	Lines []string `json:"lines"`
}

// ReadPatch keeps what matters of a file's patch, as GitHub's API gives it. It
// returns false for a file that is not the provider's code.
func ReadPatch(path, patch string) (OpenFile, bool) {
	if !record.IsProviderCode(path) || strings.HasPrefix(path, "vendor/") {
		return OpenFile{}, false
	}
	file := OpenFile{Path: path}
	keep := func(line string) {
		if line = clip(source.Normalise(line), 200); line != "" && len(file.Lines) < maxPatchLines && !slices.Contains(file.Lines, line) {
			file.Lines = append(file.Lines, line)
		}
	}
	// open is the last unchanged line that began a block which has not ended.
	var function, open string
	for line := range strings.Lines(patch) {
		code := strings.TrimSpace(line[1:])
		switch {
		case strings.HasPrefix(line, "@@"):
			function, open = line[strings.LastIndex(line, "@@")+2:], ""
		case line[0] == '+' || line[0] == '-':
			keep(function)
			keep(open)
			keep(code)
		case strings.HasPrefix(code, "func "):
			function, open = code, ""
		case strings.HasSuffix(code, "{"):
			open = code
		case strings.HasPrefix(code, "}"):
			open = ""
		}
	}
	return file, len(file.Lines) > 0
}

// openPulls finds those that change the attribute in the resource's code, or the crashing function.
func (s *search) openPulls(open []OpenPull) []triage.Pull {
	open = slices.Clone(open)
	// Of several, the one that changes least is most likely about this alone.
	slices.SortFunc(open, func(a, b OpenPull) int { return cmp.Or(len(a.Files)-len(b.Files), b.Number-a.Number) })
	var pulls []triage.Pull
	for _, pull := range open {
		_, merged := s.PositionOf(pull.Number)
		if pull.OpenedAt.After(s.at) || merged || len(pull.Files) >= record.BulkSize || len(pulls) == maxOpenPulls {
			continue
		}
		if reason := s.openReason(pull); reason != "" {
			pulls = append(pulls, triage.Pull{Number: pull.Number, Relation: triage.OpenPull, Reason: reason, Rule: rule.OpenPullMatches})
		}
	}
	return pulls
}

func (s *search) openReason(pull OpenPull) string {
	for _, file := range pull.Files {
		if site := s.site; site != nil && site.crash && site.scope.HasFile(file.Path) && (site.among(file.Lines) || len(site.lines) == 0 && declares(file.Lines, site.function)) {
			return "changes `" + site.function + "`, where the panic is"
		}
		if s.subject == nil || !s.subject.HasFile(file.Path) {
			continue
		}
		for _, attribute := range s.attributes {
			if !attr.IsCommon(attr.Leaf(attribute)) && slices.ContainsFunc(file.Lines, source.MentionOf(attribute).In) {
				return "changes code that uses `" + attribute + "`"
			}
		}
	}
	return ""
}

func declares(lines []string, function string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "func ") && strings.Contains(line, " "+attr.Leaf(function)+"(")
	})
}
