package triage

import "time"

// Issue is an issue with all that is known of it, at any time. Whoever reads it
// "as of" a moment compares that moment with the times in here.
type Issue struct {
	Number    int
	Title     string
	Body      string
	Author    User
	CreatedAt time.Time
	// Labels are those that people or other bots set, never our own.
	Labels []string
	// Comments are oldest first, without our own.
	Comments []Comment
	// Closure is nil for an open issue.
	Closure *Closure
	// DuplicateMark is nil unless a maintainer marked this issue as a duplicate.
	DuplicateMark *DuplicateMark
	Verdicts      Verdicts
	// Type is the name of GitHub's issue type, such as "Bug", or empty.
	Type string
	// Reopened marks an open issue that was closed before.
	Reopened bool
}

// replies returns what the reporter had added in comments by a moment.
func (i Issue) replies(at time.Time) []string {
	var replies []string
	for _, comment := range i.Comments {
		// Deleted accounts share one login, so it does not show who wrote what.
		byReporter := comment.Author.Login == i.Author.Login && i.Author.Login != "" && i.Author.Login != "ghost"
		if byReporter && !comment.CreatedAt.After(at) {
			replies = append(replies, comment.Body)
		}
	}
	return replies
}

// User is the author of an issue or a comment.
type User struct {
	Login string
	Bot   bool
	// Maintainer comes from the person's role where that is known, and otherwise from
	// GitHub's author association. It weighs evidence and authorises nothing.
	Maintainer bool
}

// Comment is one comment on an issue.
type Comment struct {
	ID        int64
	Author    User
	Body      string
	CreatedAt time.Time
	// Upvotes counts approving reactions, and Downvotes disapproving ones.
	Upvotes, Downvotes int
	// Edited reports that Body is not the text that was first posted.
	Edited bool
	// Hidden reports that the comment was minimized on GitHub, as spam or for another reason.
	Hidden bool
}

// Closure says when and why an issue was closed.
type Closure struct {
	At time.Time
	// Reason is GitHub's: "completed", "not_planned", "duplicate" or empty.
	Reason string
	ByBot  bool
}

// DuplicateMark names the issue that another repeats.
type DuplicateMark struct {
	Of int
	At time.Time
}

// Verdicts are what maintainers decided by command. They outrank the analysis.
type Verdicts struct {
	Class          string
	DuplicateOf    int
	NotDuplicateOf []int
	// FixedBy is a pull request's number.
	FixedBy int
	// Workaround is an endorsed comment whose text has not changed since.
	Workaround *ThreadWorkaround
	// Withdrawn is set once a maintainer calls the bot's claims wrong.
	Withdrawn bool
}
