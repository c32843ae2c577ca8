package replay

import (
	"fmt"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/sparkline"
)

// The most bars that a class's chart has.
const (
	textBuckets = 26
	pageBuckets = 60
)

// timeline counts each class's issues in equal spans of whole weeks.
type timeline struct {
	Start time.Time
	// Weeks is the length of one span.
	Weeks int
	Rows  []timelineRow
	// Peak is the largest count, so that all rows share a scale.
	Peak int
}

type timelineRow struct {
	ranked
	Counts []int
}

func (t *Trial) timeline(classes []ranked, maxBuckets int) timeline {
	if len(classes) == 0 {
		return timeline{}
	}
	line := timeline{Start: t.outcomes[0].opened}
	weekOf := func(o outcome) int { return int(o.opened.Sub(line.Start) / (7 * 24 * time.Hour)) }
	lastWeek := weekOf(t.outcomes[len(t.outcomes)-1])
	line.Weeks = lastWeek/maxBuckets + 1
	counts := map[string][]int{}
	for _, class := range classes {
		counts[class.Name] = make([]int, lastWeek/line.Weeks+1)
		line.Rows = append(line.Rows, timelineRow{class, counts[class.Name]})
	}
	for _, o := range t.outcomes {
		if o.class != "" {
			counts[o.class][weekOf(o)/line.Weeks]++
		}
	}
	for _, row := range line.Rows {
		line.Peak = max(line.Peak, slices.Max(row.Counts))
	}
	return line
}

// From returns the date on which a span starts.
func (l timeline) From(bucket int) string {
	return l.Start.AddDate(0, 0, 7*l.Weeks*bucket).Format(time.DateOnly)
}

func (l timeline) lines() (lines []string) {
	for _, row := range l.Rows {
		lines = append(lines, fmt.Sprintf("%6d  %-24s %s", row.Count, row.Name, sparkline.Of(row.Counts)))
	}
	return lines
}
