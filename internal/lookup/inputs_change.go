package lookup

import (
	"maps"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/record"
)

// inputChange is what one release did to the inputs of a directory, as seen from a current release.
type inputChange struct {
	boundary           boundary
	current            *record.Release
	before, after, now map[string]input
	notices            []inputNotice
}

func (c inputCall) changeAt(b boundary, current *record.Release) inputChange {
	return inputChange{
		boundary: b, current: current, notices: c.inputNotices(b, current),
		before: c.inputs(b.before.Commit, c.dir), after: c.inputs(b.after.Commit, c.dir), now: c.inputs(current.Commit, c.dir),
	}
}

// resolve returns a name if the current release has such an input, or else nothing.
func (c inputChange) resolve(name string) string {
	if _, exists := c.now[name]; exists {
		return name
	}
	return ""
}

// successorOf reads the upgrade guide and the old description. Failing that, it takes the one
// input that came with the removal and has the same description or the same words.
func (c inputChange) successorOf(removed string) successor {
	old := c.before[removed]
	s := successor{links: moduleLink("variable in "+c.boundary.before.Version, c.boundary.before, old.Position)}
	var texts []string
	if notice, found := c.noticeOn(removed); found {
		texts, s.links, s.announced = []string{notice.Text}, moduleLink("upgrade guide", c.current, notice.Position), true
	}
	if strings.Contains(strings.ToLower(old.description), "deprecated") {
		texts = append(texts, old.description)
	}
	for _, text := range texts {
		if s.names, s.conjunction = namesAfterCue(text, c.resolve); len(s.names) > 0 {
			s.renamed = len(s.names) == 1 && (saysRenamed.MatchString(text) || strings.Contains(text, "->"))
			return s
		}
	}
	similar := slices.DeleteFunc(slices.Collect(maps.Keys(c.after)), func(name string) bool {
		_, wasThere := c.before[name]
		return wasThere || c.resolve(name) == "" || !sameWords(name, removed) && (old.description == "" || c.after[name].description != old.description)
	})
	if len(similar) == 1 {
		s.names, s.renamed = similar, true
	}
	return s
}

// predecessorOf returns the one input that was renamed to a new one, or an empty name.
func (c inputChange) predecessorOf(added string) (old string, renaming successor) {
	for name := range c.before {
		if _, kept := c.after[name]; kept {
			continue
		}
		if s := c.successorOf(name); s.renamed && s.names[0] == added {
			if old != "" {
				return "", successor{}
			}
			old, renaming = name, s
		}
	}
	return old, renaming
}
