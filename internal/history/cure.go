package history

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/schema"
)

// cures reports a change to the attribute's schema that usually ends the symptom.
func (k *candidate) cures(c *clues) bool {
	return slices.ContainsFunc(k.schemaChanges, func(change schema.Change) bool { return k.curesBy(c, change) })
}

func (k *candidate) curesBy(c *clues, change schema.Change) bool {
	if !c.symptoms.curedBy(change) {
		return false
	}
	if !slices.Contains([]schema.Kind{schema.ValidationChanged, schema.LimitsChanged, schema.DefaultChanged}, change.Kind) {
		return true
	}
	// These change all the time, and in either direction, so they need a second sign.
	if c.rejected != "" {
		return k.acceptsValue
	}
	return k.aimsAtAttribute() && (k.isFix || k.words > 0 || k.shared != 0 && k.saysAttribute && !k.isFeature)
}

// aimsAtAttribute tells a change to one attribute's schema from a rework of many.
func (k *candidate) aimsAtAttribute() bool { return k.saysAttribute || len(k.effect.schema) <= 5 }

// cureIsUndone reports an attribute that is now, in the respect that cured it, as it was before.
func (q *Query) cureIsUndone(c *clues, k *candidate) bool {
	major := q.majorAt(k.position)
	before, now := q.schemaAt(k.suspect.scope, k.position-1, major), q.schemaAt(k.suspect.scope, q.tip, major)
	lasting := compareKnown(before, now)
	return !slices.ContainsFunc(k.schemaChanges, func(change schema.Change) bool {
		_, exists := now[change.Path]
		return k.curesBy(c, change) && (!exists || slices.Contains(lasting, change))
	})
}

var notOneOf = regexp.MustCompile(`(?s)(?:to be|must be) one of:? \[.*?\],?\s+got:?\s+"?([\w./-]+)`)

// rejectedValue finds the value that a list of allowed values lacked. It is for
// comparing only, and never shown.
func rejectedValue(lower string) string {
	if match := notOneOf.FindStringSubmatch(lower); match != nil {
		return bare(match[1])
	}
	return ""
}

// bare keeps letters and digits, since code spells Premium_V2 as SkuPremiumV2.
func bare(text string) string { return notWordChars.ReplaceAllString(strings.ToLower(text), "") }

// accepts reports a change that names a rejected value, adds it, or gives up its own
// list of values, whether for the API client's or for none.
func accepts(value, said string, e *effect) bool {
	if value == "" || e == nil {
		return false
	}
	added, removed := bare(strings.Join(e.lines.Added, "")), bare(strings.Join(e.lines.Removed, ""))
	gained := func(text string) bool { return strings.Count(added, text) > strings.Count(removed, text) }
	lostList := strings.Count(added, "stringinslice") < strings.Count(removed, "stringinslice")
	return strings.Contains(bare(said), value) || gained(value) || gained("possiblevalues") || lostList
}
