package reconcile

import (
	"slices"

	"github.com/tftriage/tftriage/config"
)

// Eligibility says whether the bot may act on an issue without being asked. It is
// settled when the bot first sees the issue, so going live comments on no earlier issue.
type Eligibility string

// The eligibilities of an issue. Their texts are stored.
const (
	Unsettled Eligibility = ""
	// Invited issues were opened while the bot was live, or triaged on request.
	Invited Eligibility = "invited"
	// Rehearsed issues were opened while the bot only logged its writes.
	Rehearsed Eligibility = "rehearsed"
	// PassedOver issues wait for a command.
	PassedOver Eligibility = "passed over"
)

// CommentPolicy is how far the bot may go with its triage comment. Each includes those before.
type CommentPolicy int

// The comment policies. Their numbers are stored.
const (
	Leave CommentPolicy = iota
	// Update edits a comment that exists.
	Update
	// Create posts one, if there never was one.
	Create
	// Restore overwrites a person's edit or deletion.
	Restore
)

// Eligibility returns the issue's eligibility, which the caller keeps in State.
func (in Input) Eligibility() Eligibility {
	isNew := in.State.SeenOpening || in.Issue.CreatedAt.After(in.InstalledAt)
	switch {
	case in.State.Eligibility != Unsettled:
		return in.State.Eligibility
	case !isNew:
		return Unsettled // Its "opened" event may only be late.
	case in.Issue.Author.Bot, in.Settings.Mode == config.CommandsOnly:
		return PassedOver
	case in.Shadow:
		return Rehearsed
	}
	return Invited
}

// Due is false when nothing has come but commands that were not accepted. A stranger's
// command must not even refresh the comment.
func (in Input) Due() bool {
	return in.State.Changed || in.anyIntent(func(i Intent) bool { return i.Applied })
}

// unaskedPolicy is how far the bot goes when nobody has given a command.
func (in Input) unaskedPolicy() CommentPolicy {
	eligibility := in.Eligibility()
	eligible := eligibility == Invited || eligibility == Rehearsed && in.Shadow
	switch {
	case in.State.Muted, in.staysDeleted():
		return Leave
	case !eligible, in.Issue.Closed, in.Settings.Mode == config.CommandsOnly, in.ignored():
		return Update // A comment that exists is still kept up to date.
	}
	return Create
}

// askedPolicy is the furthest that the open commands ask for.
func (in Input) askedPolicy() CommentPolicy {
	policy := Leave
	for _, cmd := range in.Commands {
		policy = max(policy, cmd.Intent.Policy)
	}
	return policy
}

func (in Input) staysDeleted() bool { return in.Posted.Deleted() && in.askedPolicy() < Restore }

// triages is false for the bot's own issue, which holds the digests.
func (in Input) triages() bool { return in.Due() && !in.Issue.Author.Self }

// wantsComment reports that the triage comment may be posted or edited.
func (in Input) wantsComment() bool {
	policy := max(in.unaskedPolicy(), in.askedPolicy())
	return !in.staysDeleted() && (policy >= Create || policy == Update && in.Posted.Exists())
}

func (in Input) needsReport() bool {
	return in.triages() && (in.wantsComment() || in.anyIntent(func(i Intent) bool { return i.AcceptSuggested }))
}

// MayWarn reports that only a deletion keeps the triage comment away. A caller that cannot
// tell whose comment was deleted may then still warn of a credential.
func (in Input) MayWarn() bool {
	deleted := in.staysDeleted()
	in.Posted = Post{}
	return deleted && in.triages() && in.unaskedPolicy() == Create
}

// WhyNoReport says why Analyze asks for no report, or returns "" if it asks for one.
func (in Input) WhyNoReport() string {
	switch {
	case in.needsReport():
		return ""
	case in.Issue.Author.Self:
		return "it is the bot's own issue"
	case !in.Due():
		return "nothing has changed"
	case in.State.Muted:
		return "it is muted"
	case in.staysDeleted():
		return "the bot cannot update a comment that it may have posted before"
	case in.Issue.Closed:
		return "it is closed"
	case in.ignored():
		return "the settings ignore it"
	case in.Settings.Mode == config.CommandsOnly:
		return "the mode is commands-only"
	case in.Issue.Author.Bot:
		return "a bot opened it"
	}
	return "it was transferred, or is not known to have been opened while the bot was live"
}

func (in Input) ignored() bool {
	return in.Settings.Ignore.Matches(in.Issue.Author.Login, in.Issue.Labels)
}

func (in Input) byReporter(c Comment) bool { return c.Author.Login == in.Issue.Author.Login }

func (in Input) anyIntent(holds func(Intent) bool) bool {
	return slices.ContainsFunc(in.Commands, func(cmd Command) bool { return holds(cmd.Intent) })
}
