package history

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Limits on what one issue can make us read.
const (
	maxSuspects   = 6
	maxAttributes = 6
	maxErrorText  = 4000
)

// clues is what an issue offers for a search of history.
type clues struct {
	facts evidence.Facts
	isBug bool
	// suspects are the subjects whose code could be at fault, the likeliest first.
	suspects   []suspect
	attributes []string
	crash      *crash
	symptoms   symptoms
	// words are the title's telling words, and codes the remote API's error codes.
	words, codes []string
	// errors is the text of the diagnostics, in lower case.
	errors string
	// rejected is the value that a list of allowed values lacked, in bare letters and digits.
	rejected string

	opened time.Time
	// reported is the newest release that has the bug, earliest the oldest, and
	// good the last without it. Each is nil if the issue does not say.
	reported, earliest, good *record.Release
	// ahead reports a version that is newer than any the clone knows.
	ahead bool
	// newestThen is the newest release when the issue was opened.
	newestThen *record.Release
	// regression reports that the issue says that something used to work.
	regression bool
}

type suspect struct {
	scope *scope
	// blamed is false for a resource that is only in the pasted configuration.
	blamed bool
}

var (
	snakeName       = regexp.MustCompile(`\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+\b`)
	saysDataSource  = regexp.MustCompile(`(?i)\bdata[ _-]?source(?:\b|_)|\bdata[. ]+[\x60"]?[a-z0-9]+_`)
	regressionWords = regexp.MustCompile(`(?i)\bregress|\bbreaking change|\bused to (?:work|be)|\b(?:stopped|quit) working|\bno longer works`)
	blamedVersion   = regexp.MustCompile(`(?i)(?:\b(?:after|since|when|following) (?:\w+ ){0,2}(?:upgrad|updat|bump|mov|go)\w* (?:\S+ ){0,4}(?:to|from) (?:\S+ ){0,3}|` +
		`\b(?:since|as of|starting (?:with|in|from)|introduced in|broke\w* (?:in|by|with)|first seen (?:in|with)) (?:\S+ ){0,2})v?(\d+\.\d+(?:\.\d+)?)`)
)

func (q *Query) gatherClues(reading triage.Reading, upstream bool) *clues {
	facts := reading.Facts
	c := &clues{facts: facts, isBug: facts.Kind == evidence.Bug || len(reading.Classes) > 0, opened: reading.Issue.CreatedAt}
	if c.opened.IsZero() || c.opened.After(q.at) {
		c.opened = q.at
	}
	c.newestThen = q.asOf(c.opened).latestRelease()
	q.readVersions(c, upstream)
	q.findSuspects(c)
	c.attributes = attributesOf(facts)
	c.symptoms = symptomsOf(reading)
	c.words = tellingWords(facts.Title, facts.Resources)
	var errors strings.Builder
	for _, d := range facts.Diagnostics {
		c.codes = append(c.codes, d.Codes...)
		errors.WriteString(d.Summary + " " + d.Detail + "\n")
	}
	c.codes = slices.DeleteFunc(c.codes[:min(len(c.codes), 10)], func(code string) bool { return !tellingCode(code) })
	c.errors = strings.ToLower(clip(errors.String(), maxErrorText))
	c.rejected = rejectedValue(strings.ToLower(clip(facts.Title+"\n"+errors.String(), 4*maxErrorText)))
	c.crash = q.findCrash(c)
	return c
}

func (q *Query) readVersions(c *clues, upstream bool) {
	versions := c.facts.Versions
	if !q.isProvider() {
		versions.Provider = versions.Module // a module's own clone, with its own releases
	} else if c.facts.Provider != "" && !q.mayHave(subject{typ: strings.TrimSuffix(c.facts.Provider, "-beta")}) {
		return // the versions are another provider's
	}
	c.good = q.release(versions.LastGood)
	for _, name := range versions.Provider {
		// A pre-release may have anything that its release has.
		name, _, _ = strings.Cut(name, "-")
		r := q.release(name)
		if v, ok := record.ParseVersion(name); ok && q.latestRelease() != nil {
			c.ahead = c.ahead || q.latestRelease().Before(&record.Release{Number: [3]int(v.Segments())})
		}
		if r == nil || r == c.good && len(versions.Provider) > 1 {
			continue
		}
		if c.reported == nil || c.reported.Before(r) {
			c.reported = r
		}
		if c.earliest == nil || r.Before(c.earliest) {
			c.earliest = r
		}
	}
	// In a module's issue, the last good version can be the module's.
	if c.good != nil && (c.earliest == nil || !c.good.Before(c.earliest) || upstream && c.good.Number[0] != c.earliest.Number[0]) {
		c.good = nil
	}
	if c.earliest != nil && !upstream {
		inTitle := strings.Contains(c.facts.Title, strings.TrimSuffix(c.earliest.Version, ".0")) && len(c.facts.Panics) == 0
		text := c.facts.Title + "\n" + c.facts.Prose
		// People upgrade their clusters and databases too, whose versions are no release of ours.
		c.regression = inTitle || regressionWords.MatchString(text) ||
			slices.ContainsFunc(blamedVersion.FindAllStringSubmatch(text, 5), func(match []string) bool { return q.release(match[1]) != nil })
	}
	c.regression = c.regression || c.good != nil
}

// lacks reports that the reporter cannot have a commit: their release does not
// hold it or, if they name none, no release did when they wrote. A clone without
// releases cannot tell.
func (v view) lacks(c *clues, position int) bool {
	if c.ahead || len(v.Releases) == 0 {
		return false
	}
	if c.reported != nil {
		return !v.holds(c.reported, position)
	}
	return c.newestThen == nil || !v.holds(c.newestThen, position)
}

func (q *Query) findSuspects(c *clues) {
	var tried []subject
	add := func(s subject, blamed bool) {
		if slices.Contains(tried, s) || len(tried) >= 2*maxSuspects || len(c.suspects) >= maxSuspects || !q.mayHave(s) && !blamed {
			return
		}
		tried = append(tried, s)
		found := q.scopeAt(s, q.tip)
		if found == nil && blamed {
			found = q.scopeAt(subject{typ: s.typ, data: !s.data}, q.tip)
		}
		if found != nil && !slices.ContainsFunc(c.suspects, func(known suspect) bool { return known.scope.subject == found.subject }) {
			c.suspects = append(c.suspects, suspect{found, blamed})
		}
	}
	for _, typ := range c.facts.Resources[:min(len(c.facts.Resources), 3)] {
		add(subjectOf(typ, c.facts), true)
	}
	if c.earliest == nil {
		return // only the search for a cause looks further
	}
	for _, typ := range snakeName.FindAllString(c.facts.Title, -1) {
		add(subjectOf(typ, c.facts), false)
	}
	for _, block := range c.facts.Config {
		if block.Type != "" && c.regression {
			add(subject{typ: block.Type, data: block.Mode == "data"}, false)
		}
	}
}

// subjectOf decides whether an issue means the resource or the data source of a type.
func subjectOf(typ string, facts evidence.Facts) subject {
	for _, d := range facts.Diagnostics {
		if d.Resource == typ && d.Address != "" {
			return subject{typ, strings.Contains("."+d.Address, ".data."+typ)}
		}
		if d.Resource == typ && strings.Contains(strings.ToLower(d.Summary), "invalid data source") {
			return subject{typ, true}
		}
	}
	modes := map[string]bool{}
	for _, block := range facts.Config {
		modes[block.Mode] = modes[block.Mode] || block.Type == typ
	}
	return subject{typ, saysDataSource.MatchString(facts.Title) || modes["data"] && !modes["resource"]}
}
