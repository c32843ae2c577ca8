package issuefile

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// timestamp is a time as GitHub writes it, or as a database or a data frame writes it back.
type timestamp struct{ time.Time }

// timeLayouts are tried once the T is in place. A time without a zone is UTC, as all of GitHub's are.
var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05 UTC",
	"2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05 Z0700", "2006-01-02T15:04:05Z07",
}

func (t *timestamp) UnmarshalJSON(data []byte) error {
	var text string
	if err := json.Unmarshal(data, &text); err != nil || text == "" {
		return err
	}
	iso := strings.ToUpper(strings.TrimSpace(text))
	if n := len(time.DateOnly); len(iso) > n && iso[n] == ' ' {
		iso = iso[:n] + "T" + iso[n+1:]
	}
	for _, layout := range timeLayouts {
		if parsed, err := time.Parse(layout, iso); err == nil {
			t.Time = parsed.UTC()
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a time such as 2026-03-02T09:00:00Z", text)
}
