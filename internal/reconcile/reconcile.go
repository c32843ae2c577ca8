// Package reconcile decides what the bot does on one issue. It does no I/O and reads no
// clock: the caller loads an Input, and carries out the actions that come back.
//
// One pass over an issue has these steps.
//
//  1. Eligibility settles whether the issue may ever get a comment unasked (policy.go).
//  2. Validate turns each new comment with commands into verdicts and an Intent
//     (validate.go, commands.go). The caller stores both together, so a command runs once.
//  3. Analyze asks for a report, if one is needed (analyze.go).
//  4. Plan gives the writes: the comment (plan.go), labels (labels.go, waiting.go), and
//     what the intents ask for (intent.go). Each is safe to repeat.
//  5. Answer gives each command its reply or its reaction.
package reconcile

import (
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/triage"
)

// Input is all that is known of one issue.
type Input struct {
	Issue Issue
	// Comments are oldest first.
	Comments []Comment
	// Posted is the bot's triage comment.
	Posted Post
	// OurLabels are those that the bot has applied to the issue, or tried to.
	OurLabels []string
	// Details is nil until a Plan asks for it, since most passes can do without its requests.
	Details *Details

	State    State
	Verdicts Verdicts
	// Commands are the validated ones that are not yet finished, oldest first.
	Commands []Command

	Settings config.Settings
	// Shadow reports that writes will only be logged, because of the mode or the operator.
	Shadow      bool
	InstalledAt time.Time
	// RecentPosts counts the triage comments on other issues within LimitWindow.
	RecentPosts int
}

// LimitWindow is the span of comment.daily_limit.
const LimitWindow = 24 * time.Hour

// Issue is an issue as GitHub shows it now.
type Issue struct {
	Number    int
	Author    Author
	CreatedAt time.Time
	Closed    bool
	Labels    []string
}

// Author is who wrote an issue or a comment.
type Author struct {
	triage.User
	// Self is the bot.
	Self bool
}

// Comment is a comment as GitHub shows it now.
type Comment struct {
	ID int64
	// Issue is the number of the issue that has it.
	Issue                int
	Author               Author
	Body                 string
	CreatedAt, UpdatedAt time.Time
}

func (c Comment) edited() bool { return c.UpdatedAt.After(c.CreatedAt) }

// Post is a named comment of the bot's.
type Post struct {
	// CommentID is 0 if there never was one. It outlives the comment.
	CommentID int64
	// Body is empty if the thread does not have the comment.
	Body string
	// TriedAt is the time of the last request to create it.
	TriedAt time.Time
}

// Exists reports that the thread has the comment.
func (p Post) Exists() bool { return p.Body != "" }

// Deleted reports that a person removed the comment.
func (p Post) Deleted() bool { return !p.Exists() && p.CommentID != 0 }

// Edited reports that a person changed the comment's text.
func (p Post) Edited() bool {
	_, intact := ReadMarker(p.Body)
	return p.Exists() && !intact
}

// Details are needed only to change labels or to close.
type Details struct {
	// Events are the issue's, oldest first.
	Events []Event
	// Labels are the repository's, fresh from GitHub, which creates a label that does not exist.
	Labels []string
}

// Event is a change of a label, or a reopening.
type Event struct {
	ID int64
	At time.Time
	// Label is empty for a reopening.
	Label   string
	Removed bool
	BySelf  bool
}

// Verdicts are all that maintainers decided about the issue.
type Verdicts struct {
	triage.Verdicts
	// WorkaroundHash is the TextHash that the endorsed comment had.
	WorkaroundHash string
}

// State is what is remembered of an issue from one pass to the next.
type State struct {
	// SeenOpening reports that the issue's "opened" event was received.
	SeenOpening bool
	// Changed reports that more than commands have come since the last pass.
	Changed     bool
	Eligibility Eligibility
	Muted       bool
	// EditedAt is when the reporter was last heard to have edited the issue.
	EditedAt time.Time
	// DecidedBy holds, for each subject, the ID of the newest comment that decided it. IDs
	// rise in the order of writing, so a command that arrives late cannot undo a newer one.
	DecidedBy map[Subject]int64
}
