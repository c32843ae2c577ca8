package digest

import "slices"

// unanswered returns the urgent reports that wait, newest first. Of a bug
// that waits several times, the first report stands for all.
func unanswered(c collection) []*entry {
	waiting := map[int]bool{}
	for _, e := range c.entries {
		waiting[e.number] = e.waiting
	}
	return c.where(func(e *entry) bool { return e.waiting && (!waiting[e.duplicateOf] || e.duplicateOf > e.number) })
}

// shipped returns the open issues with a released fix. The latest release comes
// first, so that the top of the list changes from week to week.
func shipped(c collection) []*entry {
	entries := c.where(func(e *entry) bool { return e.open && e.fix != nil && e.fix.Release != "" })
	slices.SortStableFunc(entries, func(a, b *entry) int { return compareVersions(b.fix.Release, a.fix.Release) })
	return entries
}

// returned returns this week's reports of a bug whose fix the reporter has.
func returned(c collection) []*entry {
	return c.where(func(e *entry) bool { return e.week == 0 && e.open && e.regressionOf != nil })
}
