package setup

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/operator"
)

// Doctor writes a line for each check to out, and under each failure how to mend
// it. It returns an error if there was a failure; warnings are none. It takes no
// lock and writes nothing to GitHub, so it can run beside a serving App.
func Doctor(ctx context.Context, server operator.Settings, out io.Writer) error {
	wanted, err := loadManifest()
	if err != nil {
		return err
	}
	d := &doctor{report: report{out: out}, server: server, wanted: wanted}
	d.checkEnvironment()
	d.checkDatabase(ctx)
	d.checkGit(ctx)
	if d.checkCredentials(ctx) {
		d.checkRegistration()
		d.checkWebhook(ctx)
		d.checkDeliveries(ctx)
		d.checkInstallations(ctx)
	}
	if d.failures > 0 {
		return fmt.Errorf("%d of the checks failed", d.failures)
	}
	return ctx.Err()
}

type doctor struct {
	report
	server operator.Settings
	wanted manifest
	// github and app are set once the credentials have passed.
	github *gh.App
	app    gh.Identity
}

// report prints findings as they come, since many repositories take a while.
type report struct {
	out      io.Writer
	failures int
}

func (r *report) ok(subject, finding string) { r.print("ok", subject, finding) }

func (r *report) warn(subject, finding, mend string) {
	r.print("warn", subject, finding+"\n→ "+mend)
}

func (r *report) fail(subject, finding, mend string) {
	r.failures++
	r.print("FAIL", subject, finding+"\n→ "+mend)
}

func (r *report) print(status, subject, text string) {
	fmt.Fprintf(r.out, "%-4s  %s: %s\n", status, subject, strings.ReplaceAll(text, "\n", "\n      "))
}
