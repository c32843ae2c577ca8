package reconcile

// Kind is what an action does, and its name in the action log.
type Kind string

// The kinds of action.
const (
	PostComment Kind = "comment"
	EditComment Kind = "edit-comment"
	AddLabels   Kind = "label"
	RemoveLabel Kind = "unlabel"
	// DisownLabel takes a label out of Input.OurLabels, and writes nothing to GitHub.
	DisownLabel Kind = "disown-label"
	Close       Kind = "close"
	Reply       Kind = "reply"
	React       Kind = "react"
)

// Action is one write.
type Action struct {
	Kind Kind
	// Skipped marks a write that is not to be made, only logged.
	Skipped bool
	// Evidence says why it is made, or why it is skipped.
	Evidence string
	// Content is the text of a comment, the label or labels, or the reaction.
	Content string
	// Hidden follows the content in a comment, and is not logged.
	Hidden string
	// Labels are those of AddLabels.
	Labels []string
	// OriginalID makes a Close one as a duplicate of the issue with that ID. Otherwise the
	// issue is closed as completed.
	OriginalID int64

	// Command is the ID of the comment that asked for the write, or 0.
	Command int64
	// Limited marks a PostComment that must stay within comment.daily_limit. A caller that
	// works on several issues at once checks the count again as it posts.
	Limited bool
	// NeedsComment marks an action that is dropped if GitHub refused the plan's Comment.
	NeedsComment bool
}

func skip(kind Kind, reason string) Action {
	return Action{Kind: kind, Skipped: true, Evidence: reason}
}
