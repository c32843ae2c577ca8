package digest

import (
	"time"

	"github.com/tftriage/tftriage/config"
)

// Week is the span that a digest covers. End is the first moment after it. Their
// location gives the digest's dates.
type Week struct{ Start, End time.Time }

// WeekEnding returns the seven days before a moment.
func WeekEnding(end time.Time) Week { return Week{Start: end.AddDate(0, 0, -7), End: end} }

// WeekThrough returns the seven whole days, in a time zone, whose last has the date of lastDay.
func WeekThrough(lastDay time.Time, zone *time.Location) Week {
	return WeekEnding(time.Date(lastDay.Year(), lastDay.Month(), lastDay.Day()+1, 0, 0, 0, 0, zone))
}

// LastWeek returns the latest week of a schedule that has ended by now. Weeks
// follow the wall clock, so at a change of daylight saving time one is an hour
// longer or shorter, and none overlaps the next.
func LastWeek(schedule config.DigestSettings, now time.Time) Week {
	now = now.In(schedule.Location())
	daysAgo := int(now.Weekday()-schedule.Weekday()+7) % 7
	boundary := func(weeksAgo int) time.Time {
		return time.Date(now.Year(), now.Month(), now.Day()-daysAgo-7*weeksAgo, schedule.Hour, 0, 0, 0, now.Location())
	}
	if boundary(0).After(now) {
		return Week{Start: boundary(2), End: boundary(1)}
	}
	return Week{Start: boundary(1), End: boundary(0)}
}

func (w Week) has(moment time.Time) bool { return !moment.Before(w.Start) && moment.Before(w.End) }

// last is the week's last moment, as of which issues are triaged.
func (w Week) last() time.Time { return w.End.Add(-time.Nanosecond) }

// weeksBefore is 0 for a moment in the week, 1 for the week before, and at most windowWeeks.
func (w Week) weeksBefore(moment time.Time) int {
	weeks := 0
	for weeks < windowWeeks && moment.Before(w.Start.AddDate(0, 0, -7*weeks)) {
		weeks++
	}
	return weeks
}
