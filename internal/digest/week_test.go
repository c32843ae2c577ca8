package digest_test

import (
	"testing"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/digest"
)

func TestWeeksFollowTheWallClockWithoutGaps(t *testing.T) {
	for _, schedule := range []config.DigestSettings{
		{Day: "monday", Hour: 9, Timezone: "UTC"},
		{Day: "friday", Hour: 17, Timezone: "America/New_York"},
		{Day: "monday", Hour: 0, Timezone: "Pacific/Auckland"},
		// This hour is skipped in March, and comes twice in October.
		{Day: "sunday", Hour: 2, Timezone: "Europe/Berlin"},
	} {
		clock := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
		previous, weeks := digest.LastWeek(schedule, clock), 0
		for range 364 * 24 * 2 {
			clock = clock.Add(30 * time.Minute)
			week := digest.LastWeek(schedule, clock)
			if week.End.Equal(previous.End) {
				continue
			}
			skippedHour := schedule.Hour == 2 && week.End.Month() == time.March && week.End.Day() == 29
			onTime := week.End.Weekday() == schedule.Weekday() && (week.End.Hour() == schedule.Hour || skippedHour)
			if !onTime || !week.End.Equal(clock) || !week.Start.Equal(previous.End) {
				t.Fatalf("%+v: at %v came %v, after %v", schedule, clock, week, previous)
			}
			previous, weeks = week, weeks+1
		}
		if weeks != 52 {
			t.Errorf("%+v: %d weeks in a year", schedule, weeks)
		}
	}
}
