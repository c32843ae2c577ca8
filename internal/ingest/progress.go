package ingest

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// ProgressBar shows an export's progress: on a terminal as a bar for each list,
// and elsewhere as a line.
type ProgressBar struct {
	out      io.Writer
	terminal bool
	list     List
	bar      *progressbar.ProgressBar
}

// NewProgressBar returns a Progress that writes to out. Call End when the export ends.
func NewProgressBar(out io.Writer) *ProgressBar {
	file, ok := out.(*os.File)
	return &ProgressBar{out: out, terminal: ok && term.IsTerminal(int(file.Fd()))}
}

// Read implements Progress.
func (p *ProgressBar) Read(list List, done, total int) {
	if total == 0 {
		total = -1 // The library's word for unknown.
	} else {
		// At its total a bar stops for good, and ours is only an estimate.
		done = min(done, total-1)
	}
	if list != p.list {
		if p.bar != nil {
			_ = p.bar.Finish()
		}
		p.End()
		p.list = list
		if !p.terminal {
			fmt.Fprintf(p.out, "Reading %s\n", list)
		}
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.out), progressbar.OptionSetVisibility(p.terminal),
			progressbar.OptionSetDescription(fmt.Sprintf("Reading %-8s", list)), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(25), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = p.bar.Set(done) // Progress that cannot be shown is no reason to stop.
}

// Waiting implements Progress.
func (p *ProgressBar) Waiting(wait time.Duration, cause error) {
	p.say(fmt.Sprintf("%v; waiting %v", cause, wait.Round(time.Second)))
}

// Skipped implements Progress.
func (p *ProgressBar) Skipped(list List) {
	p.say(fmt.Sprintf("Some %s are left out: more changed in one second than GitHub will list", list))
}

func (p *ProgressBar) say(message string) {
	if p.bar != nil && p.terminal {
		fmt.Fprintln(p.out)
	}
	fmt.Fprintln(p.out, message)
}

// End leaves the present bar's line.
func (p *ProgressBar) End() {
	if p.bar != nil && p.terminal {
		fmt.Fprintln(p.out)
	}
	p.bar = nil
}
