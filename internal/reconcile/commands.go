package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/triage"
)

// Subject is something on which two commands can disagree. Its text is stored.
type Subject string

const (
	subjectClass      Subject = "class"
	subjectDuplicate  Subject = "duplicate"
	subjectFix        Subject = "fix"
	subjectWorkaround Subject = "workaround"
	subjectWithdrawn  Subject = "withdrawn"
	subjectMuted      Subject = "muted"
	subjectAccept     Subject = "accept"
	subjectWrong      Subject = "wrong"
)

// subjectPair is whether this issue repeats one other.
func subjectPair(other int) Subject { return Subject(fmt.Sprint("pair ", other)) }

// superseded reports that a comment written after this one has decided a subject.
func (v *validator) superseded(s Subject) bool { return v.State.DecidedBy[s] > v.batch.Comment.ID }

// decide lets this comment decide a subject, and reports false if it is superseded.
func (v *validator) decide(s Subject) bool {
	if v.superseded(s) {
		return false
	}
	if v.State.DecidedBy == nil {
		v.State.DecidedBy = map[Subject]int64{}
	}
	v.State.DecidedBy[s] = v.batch.Comment.ID
	return true
}

// verdictGiven notes a change of the verdicts, and how far the comment should follow it.
func (v *validator) verdictGiven(policy CommentPolicy) {
	v.VerdictsGiven, v.Intent.Policy = true, max(v.Intent.Policy, policy)
}

// apply adds a checked command to the decision.
func (v *validator) apply(r Request) {
	switch cmd := r.Command.(type) {
	case command.Rerun:
		if v.decide(subjectWithdrawn) {
			v.Verdicts.Withdrawn = false
		}
		v.verdictGiven(Restore)
	case command.Accept:
		// "wrong" takes back suggested labels, but none that a maintainer has named.
		v.Intent.Labels = append(v.Intent.Labels, cmd.Labels...)
		if len(cmd.Labels) == 0 {
			v.decide(subjectAccept)
			v.Intent.AcceptSuggested = !v.superseded(subjectWrong)
		}
	case command.Class:
		if v.decide(subjectClass) {
			v.Verdicts.Class, v.given.Class = cmd.ID, cmd.ID
		}
		v.verdictGiven(Create)
	case command.Dup:
		v.markDuplicate(cmd, r.IssueID)
	case command.NotDup:
		v.markDistinct(cmd)
	case command.FixedBy:
		v.markFixed(cmd)
	case command.Workaround:
		if v.decide(subjectWorkaround) {
			v.given.Workaround = &triage.ThreadWorkaround{Issue: cmd.Issue, CommentID: cmd.CommentID, Date: r.Endorsed.CreatedAt}
			v.Verdicts.Workaround, v.Verdicts.WorkaroundHash = v.given.Workaround, TextHash(r.Endorsed.Body)
		}
		v.verdictGiven(Create)
	case command.Wrong:
		v.withdraw()
	case command.Mute, command.Unmute:
		if v.decide(subjectMuted) {
			_, v.State.Muted = cmd.(command.Mute)
		}
	case command.History:
		v.Intent.reply(r.History)
	case command.Digest:
		v.Digest = true
	case command.Help:
		v.Intent.reply(command.HelpText())
	}
}

func (v *validator) markDuplicate(cmd command.Dup, originalID int64) {
	v.verdictGiven(Create)
	if v.decide(subjectPair(cmd.Of)) {
		v.Verdicts.NotDuplicateOf = slices.DeleteFunc(v.Verdicts.NotDuplicateOf, func(n int) bool { return n == cmd.Of })
	}
	if !v.decide(subjectDuplicate) {
		return
	}
	if slices.Contains(v.Verdicts.NotDuplicateOf, cmd.Of) {
		v.Verdicts.DuplicateOf = 0 // This replaced any older verdict, and a newer not-dup undid it.
		return
	}
	v.Verdicts.DuplicateOf = cmd.Of
	if cmd.Close {
		v.Intent.CloseAsDuplicateOf, v.Intent.Original, v.Intent.CloseAsFixedBy = originalID, cmd.Of, 0
	}
}

func (v *validator) markDistinct(cmd command.NotDup) {
	v.verdictGiven(Update)
	if !v.decide(subjectPair(cmd.Of)) {
		return
	}
	if cmd.Of == v.Verdicts.DuplicateOf {
		v.Verdicts.DuplicateOf = 0
	}
	if !slices.Contains(v.Verdicts.NotDuplicateOf, cmd.Of) {
		v.Verdicts.NotDuplicateOf = append(v.Verdicts.NotDuplicateOf, cmd.Of)
	}
}

func (v *validator) markFixed(cmd command.FixedBy) {
	v.verdictGiven(Create)
	if !v.decide(subjectFix) {
		return
	}
	v.Verdicts.FixedBy, v.given.FixedBy = cmd.Pull, cmd.Pull
	if cmd.Close {
		v.Intent.CloseAsFixedBy, v.Intent.CloseAsDuplicateOf, v.Intent.Original = cmd.Pull, 0, 0
	}
}

// withdraw also takes back the verdicts of earlier comments, which is the way to undo a
// mistyped one before it spreads to later reports.
func (v *validator) withdraw() {
	if !v.Verdicts.Withdrawn {
		// The log keeps the text that was wrong, which the edit is about to replace.
		v.Notes = append(v.Notes, Note{Kind: "miss", Outcome: Done, Evidence: "called wrong by " + v.Intent.By, Content: v.in.Posted.Body})
	}
	if v.decide(subjectClass) {
		v.Verdicts.Class = v.given.Class
	}
	if v.decide(subjectFix) {
		v.Verdicts.FixedBy = v.given.FixedBy
	}
	if v.decide(subjectWorkaround) && v.given.Workaround == nil {
		v.Verdicts.Workaround, v.Verdicts.WorkaroundHash = nil, ""
	}
	if v.decide(subjectWithdrawn) {
		v.Verdicts.Withdrawn = true
	}
	v.decide(subjectWrong)
	v.Intent.RemoveLabels = !v.superseded(subjectAccept)
	v.verdictGiven(Update)
	if v.in.Posted.Exists() {
		v.verdictGiven(Restore) // The claims must go even if a person has edited around them.
	}
}

// summary names a command for the log.
func summary(cmd command.Command) string {
	closing := map[bool]string{true: " close"}
	switch cmd := cmd.(type) {
	case command.Accept:
		return strings.TrimSpace("accept " + strings.Join(cmd.Labels, ", "))
	case command.Class:
		return "class " + cmd.ID
	case command.Dup:
		return fmt.Sprintf("dup #%d%s", cmd.Of, closing[cmd.Close])
	case command.NotDup:
		return fmt.Sprintf("not-dup #%d", cmd.Of)
	case command.FixedBy:
		return fmt.Sprintf("fixed-by #%d%s", cmd.Pull, closing[cmd.Close])
	case command.Workaround:
		return fmt.Sprintf("workaround in comment %d", cmd.CommentID)
	case command.History:
		return "history"
	case command.Wrong:
		return "wrong"
	case command.Mute:
		return "mute"
	case command.Unmute:
		return "unmute"
	case command.Digest:
		return "digest"
	case command.Help:
		return "help"
	}
	return "/triage"
}
