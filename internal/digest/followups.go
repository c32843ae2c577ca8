package digest

import "slices"

const (
	crashClass       = "crash"
	replacementClass = "unexpected-replacement"
)

// unanswered returns the reports that can least wait for a maintainer: newest first.
func unanswered(c collection) []*entry {
	return c.where(func(e *entry) bool {
		return e.waiting && e.week < windowWeeks && (e.class == crashClass || e.class == replacementClass)
	})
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
