package fixes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/internal/history"
	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/history/schema"
	"github.com/tftriage/tftriage/internal/redact"
)

// candidate is a commit, with the evidence that links it to an issue.
type candidate struct {
	position int
	commit   *record.Commit
	// change is its diff within scope, which is the code of the subject or else of a neighbour.
	// atSite is its diff within the failing function. Neither is nil.
	scope          *history.Scope
	change, atSite *history.Change
	// patched are the releases that lack it, but got the same change on their own branch.
	patched []*record.Release
	// text is its title and its changelog lines, in lower case.
	text string

	// isFix and isFeature report what that text calls the change.
	isFix, isFeature bool
	// inSubject reports that it changed the subject's code, and namesSubject that its text names the subject.
	inSubject, namesSubject bool
	// near reports that it came soon after the reporter's release, or in it.
	near bool
	// firstFix reports that no other bug fix changed the subject between that release and it.
	// repeatsSymptom and repeatsAttribute report that one did, for the same symptom or attribute.
	firstFix, repeatsSymptom, repeatsAttribute bool
	// suspect reports that it came between the last good release and a regression.
	suspect bool
	// isEarlierFix marks a bug fix that the reporter already has.
	isEarlierFix bool

	// attribute is the issue's attribute that it names or touches, and schema is how it changed that.
	attribute                        string
	namesAttribute, touchesAttribute bool
	schema                           []schema.Change
	// otherType, otherAttribute and otherSymptom report that its text is about something else than the issue.
	otherType, otherAttribute, otherSymptom bool
	// extraSymptom reports that it names a symptom which is nowhere in the issue, whatever else it names.
	extraSymptom bool

	// symptoms and words are those that it shares with the issue, and code an error code that it handles.
	symptoms, words []string
	code            string
	// remedy is a symptom of the issue for which it adds the usual code, such as a nil check for a crash.
	remedy string
	// keywordsInIssue counts the keywords of its text that occur in the issue. It is 0 if under half do.
	keywordsInIssue int
	// sameOperation reports that it names the step that failed, and sameRegression that it
	// names a regression in the reporter's release.
	sameOperation, sameRegression bool
	// callee is a function that it changed, and that the failing line calls.
	callee string
}

// agreements counts the ways in which a commit is about the same thing as the issue.
func (c *candidate) agreements() int {
	return count(c.namesAttribute, c.touchesAttribute, c.atSite.Size() > 0 || c.callee != "", len(c.symptoms) > 0, c.code != "", c.sameRegression) +
		min(len(c.words), 2)
}

// minRelevance is the least relevance at which a commit is listed at all.
const minRelevance = 3

// relevance ranks the candidates that no rule claims. Each signal counts one point.
func (c *candidate) relevance() int {
	return c.agreements() + count(c.isFix, c.inSubject || c.namesSubject, c.near, c.suspect, c.sharesKeywords(), !c.isFeature && !c.isMechanical()) - count(c.otherType, c.otherAttribute, c.otherSymptom)
}

// closestChange is what it did to the failing function, or else to the type.
func (c *candidate) closestChange() *history.Change {
	if c.atSite.Size() > 0 {
		return c.atSite
	}
	return c.change
}

func (c *candidate) sharesKeywords() bool { return c.keywordsInIssue > 1 }

func (c *candidate) isMechanical() bool {
	return c.commit.IsBulk() || c.change.Size() > 0 && c.change.Mechanical || c.change.Size() == 0 && c.atSite.Size() > 0 && c.atSite.Mechanical
}

// smallChange is the most lines that a commit about one thing changes in a type's code.
const smallChange = 20

func (c *candidate) isSmall() bool { return c.change.Size() > 0 && c.change.Size() <= smallChange }

// maxExamined bounds the commits compared with an issue: those nearest the reporter's release.
const maxExamined = 150

// laterCandidates lists the changes that the reporter may lack, without reverted ones, oldest first.
func (s *search) laterCandidates() []*candidate {
	if s.oldest == nil {
		return nil
	}
	from := s.newest
	if !s.stated {
		from = s.oldest
	}
	positions := slices.DeleteFunc(s.touching(lastShared(from), s.Tip(), nil), func(position int) bool {
		// The revert of a change that the reporter never had gives them nothing.
		target, isRevert := s.RevertTarget(position)
		return !s.mayLack(position) || s.Reverted(position) || isRevert && s.lacks(target)
	})
	var candidates []*candidate
	var fixed, fixedSymptom, fixedAttribute bool
	for _, position := range positions[:min(len(positions), maxExamined)] {
		c := s.examine(position, nil)
		if c.patched = s.PatchedReleases(position, c.closestChange()); slices.Contains(c.patched, s.newest) {
			continue
		}
		c.near = c.commit.Time.Sub(s.newest.Time).Abs() < soon
		c.firstFix, c.repeatsSymptom, c.repeatsAttribute = !fixed, fixedSymptom && len(c.symptoms) > 0, fixedAttribute
		if (c.isFix || c.remedy != "") && c.inSubject && !c.isMechanical() && (c.near || s.stated) {
			fixed, fixedSymptom, fixedAttribute = true, fixedSymptom || len(c.symptoms) > 0, fixedAttribute || c.attribute != ""
		}
		candidates = append(candidates, c)
	}
	return slices.DeleteFunc(candidates, s.isUnrelated)
}

// earlierCandidates lists the changes that reached the reporter since the last good release,
// newest first. If that release is unknown, it covers the reporter's minor release and the two
// before, and only changes in the reporter's own count as near.
func (s *search) earlierCandidates() []*candidate {
	if !s.stated {
		return nil
	}
	previous := s.PreviousMinor(s.oldest)
	from := cmp.Or(s.good, s.PreviousMinor(s.PreviousMinor(previous)), s.PreviousMinor(previous), previous)
	if from == nil {
		return nil
	}
	until := min(s.Tip(), slices.Max(append([]int{s.oldest.Base}, s.oldest.Picked...)))
	var candidates []*candidate
	for _, position := range slices.Backward(s.touching(lastShared(from), until, s.neighbours)) {
		// The revert of a change that came within the range only restores what worked.
		if target, isRevert := s.RevertTarget(position); isRevert && !s.Holds(from, target) {
			continue
		}
		if s.Holds(s.oldest, position) && !s.Holds(from, position) && len(candidates) < maxExamined {
			c := s.examine(position, s.neighbours)
			c.near = s.good != nil || !s.Holds(previous, position)
			c.suspect = c.near && s.regression
			c.isEarlierFix = c.isFix
			c.isFix, c.isFeature, c.otherSymptom = false, false, false // whatever it was for, it can break something
			candidates = append(candidates, c)
		}
	}
	return slices.DeleteFunc(candidates, s.isUnrelated)
}

// isUnrelated reports a commit that changed none of the code at issue, unless it is a fix
// that names the subject, or one to the provider's own settings.
func (s *search) isUnrelated(c *candidate) bool {
	return c.change.Size()+c.atSite.Size() == 0 && (!c.namesSubject || !c.isFix && c.agreements() == 0) && (s.subject != nil || !isProviderWide(c.commit))
}

// isProviderWide reports a commit that changed no resource's or data source's file.
func isProviderWide(c *record.Commit) bool {
	for _, edit := range c.Edits {
		if strings.Contains(edit.Path, "source") || strings.Contains(edit.Path, "/service") {
			return false
		}
	}
	return true
}

// touching lists, in order, the positions in a range that changed the code at issue, or
// whose words name the subject. With no subject, they may name an attribute.
func (s *search) touching(after, until int, neighbours []*history.Scope) []int {
	var positions []int
	for _, scope := range neighbours {
		positions = append(positions, scope.Touched(history.Helper, after)...)
	}
	if s.site != nil {
		positions = append(positions, s.site.scope.Touched(history.Helper, after)...)
	}
	var names []string
	if s.subject != nil {
		positions, names = append(positions, s.subject.Touched(history.Helper, after)...), []string{s.subject.Type}
	}
	for _, attribute := range s.attributes {
		if name := attr.Leaf(attribute); s.subject == nil && strings.Contains(name, "_") {
			names = append(names, name)
		}
	}
	for position := after + 1; position <= until && len(names) > 0; position++ {
		commit := &s.Commits[position]
		if len(commit.Edits) > 0 && slices.ContainsFunc(names, func(name string) bool {
			return hasName(commit.Title, name) || slices.ContainsFunc(s.Notes(position), func(n record.Note) bool { return hasName(n.Text, name) })
		}) {
			positions = append(positions, position)
		}
	}
	slices.Sort(positions)
	return slices.DeleteFunc(slices.Compact(positions), func(position int) bool { return position > until })
}

// isVagueAttribute reports an attribute that many bugs share: a common one, or a map whose
// keys, which would tell the bugs apart, were cut from the path.
func isVagueAttribute(path string) bool {
	return attr.IsCommon(attr.Leaf(path)) || redact.IsFreeForm(path)
}
