package reconcile

// MayAnnounceFix reports whether the issue may be told that its fix is released. A maintainer
// must have recorded the fix, or the bot's comment must still stand.
func (in Input) MayAnnounceFix() bool {
	if in.Issue.Closed || in.State.Muted {
		return false
	}
	return in.Verdicts.FixedBy != 0 || in.Posted.Exists() && !in.Verdicts.Withdrawn && !in.ignored()
}
