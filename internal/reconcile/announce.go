package reconcile

import "github.com/tftriage/tftriage/config"

// MayAnnounceFix reports whether the issue may be told that its fix is released. A maintainer
// must have recorded the fix, or the bot's comment must be there to claim it.
func (in Input) MayAnnounceFix() bool {
	if in.Issue.Closed || in.State.Muted {
		return false
	}
	claimsFixes := in.Posted.Exists() && !in.Verdicts.Withdrawn && in.Settings.Comment.Shows(config.SectionPulls)
	return in.Verdicts.FixedBy != 0 || claimsFixes && !in.ignored()
}
