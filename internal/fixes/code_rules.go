package fixes

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/source"
	"github.com/tftriage/tftriage/triage/evidence"
)

func (s *search) guardsCrash(c *candidate) string {
	if s.site == nil || !s.site.crash || len(c.atSite.After) == 0 || c.isMechanical() || c.isFeature && len(c.symptoms) == 0 {
		return ""
	}
	switch value := s.site.guarded(c.atSite); {
	case value != "" && (len(value) > 2 || c.isFix): // a short name can be another variable's
		return "adds a check of the value that panicked, in `" + s.site.function + "`"
	case s.site.removesHazard(c.atSite):
		return "rewrote the line that panics, in `" + s.site.function + "`"
	case len(s.site.lines) == 0 && len(c.symptoms) > 0 && c.isFix && s.isTimely(c):
		return "is a fix for a crash in `" + s.site.function + "`, where the panic is"
	}
	return ""
}

// addsKey is for code that sets or reads an attribute which the schema lacks.
func (s *search) addsKey(c *candidate) string {
	if !c.inSubject {
		return ""
	}
	for _, key := range s.missingKeys() {
		if !c.change.Touches(key) {
			continue
		}
		changes := s.AttributeChanges(c.scope, c.position, key)
		if i := slices.IndexFunc(changes, func(change schema.Change) bool {
			return change.Kind == schema.Added && s.isKey(change.Path, key)
		}); i >= 0 {
			return schema.Describe(changes[i:i+1]) + ", which the failing code uses, to the schema"
		}
	}
	return ""
}

// isKey reports the attribute that a key means. Blocks repeat each other's keys, so a line
// of code means the one whose block is named just above it. An error has the whole path.
func (s *search) isKey(path, key string) bool {
	if s.site == nil || !s.site.crash {
		// An error that was cut names only the block, and the issue must have the rest.
		return path == key || strings.HasPrefix(path, key+".") && s.mentions(path)
	}
	parent, nested := strings.CutSuffix(path, "."+key)
	return path == key || nested && slices.ContainsFunc(s.site.above, source.MentionOf(parent).In)
}

// missingKeys are the attributes that could not be set, or that the line which panicked reads.
func (s *search) missingKeys() []string {
	var keys []string
	for _, d := range s.facts.Diagnostics {
		if d.Problem == evidence.InvalidAddress && d.Attribute != "" && len(keys) < maxAttributes {
			keys = append(keys, d.Attribute)
		}
	}
	if s.site != nil && s.site.crash && len(s.site.lines) > 0 {
		for i, piece := range strings.Split(s.site.lines[0], `"`) {
			if i%2 == 1 && strings.Contains(s.site.lines[0], `"`+piece+`"].(`) {
				keys = append(keys, piece)
			}
		}
	}
	return keys
}
