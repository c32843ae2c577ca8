package evidence

import (
	"slices"
	"strings"
)

var clauseBreaks = []string{". ", ", ", "; ", "! ", "? ", " but ", " while ", " whereas ", " however", " and ", " though "}

// readVerdict decides whether the reporter says that version m works.
func (r *versionReader) readVerdict(m *mention, before, rest, link string) {
	if m.owner == nobody || m.owner == foreign {
		return
	}
	m.listed = listLinks[link] && !strings.HasSuffix(strings.TrimRight(before, " `"), "(")
	before = strings.Replace(before, "to and including", "to", 1)
	if slices.Contains(upgradeLinks, link) || link == "&and" && strings.Contains(lastClause(before[:max(0, strings.LastIndex(before, "and"))]), "between ") {
		// Up or down, a move is made between one that works and one that does not. "Seen in A to B" is no move.
		sentence, _, _ := strings.Cut(rest, ". ")
		if previous := &r.mentions[len(r.mentions)-1]; !listsAffected(before) && !persists(sentence) {
			previous.works, m.works = r.older(previous.number, m.number), r.older(m.number, previous.number)
			previous.hinted, previous.fails = false, false // what the sentence says is of where the move led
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
	m.hinted = !said && containsAny(spaced(lead+" "+own), hintPhrases...)
	if m.listed && !said {
		m.works = r.mentions[len(r.mentions)-1].works
		return
	}
	// "With 1.2.0, it works", and "I went back to 1.2.0, but it still fails".
	if next, _ := firstClause(following); !hasNumber(next) && (!said || containsAny(next, "same", "still", "help", "no luck")) && !containsAny(next, "now", "latest", "newer", "upgrad") {
		if nextWorks, nextSaid := verdict(next); nextSaid {
			works, m.hinted = nextWorks, false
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

// persists reports whether a text says that the bug is still there.
func persists(text string) bool {
	text = sameInput.Replace(lower(head(text, maxKey)))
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
