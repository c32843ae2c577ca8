// Package sparkline draws a small chart as text.
package sparkline

import "slices"

// Of draws counts as a row of bars. Only zero gets the lowest bar.
func Of(counts []int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	peak := max(slices.Max(counts), 1)
	var line []rune
	for _, n := range counts {
		line = append(line, bars[(n*(len(bars)-1)+peak-1)/peak])
	}
	return string(line)
}
