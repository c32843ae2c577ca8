package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strings"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
)

// Doctor writes a line for each check to out, and under each fault how to mend
// it. It returns an error if there was a fault; warnings are none. It takes no
// lock and writes nothing to GitHub, so it can run beside a serving App.
func Doctor(ctx context.Context, server operator.Settings, out io.Writer) error {
	wanted, err := loadManifest()
	if err != nil {
		return err
	}
	d := &doctor{report: report{out: out}, server: server, wanted: wanted}
	d.checkDatabase(ctx)
	d.checkGit(ctx)
	if server.ReadOnly {
		d.warn("writes", "TFTRIAGE_READ_ONLY is set, so nothing is written to GitHub", "Unset it to go live.")
	}
	if d.checkCredentials(ctx) {
		d.checkRegistration()
		d.checkWebhook(ctx)
		d.checkDeliveries(ctx)
		d.checkInstallations(ctx)
	}
	if d.faults > 0 {
		return fmt.Errorf("%d of the checks failed", d.faults)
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
	out    io.Writer
	faults int
}

func (r *report) ok(subject, finding string) { r.print("ok", subject, finding) }

func (r *report) warn(subject, finding, mend string) {
	r.print("warn", subject, finding+"\n→ "+mend)
}

func (r *report) fail(subject, finding, mend string) {
	r.faults++
	r.print("FAIL", subject, finding+"\n→ "+mend)
}

func (r *report) print(status, subject, text string) {
	fmt.Fprintf(r.out, "%-4s  %s: %s\n", status, subject, strings.ReplaceAll(text, "\n", "\n      "))
}

func (d *doctor) checkDatabase(ctx context.Context) {
	kind, mend := "PostgreSQL", "Check TFTRIAGE_DATABASE_URL, and that `tftriage serve` of this version has run on it."
	if d.server.DatabaseURL == "" {
		kind, mend = "SQLite in "+d.server.DataDir, "Run doctor as the user, and with the TFTRIAGE_DATA_DIR, that `tftriage serve` has."
	}
	db, err := store.Attach(ctx, store.Location{DataDir: d.server.DataDir, PostgresURL: d.server.DatabaseURL})
	switch {
	case errors.Is(err, fs.ErrNotExist) && d.server.DatabaseURL == "":
		d.warn("database", "there is none in "+d.server.DataDir, "`tftriage serve` creates it. If that has run, set TFTRIAGE_DATA_DIR as it does.")
	case err != nil:
		d.fail("database", err.Error(), mend)
	default:
		defer db.Close()
		d.ok("database", kind+", with the current schema")
	}
}

func (d *doctor) checkGit(ctx context.Context) {
	version, err := exec.CommandContext(ctx, "git", "version").Output()
	if err != nil {
		d.fail("git", err.Error(), "Install git. Without it, comments link no pull requests.")
		return
	}
	d.ok("git", strings.TrimPrefix(strings.TrimSpace(string(version)), "git "))
}
