package reconcile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/triage"
)

// Batch is one comment with commands.
type Batch struct {
	Comment Comment
	// Fingerprint is the command.Fingerprint of the text that was first posted, or empty if
	// that text was never seen.
	Fingerprint string
	// Late reports that the mode at the time of writing is not known. It may have been shadow,
	// so the commands give their verdicts but close nothing.
	Late bool
	// Role is the name of the author's role, and MayCommand reports that it is triage or above.
	Role       string
	MayCommand bool
	// Requests are the comment's commands in order. They are read only if MayCommand.
	Requests []Request
}

// Request is a command, with what the caller found out about the thing that it names.
type Request struct {
	Command command.Command
	// Failure is why GitHub refused the look-up for good.
	Failure string
	// Missing reports that the issue, pull request, comment or resource is not there.
	Missing bool

	// IssueID and Cycle are for dup. Cycle reports that the other issue leads back to this one.
	IssueID int64
	Cycle   bool
	// Merged and Closed are for fixed-by.
	Merged, Closed bool
	// Endorsed is for workaround.
	Endorsed Comment
	// History is the answer to history, in Markdown.
	History string
	// LockedIssue is for digest: the number of the digest's issue, if that is locked.
	LockedIssue int
}

// Decision is the outcome of a batch. The caller stores all of it in one transaction.
type Decision struct {
	Intent   Intent
	State    State
	Verdicts Verdicts
	// VerdictsGiven is false if Verdicts are still the input's.
	VerdictsGiven bool
	// Digest asks for a digest.
	Digest bool
	Notes  []Note
}

// Note is an entry for the action log.
type Note struct {
	Kind, Evidence, Content string
	Outcome                 Outcome
}

// Outcome is what became of a command, in the action log's words.
type Outcome string

// The outcomes of a command.
const (
	Done    Outcome = "done"
	Skipped Outcome = "skipped"
	Failed  Outcome = "failed"
)

// validator builds a Decision, one command at a time.
type validator struct {
	Decision
	in    Input
	batch Batch
	// given holds the class, the fix and the workaround that this comment itself gave.
	given triage.Verdicts
}

// Validate decides what follows from a comment's commands. It does not change the input.
func (in Input) Validate(batch Batch) Decision {
	intent := Intent{By: batch.Comment.Author.Login, Late: batch.Late}
	v := validator{in: in, batch: batch, Decision: Decision{Intent: intent, State: in.State, Verdicts: in.Verdicts}}
	v.State.DecidedBy, v.Verdicts.NotDuplicateOf = maps.Clone(in.State.DecidedBy), slices.Clone(in.Verdicts.NotDuplicateOf)
	switch {
	case batch.Comment.Author.Bot:
	case batch.edited():
		// Anyone with write access can edit a comment, and the API does not say who did.
		v.note(Skipped, v.Intent.By+": the comment was edited before its commands ran")
		if batch.MayCommand && len(batch.Requests) > 0 {
			v.Intent.reply("That comment was edited before its commands ran, so none did. Write them in a new comment.")
		}
	case batch.MayCommand:
		for _, request := range batch.Requests {
			v.request(request)
		}
	default:
		v.withoutRole()
	}
	if v.Intent.Policy >= Create && !in.Shadow {
		v.State.Eligibility = Invited
	}
	return v.Decision
}

func (b Batch) edited() bool {
	if b.Fingerprint == "" {
		return b.Comment.edited()
	}
	return b.Fingerprint != command.Fingerprint(b.Comment.Body)
}

func (v *validator) request(r Request) {
	who, what := fmt.Sprintf("%s (%s): ", v.Intent.By, v.batch.Role), summary(r.Command)
	if r.Failure != "" {
		// Left open, the command would hold up every later one on the issue.
		v.Intent.reply("GitHub refused a request that `/triage " + what + "` needs, so it was not carried out.")
		v.note(Failed, who+what+": "+r.Failure)
		return
	}
	if mistake := v.check(r); mistake != nil {
		v.Intent.reply(mistake.Reply())
		v.note(Skipped, who+mistake.Problem)
		return
	}
	v.apply(r)
	v.Intent.Applied = true
	v.note(Done, who+what)
}

// withoutRole lets the reporter run triage again, and nobody else cause any write.
func (v *validator) withoutRole() {
	reruns := slices.ContainsFunc(command.Parse(v.batch.Comment.Body, command.Repository{}), func(cmd command.Command) bool {
		_, ok := cmd.(command.Rerun)
		return ok
	})
	switch {
	case !reruns || !v.in.byReporter(v.batch.Comment):
		v.note(Skipped, v.Intent.By+" lacks the triage role")
	case v.State.Muted || v.in.ignored():
		v.note(Skipped, v.Intent.By+" (reporter): the issue is muted or ignored")
	default:
		v.Intent.Applied, v.Intent.ByReporter, v.Intent.Policy = true, true, Create
		v.note(Done, v.Intent.By+" (reporter): /triage")
	}
}

func (v *validator) note(outcome Outcome, evidence string) {
	v.Notes = append(v.Notes, Note{Kind: "command", Outcome: outcome, Evidence: evidence})
}
