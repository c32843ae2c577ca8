package eval

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/terminal"
)

const (
	// maxListed bounds the wrong claims, and the changed cases, that the text lists.
	maxListed = 25
	width     = 100
	// tallyColumns lays out a name and a Tally.
	tallyColumns = "%-28s%7v%7v%7v%10v"
)

// WriteText prints the result for a terminal.
func (r Result) WriteText(w io.Writer) error {
	var blocks []string
	for _, lines := range [][]string{r.headLines(), r.Notes, r.ruleLines(), r.silentLines(), r.filingLines(), r.wrongLines(), r.Comparison.lines()} {
		var block strings.Builder
		for _, line := range lines {
			block.WriteString(terminal.Safe(strings.TrimRight(line, " ")) + "\n")
		}
		if len(lines) > 0 {
			blocks = append(blocks, block.String())
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func (r Result) headLines() []string {
	t := r.Truth
	head := comment.Count(t.Issues, "issue") + " of " + cmp.Or(r.Repo, "this repository")
	if t.Ignored > 0 {
		head += fmt.Sprintf(", %d of them ignored", t.Ignored)
	}
	return []string{head, fmt.Sprintf("On record: %d marked as duplicates, %d with a fix, %d with a cause, %d with labels", t.Duplicates, t.Fixed, t.Caused, t.Labelled)}
}

func (r Result) ruleLines() []string {
	if len(r.Kinds) == 0 {
		return []string{"No rule made a claim, and the repository records nothing that one could have found."}
	}
	lines := []string{fmt.Sprintf(tallyColumns+"  %-17s%s", "", "claims", "right", "wrong", "unjudged", "precision (95%)", "coverage")}
	for _, total := range r.Kinds {
		lines = append(lines, total.line(string(total.Kind)))
		for _, s := range r.Rules {
			if s.Kind == total.Kind && s.Kind != Label {
				lines = append(lines, s.line("  "+s.Rule))
			}
		}
	}
	return lines
}

func (s Score) line(name string) string {
	precision, coverage := "   -", "   -"
	if p := s.Precision; p != nil {
		precision = fmt.Sprintf("%3d%% (%d-%d)", percent(p.Value), percent(p.Low), percent(p.High))
	}
	if s.Coverage != nil {
		coverage = fmt.Sprintf("%3d%% (%d of %d)", percent(*s.Coverage), s.Covered, s.Answerable)
	}
	return fmt.Sprintf(tallyColumns+"  %-17s%s", name, s.Claims, s.Right, s.Wrong, s.Unjudged, precision, coverage)
}

// percent rounds a share, but never up to 100.
func percent(share float64) int {
	if share >= 1 {
		return 100
	}
	return min(99, int(math.Round(100*share)))
}

func (r Result) silentLines() (lines []string) {
	add := func(title string, rules []string) {
		if len(rules) > 0 {
			lines = append(lines, wrap(title, rules)...)
		}
	}
	add("Off in the settings:", r.Off)
	add("Made no claim:", r.Unused)
	return lines
}

// wrap breaks lines between names only, where a library would also break at their hyphens.
func wrap(title string, names []string) []string {
	lines := []string{title}
	for _, name := range names {
		if last := &lines[len(lines)-1]; len(*last+name) < width {
			*last += " " + name
		} else {
			lines = append(lines, "  "+name)
		}
	}
	return lines
}

func (r Result) filingLines() []string {
	lines := []string{fmt.Sprintf(tallyColumns+"%7s", "Fixes and requests by filing", "claims", "right", "wrong", "unjudged", "cases")}
	refiled := false
	for _, f := range r.Filings {
		refiled = refiled || f.Filing != Opened && f.Cases > 0
		lines = append(lines, fmt.Sprintf(tallyColumns+"%7d", "  "+f.Filing, f.Claims, f.Right, f.Wrong, f.Unjudged, f.Cases))
	}
	if !refiled {
		return nil
	}
	return lines
}

// wrongLines leaves out labels, of which many are wrong only because nobody set them.
func (r Result) wrongLines() []string {
	var items [][]string
	for _, c := range r.Cases {
		for _, claim := range c.Claims {
			if claim.Verdict == Wrong && claim.Kind != Label {
				items = append(items, []string{fmt.Sprintf("  #%d %s: %s", c.Issue, c.Filing, claim)})
			}
		}
	}
	if len(items) == 0 {
		return nil
	}
	return listed("Wrong claims", items)
}

func (c Claim) String() string {
	text := strings.TrimSpace(c.Rule+" "+c.Target) + ", " + string(c.Verdict)
	if c.Why != "" {
		text += " (" + c.Why + ")"
	}
	return text
}

func (c *Comparison) lines() []string {
	if c == nil {
		return nil
	}
	var items [][]string
	counts := map[Direction]int{}
	for _, change := range c.Changes {
		counts[change.Direction]++
		item := []string{fmt.Sprintf("  #%d %s: %s", change.Issue, change.Filing, change.Direction)}
		for _, claim := range change.Lost {
			item = append(item, "    - "+claim.String())
		}
		for _, claim := range change.Gained {
			item = append(item, "    + "+claim.String())
		}
		items = append(items, item)
	}
	title := fmt.Sprintf("Since the earlier run: %d of %s changed", len(c.Changes), comment.Count(c.Compared, "case"))
	if len(c.Changes) > 0 {
		title += fmt.Sprintf(" (%d worse, %d better, %d neutral)", counts[Worse], counts[Better], counts[Neutral])
	}
	if c.New+c.Gone > 0 {
		title += fmt.Sprintf("; not compared: %d new, %d gone", c.New, c.Gone)
	}
	return listed(title, items)
}

func listed(title string, items [][]string) []string {
	lines := []string{title}
	for _, item := range items[:min(len(items), maxListed)] {
		lines = append(lines, item...)
	}
	if more := len(items) - maxListed; more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more, which --format json lists", more))
	}
	return lines
}
