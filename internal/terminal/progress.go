package terminal

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// NewProgress returns a bar that shows only on a terminal, and clears itself when it is full.
func NewProgress(stderr io.Writer, what string, total int) *progressbar.ProgressBar {
	file, isFile := stderr.(*os.File)
	return progressbar.NewOptions(total,
		progressbar.OptionSetVisibility(isFile && term.IsTerminal(int(file.Fd()))),
		progressbar.OptionSetWriter(stderr), progressbar.OptionSetDescription(what), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
