package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/tftriage/tftriage/internal/comment"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/issuefile"
)

// readInput reads the file at path, or stdin for "-", and names it in any error.
func readInput[T any](cmd *cobra.Command, path string, read func(io.Reader) (T, error)) (T, error) {
	var nothing, content T
	source, name := cmd.InOrStdin(), "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nothing, err
		}
		defer file.Close()
		source, name = file, path
	}
	// A read from a terminal cannot be interrupted, so Ctrl-C abandons it.
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = read(source)
		done <- err
	}()
	select {
	case <-cmd.Context().Done():
		return nothing, cmd.Context().Err()
	case err := <-done:
		if err != nil {
			return nothing, fmt.Errorf("%s: %w", name, err)
		}
		return content, nil
	}
}

func readIssueFile(cmd *cobra.Command, path string) (issuefile.File, error) {
	file, err := readInput(cmd, path, ingest.ReadFile)
	if file.Undated > 0 {
		cmd.PrintErrf("tftriage: warning: taking %s as open, for lack of \"closed_at\" (with gh, closedAt)\n", comment.Count(file.Undated, "closed issue"))
	}
	return file, err
}
