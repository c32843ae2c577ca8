package classifiers

import (
	"strings"
	"time"
)

// longWait is more than nearly any operation takes when all goes well.
const longWait = 30 * time.Minute

// showsLongWait reports whether the progress lines leave an operation running after longWait.
func showsLongWait(output string) bool {
	if !strings.Contains(output, " elapsed") {
		return false
	}
	waiting := map[string]bool{}
	for line := range strings.Lines(output) {
		address, progress, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if before, _, found := strings.Cut(progress, " elapsed"); found {
			elapsed, err := time.ParseDuration(before[strings.LastIndexAny(before, " [(")+1:])
			if err == nil && elapsed >= longWait {
				waiting[address] = true
			}
		} else if strings.Contains(progress, " complete after ") {
			delete(waiting, address)
		}
	}
	return len(waiting) > 0
}
