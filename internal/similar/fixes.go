package similar

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/triage"
)

// fixNote is a maintainer's or a release bot's word on what fixed an issue.
type fixNote struct {
	at      moment
	pull    int
	release string
}

const fixVerb = `\b(?:fixed|resolved|addressed|closed|implemented|released|shipped)\b`

var (
	fixPull    = regexp.MustCompile(fixVerb + ` (?:by|in|via|with) (?:pr |pull request )?\[?(?:#(\d{1,9})\b|(https://\S+))`)
	fixRelease = regexp.MustCompile(fixVerb + `(?: (?:by|via|with) \S+)?,? (?:in|as of|as part of|with) \[?(?:the )?(?:provider )?(?:version |release )?v?(\d+\.\d+(?:\.\d+)?)(?:[^\w.-]|\.?$|\.\s)`)
	// hedge makes a sentence a hope, a denial, or news of something else.
	hedge = regexp.MustCompile(`\b(?:not|never|no|will|would|should|could|may|might|maybe|if|whether|once|when|until|unless|` +
		`probably|possibly|hopefully|supposed|supposedly|thought|partially|partly|similar|another|related|upstream|sdk|core|opentofu|reverted)\b|` +
		`n't\b|'ll\b|to be (?:fixed|resolved|released)`)
	ofTerraform = regexp.MustCompile(`of terraform(?:[^\w -]|$| cli| itself)`)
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
			pull, release := pullIn(repo, sentence), releaseIn(sentence)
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

func releaseIn(sentence string) string {
	match := fixRelease.FindStringSubmatch(sentence)
	if match == nil || ofTerraform.MatchString(sentence) {
		return ""
	}
	if strings.Count(match[1], ".") == 1 {
		return match[1] + ".0"
	}
	return strings.Clone(match[1])
}

// fixAt returns the last word on the fix of an issue that was closed as done. On
// an open issue such words are about an attempt that failed.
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
