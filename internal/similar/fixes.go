package similar

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/triage"
)

// fixNote is a maintainer's or a release bot's statement of what fixed an issue.
type fixNote struct {
	at      moment
	pull    int
	release string
}

// fixVerb accepts "released" and "shipped" only if their subject is the issue or its fix,
// since bugs and breaking changes are released too.
const fixVerb = `(?:\b(?:fixed|resolved|addressed|closed)|(?:^|\b(?:this|it|fix|functionality|feature|support) (?:(?:has|was|is|been|now|already) )*)(?:implemented|released|shipped))\b`

var (
	fixPull    = regexp.MustCompile(fixVerb + ` (?:by|in|via|with) (?:pr |pull request )?\[?(?:#(\d{1,9})\b|(https://\S+))`)
	fixRelease = regexp.MustCompile(fixVerb + `(?: (?:by|via|with) \S+)?,? (?:and released )?(?:in|as of|as part of|with) \[?(?:the )?(?:provider )?(?:version |release )?v?(\d+\.\d+(?:\.\d+)?)(?:[^\w.-]|\.?$|\.\s)`)
	// hedge matches words that make a sentence uncertain, negative, or about another change.
	hedge = regexp.MustCompile(`\b(?:not|never|no|will|would|should|could|may|might|maybe|if|whether|once|when|until|unless|` +
		`probably|possibly|hopefully|supposed|supposedly|think|thought|believe|guess|assume|suspect|seems?|appears?|looks|likely|apparently|` +
		`partially|partly|but|however|again|similar|another|related|duplicate|favou?r|introduced|guide|upstream|sdk|core|opentofu|reverted)\b|` +
		`n't\b|'ll\b|to be (?:fixed|resolved|released)`)
	ofTerraform = regexp.MustCompile(`(?:of|upgrade|update) terraform(?:[^\w -]|$| cli| itself)`)
	// ofProvider catches whose release it is, as in "of the Terraform Acme provider".
	ofProvider = regexp.MustCompile(`\bof (?:the )?(?:terraform )?([\w-]+) provider`)
	// releaseNotice is what release bots write. Other bot comments are not trusted.
	releaseNotice = regexp.MustCompile(`has been (?:released|resolved) in`)
)

func readFixNotes(repo string, comments []triage.Comment) []fixNote {
	var notes []fixNote
	for _, comment := range comments {
		trusted := comment.Author.Maintainer || comment.Author.Bot
		if !trusted || !mentionsAny(comment.Body, "fixed", "resolved", "addressed", "closed", "implemented", "released", "shipped") {
			continue
		}
		note := fixNote{at: momentOf(comment.CreatedAt)}
		for _, sentence := range sentences(comment.Body) {
			if comment.Author.Bot && !releaseNotice.MatchString(sentence) {
				continue
			}
			pull, release := pullIn(repo, sentence), releaseIn(repo, sentence)
			if (pull != 0 || release != "") && !hedge.MatchString(sentence) {
				note.pull, note.release = cmp.Or(note.pull, pull), cmp.Or(note.release, release)
			}
		}
		if note.pull != 0 || note.release != "" {
			notes = append(notes, note)
		}
	}
	return notes
}

// NamesFix reports whether a comment would count as a fix note if a maintainer wrote it.
func NamesFix(repo, body string) bool {
	return len(readFixNotes(repo, []triage.Comment{{Author: triage.User{Maintainer: true}, Body: body}})) > 0
}

func pullIn(repo, sentence string) int {
	match := fixPull.FindStringSubmatch(sentence)
	if match == nil {
		return 0
	}
	if number, pull, ok := ownThread(repo, page(link.FindString(match[2]))); ok && pull {
		return number
	}
	number, _ := strconv.Atoi(match[1]) // Zero for a link to anything else.
	return number
}

func releaseIn(repo, sentence string) string {
	match := fixRelease.FindStringSubmatch(sentence)
	if match == nil || ofTerraform.MatchString(sentence) || ofAnotherProvider(repo, sentence) {
		return ""
	}
	if strings.Count(match[1], ".") == 1 {
		return match[1] + ".0"
	}
	return strings.Clone(match[1])
}

// ofAnotherProvider reports a release that is not the repository's. In a module's
// repository that is any provider's.
func ofAnotherProvider(repo, sentence string) bool {
	match := ofProvider.FindStringSubmatch(sentence)
	if match == nil {
		return false
	}
	_, own, isProvider := strings.Cut(strings.ToLower(repo), "-provider-")
	return !isProvider || !slices.Contains([]string{own, "the", "this", "terraform"}, match[1])
}

// fixAt returns the latest stated fix of an issue that was closed as done. On an open
// issue, such a statement is about an attempt that failed.
func (t *thread) fixAt(now moment) (pull int, release string) {
	if t.stateAt(now) != triage.Closed {
		return 0, ""
	}
	for _, note := range t.fixes {
		if note.at > now {
			break
		}
		if note.pull != 0 && pull != 0 && note.pull != pull {
			release = "" // That was the release of an earlier attempt.
		}
		pull, release = cmp.Or(note.pull, pull), cmp.Or(note.release, release)
	}
	return pull, release
}
