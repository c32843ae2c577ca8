package history

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/source"
)

// candidate is a commit, with all that ties it to an issue.
type candidate struct {
	position int
	// suspect is the closest one whose code it changed, and effect that change.
	// Both are nil if it changed none.
	suspect *suspect
	effect  *effect
	// others counts the further suspects whose code it changed.
	others int
	// named reports that its words name a suspect's type.
	named bool
	// isFix and isFeature are what its words and the changelog call it.
	isFix, isFeature bool

	// attribute is the one that it matches best, in these ways.
	attribute            string
	saysAttribute        bool
	schemaChanges        []schema.Change
	usesAttribute        bool
	saysAnotherAttribute bool
	// acceptsValue reports that it allows the value which the reporter was refused.
	acceptsValue bool

	crash crashTouch
	// code is an error code that it adds or names. quotesError reports that it
	// changed the line that prints the error, or that its words repeat the error.
	code        string
	quotesError bool
	// symptoms are those that its words name, and shared those that the issue has too.
	symptoms, shared symptoms
	// words counts the title's telling words that it repeats.
	words int
	// undoesRegression reports that both speak of a regression in the reporter's release.
	undoesRegression bool

	score float64
}

// examine gathers a commit's ties to an issue.
func (q *Query) examine(c *clues, position int) *candidate {
	k := &candidate{position: position, crash: q.touchOf(c.crash, position)}
	for i := range c.suspects {
		s := &c.suspects[i]
		if !slices.ContainsFunc(s.scope.parts, func(p *part) bool { return p.lineage.at(position).position == position }) {
			continue
		}
		switch e := q.effectOf(s.scope, position); {
		case e.lines.Size()+len(e.moved) == 0:
		case k.effect == nil || k.effect.closeness == shared && e.closeness > shared:
			k.suspect, k.effect = s, e
		case e.closeness > shared:
			k.others++
		}
	}
	said := q.readWords(c, k)
	k.matchAttribute(c, said)
	k.saysAnotherAttribute = slices.ContainsFunc(q.wordingOf(said).names, c.isOtherAttribute)
	k.acceptsValue = k.attribute != "" && accepts(c.rejected, said, k.effect)
	k.matchError(c, said+"\n"+strings.ToLower(q.Commits[position].Body))
	return k
}

// readWords weighs a commit's title and changelog lines, and returns them in lower case.
func (q *Query) readWords(c *clues, k *candidate) string {
	commit := &q.Commits[k.position]
	namesSuspect := func(text string) bool {
		return slices.ContainsFunc(c.suspects, func(s suspect) bool {
			return hasName(text, s.scope.typ) || strings.Contains(s.scope.name(), "_") && hasName(text, s.scope.name())
		})
	}
	// A pull request can have a line for each of many resources. Only ours count then.
	notes := q.notes(k.position)
	if ours := slices.DeleteFunc(slices.Clone(notes), func(n record.Note) bool { return !namesSuspect(strings.ToLower(n.Text)) }); len(ours) > 0 {
		notes = ours
	}
	said := strings.ToLower(commit.Title)
	k.isFix = len(notes) == 0 && q.wordingOf(said).fix
	for _, n := range notes {
		said += "\n" + strings.ToLower(n.Text)
		k.isFix = k.isFix || n.Fix
	}
	words := q.wordingOf(said)
	k.isFeature = !k.isFix && words.feature
	k.isFix = k.isFix || !k.isFeature && (words.fix || len(commit.Closes) > 0)
	k.named = namesSuspect(said)
	k.symptoms = words.symptoms
	if k.isFix && len(commit.Body) < 400 {
		k.shared = q.wordingOf(strings.ToLower(commit.Body)).symptoms
	}
	k.shared = (k.shared | k.symptoms) & c.symptoms
	if c.regression && c.earliest != nil && strings.Contains(said, "regression") {
		k.undoesRegression = strings.Contains(said, strings.TrimSuffix(c.earliest.Version, ".0")) ||
			commit.Time.After(c.earliest.Time) && commit.Time.Before(c.earliest.Time.AddDate(0, 0, 21))
	}
	for _, word := range c.words {
		if slices.Contains(words.stems, word) {
			k.words++
		}
	}
	return said
}

func (k *candidate) matchAttribute(c *clues, said string) {
	best := 0
	for _, attribute := range c.attributes {
		name := attr.Leaf(attribute)
		says := hasName(said, "`"+name+"`") || strings.Contains(said, "."+name+"`") ||
			strings.Contains(name, "_") && (hasName(said, name) || hasName(said, strings.ReplaceAll(name, "_", " ")))
		var changes []schema.Change
		uses := false
		if k.effect != nil {
			for _, change := range k.effect.schema {
				if strings.HasSuffix("."+change.Path, "."+attribute) {
					changes = append(changes, change)
				}
			}
			uses = k.effect.uses(attribute)
		}
		if strength := 2*count(says) + 2*count(len(changes) > 0) + count(uses); strength > best {
			best, k.attribute, k.saysAttribute, k.schemaChanges, k.usesAttribute = strength, attribute, says, changes, uses
		}
	}
}

// isOtherAttribute reports an identifier that is neither a type nor an attribute of the issue's.
func (c *clues) isOtherAttribute(name string) bool {
	isType := slices.ContainsFunc(c.suspects, func(s suspect) bool {
		prefix, _, _ := strings.Cut(s.scope.typ, "_")
		return strings.HasPrefix(name, prefix+"_") || strings.Contains(name, s.scope.name()) || strings.Contains(s.scope.typ, name)
	})
	return !isType && !slices.ContainsFunc(c.attributes, func(attribute string) bool { return schema.Within(attribute, name) })
}

var (
	errorFormat = regexp.MustCompile(`(?:Errorf|errors\.New|AddError)\((?:\w+, )?"((?:[^"\\]|\\.)+)"`)
	formatVerb  = regexp.MustCompile(`%[-+#\d.\[\]]*[a-zA-Z]|\\.`)
)

// minQuote is the length from which a shared piece of text is no accident.
const minQuote = 30

func (k *candidate) matchError(c *clues, said string) {
	var changed source.Difference
	if k.effect != nil {
		changed = k.effect.lines
	}
	for _, code := range c.codes {
		if strings.Contains(said, strings.ToLower(code)) ||
			slices.ContainsFunc(changed.Added, func(line string) bool { return strings.Contains(line, code) }) {
			k.code = code
		}
	}
	if c.errors == "" {
		return
	}
	for _, line := range changed.Lines() {
		if format := errorFormat.FindStringSubmatch(line); format != nil {
			for _, piece := range formatVerb.Split(strings.ToLower(format[1]), -1) {
				k.quotesError = k.quotesError || len(piece) >= minQuote && strings.Contains(c.errors, piece)
			}
		}
	}
	words := strings.Fields(said)
	for i := 0; i+6 <= len(words) && !k.quotesError; i++ {
		quote := strings.Join(words[i:i+6], " ")
		k.quotesError = len(quote) >= minQuote && strings.Contains(c.errors, quote) && !boilerplate.MatchString(quote)
	}
}

// boilerplate is what Terraform and the cloud SDKs print around any error.
var boilerplate = regexp.MustCompile(`provider|produced|terraform|unexpected|status|original error|request|plugin|root (?:object|resource)|present`)

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
