package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/terminal"
)

// exportProgress names each list, and on a terminal draws a bar for it. Progress
// that cannot be shown is no reason to stop, so errors are dropped.
type exportProgress struct {
	stderr io.Writer
	list   ingest.List
	bar    *progressbar.ProgressBar
}

func (p *exportProgress) Read(list ingest.List, done, total int) {
	if list != p.list {
		p.end()
		fmt.Fprintf(p.stderr, "Reading %s\n", list)
		// To the library, -1 is an unknown total.
		p.list, p.bar = list, terminal.NewProgress(p.stderr, "", cmp.Or(total, -1))
	}
	if total > 0 {
		// Stay below the total, which is only an estimate: a bar that reaches it stops
		// updating.
		done = min(done, total-1)
	}
	_ = p.bar.Set(done)
}

func (p *exportProgress) Waiting(wait time.Duration, cause error) {
	p.say(fmt.Sprintf("%v; waiting %v", cause, wait.Round(time.Second)))
}

func (p *exportProgress) Skipped(list ingest.List) {
	p.say(fmt.Sprintf("Some %s are left out, which GitHub would not list", list))
}

func (p *exportProgress) say(message string) {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	fmt.Fprintln(p.stderr, message)
}

func (p *exportProgress) end() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
