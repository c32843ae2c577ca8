package evidence

import (
	"slices"
	"strings"
)

var (
	// clearPhrases say that a version lacks the bug. They hold negations, so they are looked for first.
	clearPhrases = []string{
		"not an issue", "n't an issue", "not a problem", "no issue", "no problem", "no error", "no such", "no diff", "no drift", "no force", "no replac", "no recreat", "no trouble", "without issue", "without error", "without problem", "without any",
		"not happen", "n't happen", "not occur", "n't occur", "not present", "n't present", "not affected", "n't affected", "unaffected", "not have this", "n't have this",
		"not see this", "n't see this", "not reproduc", "n't reproduc", "not the case", "n't the case", "not fail", "n't fail", "not exist in", "never happened",
		"go away", "goes away", "went away", "is gone", "disappear", "still works", "still worked", "still fine", "last good", "last known", "last working",
	}
	brokenPhrases = []string{
		"n't", " not ", "no longer", "cannot", "stopped", "fail", "broke", "break", "crash", "same ", "still ", " also ", "no luck", "no avail", "panic", "happens", "occurs",
	}
	workingPhrases = []string{
		"works", "worked", "working", " work ", " fine", " ok ", " okay", "succe", " good", "correctly", "as expected", "properly", "accepted", " i can ", " we can ",
		"downgrad", "revert", "roll back", "rolled back", "rolling back", "rollback", "back to", "pinning", "pinned", "resolve", "solves", "fixes", "fixed it",
	}
	clauseBreaks = []string{". ", ", ", "; ", "! ", "? ", " but ", " while ", " whereas ", " however", " and ", " though "}
)

// judge decides whether the reporter says that version m works.
func (r *versionReader) judge(m *mention, before, rest, link string) {
	if m.owner == nobody || m.owner == foreign {
		return
	}
	m.listed = listLinks[link]
	if slices.Contains(upgradeLinks, link) || link == "&and" && strings.Contains(lastClause(before[:max(0, strings.LastIndex(before, "and"))]), "between ") {
		// Up or down, a move is made between one that works and one that does not. "Seen in A to B" is no move.
		if previous := &r.mentions[len(r.mentions)-1]; !listsAffected(before) {
			previous.works, m.works = r.older(previous.number, m.number), r.older(m.number, previous.number)
		}
		return
	}
	lead := lastClause(before)
	if open := strings.LastIndexByte(lead, '('); open >= 0 && hasNumber(lead[:open]) {
		lead = lead[open+1:]
	}
	if hasAnySuffix(strings.TrimSuffix(strings.TrimRight(lead, " `"), " version"), "since", "before", "prior to", "after", "until", "than", "starting with", "as of", "upgrading to", "upgraded to", "upgrade to") {
		return
	}
	own, following := firstClause(rest)
	if outside, aside, found := strings.Cut(own, "("); found && hasNumber(aside) {
		own, following = outside, ""
	}
	works, said := verdict(lead + " " + own)
	m.fails = said && !works && containsAny(own, "fail", "broke", "crash", "n't work", "not work")
	if m.listed && !said {
		m.works = r.mentions[len(r.mentions)-1].works
		return
	}
	// "With 1.2.0, it works", and "I went back to 1.2.0, but it still fails".
	if next, _ := firstClause(following); !hasNumber(next) && (!said || containsAny(next, "same", "still", "help", "no luck")) && !containsAny(next, "now", "latest", "newer", "upgrad") {
		if nextWorks, nextSaid := verdict(next); nextSaid {
			works = nextWorks
		}
	}
	m.works = works
	if m.listed && works { // "1.1.0 and 1.2.0 work"
		for i := len(r.mentions) - 1; i >= 0 && !r.mentions[i].fails; i-- {
			if r.mentions[i].works = true; !r.mentions[i].listed {
				break
			}
		}
	}
}

func listsAffected(before string) bool {
	return containsAny(lastClause(before), "tried", "tested", "affect", "all versions", "every version", "reproduc")
}

// verdict reports whether a clause says that something works, and whether it says either.
func verdict(clause string) (works, said bool) {
	clause = " " + strings.TrimRight(clause, ".)") + " "
	switch {
	case containsAny(clause, "should", "expect it", "would", "will "):
		return false, false
	case containsAny(clause, "made no diff", "makes no diff", "make any diff", "changed nothing", "changes nothing", "no effect"):
		return false, true
	case containsAny(clause, clearPhrases...):
		return true, true
	case containsAny(clause, brokenPhrases...):
		return false, true
	}
	works = containsAny(clause, workingPhrases...)
	return works, works || containsAny(clause, "error", "bug")
}

func lastClause(text string) string {
	for _, mark := range clauseBreaks {
		if i := strings.LastIndex(text, mark); i >= 0 {
			text = text[i+len(mark):]
		}
	}
	return text
}

// firstClause splits text at its first break. Nothing follows the end of a sentence.
func firstClause(text string) (clause, following string) {
	clause = text
	for _, mark := range clauseBreaks {
		if i := strings.Index(clause, mark); i >= 0 {
			if clause, following = text[:i], text[i+len(mark):]; mark == ". " {
				following = ""
			}
		}
	}
	return clause, strings.TrimPrefix(following, "but ")
}

// persists reports whether a reply says that the bug is still there.
func persists(text string) bool {
	text = lower(head(text, maxKey))
	return containsAny(text, "still ", "the same", "same error", "same issue", "same problem", "same result", "persists", "no luck", "not help", "n't help", "not fix", "n't fix", "no difference") &&
		!containsAny(text, "still work", "still fine", "still on ", "still using", "still need", "not tried", "n't tried", "will try", "is fixed", "works now", "now works")
}

func markRetried(mentions []mention) {
	for i := range mentions {
		mentions[i].retried = !mentions[i].works
	}
}

// withRetried puts first the newest version that a reply found to have the bug too,
// so that no earlier release is offered as its fix.
func (r *versionReader) withRetried(of owner, numbers names) names {
	newest := numbers[0]
	for _, m := range r.mentions {
		if m.owner == of && m.retried && r.older(newest, m.number) {
			newest = m.number
		}
	}
	all := names{newest}
	all.add(numbers...)
	return all
}
