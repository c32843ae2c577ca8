package similar

import (
	"regexp"
	"strconv"

	"github.com/tftriage/tftriage/triage"
)

// StatedFix returns the pull request and the release that maintainers or release bots last
// said fixed an issue. Either can be unknown. closed reports that the issue was
// closed as done or as a duplicate, and not as stale or unplanned.
func StatedFix(repo string, issue triage.Issue) (pull int, release string, closed bool) {
	if issue.Closure == nil {
		return 0, "", false
	}
	t := &thread{outcome: outcomeOf(issue), fixes: readFixNotes(repo, issue.Comments)}
	pull, release = t.fixAt(never)
	return pull, release, t.outcome == triage.Closed
}

var causePull = regexp.MustCompile(`\b(?:introduced|caused|broken|regressed|regression) (?:by|in|from|with) (?:pr |pull request )?#(\d{1,9})\b`)

// StatedCauses returns the pull requests that a comment or a commit's message blames, without a hedge.
func StatedCauses(text string) []int {
	if !mentionsAny(text, "#") {
		return nil
	}
	var pulls []int
	for _, sentence := range sentences(text) {
		// The verb "introduced" is itself a hedge in a sentence about a fix.
		if match := causePull.FindStringSubmatch(sentence); match != nil && !hedge.MatchString(causePull.ReplaceAllString(sentence, "")) {
			pull, _ := strconv.Atoi(match[1])
			pulls = append(pulls, pull)
		}
	}
	return pulls
}
