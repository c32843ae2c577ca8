package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tftriage/tftriage/internal/jsonline"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/terminal"
)

// writeLog prints actions for a terminal, with what they wrote if content is set.
func writeLog(w io.Writer, actions []store.Action, content bool) error {
	out := bufio.NewWriter(w)
	for _, action := range actions {
		subject := action.Repo
		if action.Number != 0 {
			subject += fmt.Sprintf("#%d", action.Number)
		}
		writeLines(out, "", fmt.Sprintf("%s  %-8s  %s  %s  (%s)",
			action.At.Format(time.RFC3339), action.Outcome, action.Kind, subject, action.Trigger))
		writeLines(out, "    ", action.Evidence)
		// Labels and reactions say little without their content, and it is short.
		if content || !strings.Contains(action.Content, "\n") {
			writeLines(out, "    | ", action.Content)
		}
	}
	return out.Flush()
}

// writeLines escapes control characters, since people choose names such as labels.
func writeLines(out io.Writer, prefix, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintln(out, prefix+terminal.Safe(strings.TrimRight(line, "\r\n")))
	}
}

// writeLogJSON prints one action a line.
func writeLogJSON(w io.Writer, actions []store.Action) error {
	for _, action := range actions {
		if err := jsonline.Write(w, action); err != nil {
			return err
		}
	}
	return nil
}
