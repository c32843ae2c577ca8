package reconcile

import (
	"fmt"

	"github.com/tftriage/tftriage/internal/command"
)

// check returns why a maintainer's command cannot be applied, or nil.
func (v *validator) check(r Request) *command.Mistake {
	switch cmd := r.Command.(type) {
	case command.Mistake:
		return &cmd
	case command.Dup:
		if m := v.checkIssue(r, cmd.Of, "/triage dup #N [close]"); m != nil || !r.Cycle {
			return m
		}
		return mistake(fmt.Sprintf("/triage not-dup #%d", v.in.Issue.Number),
			"That would make a cycle: issue %d already leads back to this one. Undo that on the issue that points here, not on this one.", cmd.Of)
	case command.NotDup:
		if cmd.Of != v.Verdicts.DuplicateOf { // A verdict can be undone after its issue is deleted.
			return v.checkIssue(r, cmd.Of, "/triage not-dup #N")
		}
	case command.FixedBy:
		return checkFix(r, cmd)
	case command.Workaround:
		return v.checkWorkaround(r, cmd)
	case command.History:
		if r.Missing {
			return mistake("/triage history RESOURCE[.ATTRIBUTE]", "This issue names no resource.")
		}
	case command.Wrong:
		if v.in.Posted.CommentID == 0 && len(v.in.OurLabels) == 0 && !v.in.Shadow && !v.batch.Late {
			return mistake("/triage mute", "The bot has said nothing here, so there is nothing to withdraw. It can be kept quiet.")
		}
	case command.Digest:
		if r.LockedIssue != 0 {
			return mistake("/triage digest", "Digests go to issue %d, which is locked. Unlock or close it first.", r.LockedIssue)
		}
	}
	return nil
}

func (v *validator) checkIssue(r Request, number int, form string) *command.Mistake {
	switch {
	case number == v.in.Issue.Number:
		return mistake(form, "That is this issue's own number.")
	case r.Missing:
		return mistake(form, "This repository has no issue %d.", number)
	}
	return nil
}

func checkFix(r Request, cmd command.FixedBy) *command.Mistake {
	const form = "/triage fixed-by #PR"
	switch {
	case r.Missing:
		return mistake(form, "This repository has no pull request %d.", cmd.Pull)
	case r.Closed && !r.Merged:
		return mistake(form, "Pull request %d was closed without being merged.", cmd.Pull)
	case cmd.Close && !r.Merged:
		return mistake(form, "Pull request %d is not merged yet, so it is too early to close this issue.", cmd.Pull)
	}
	return nil
}

func (v *validator) checkWorkaround(r Request, cmd command.Workaround) *command.Mistake {
	const form = "/triage workaround COMMENT_URL"
	switch {
	case r.Missing, r.Endorsed.Issue != cmd.Issue:
		return mistake(form, "That comment is not in this repository.")
	case r.Endorsed.Author.Self:
		return mistake(form, "That comment is the bot's own.")
	case r.Endorsed.edited() && !r.Endorsed.UpdatedAt.Before(v.batch.Comment.CreatedAt):
		// GitHub's times are in whole seconds, so an edit in the command's second counts too.
		return mistake(form, "That comment was edited after your command. Read it again before you endorse it.")
	}
	return nil
}

func mistake(form, format string, args ...any) *command.Mistake {
	return &command.Mistake{Problem: fmt.Sprintf(format, args...), Form: form}
}
