package setup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/internal/store"
)

func (d *doctor) checkEnvironment() {
	for _, stray := range d.server.Strays {
		d.warn("environment", stray, "Correct or unset it. docs/operating.md lists the variables.")
	}
	if d.server.ReadOnly {
		d.warn("writes", "TFTRIAGE_READ_ONLY is set, so nothing is written to GitHub", "Unset it to go live.")
	}
}

func (d *doctor) checkDatabase(ctx context.Context) {
	kind, mend := "PostgreSQL", "Check TFTRIAGE_DATABASE_URL, and that `tftriage serve` has run on it."
	if d.server.DatabaseURL == "" {
		kind, mend = "SQLite in "+d.server.DataDir, "Run doctor as the user, and with the TFTRIAGE_DATA_DIR, that `tftriage serve` has."
	}
	db, err := store.Attach(ctx, store.Location{DataDir: d.server.DataDir, PostgresURL: d.server.DatabaseURL})
	if err == nil {
		defer db.Close()
		d.ok("database", kind+", with the current schema")
		err = d.checkWork(ctx, db)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && d.server.DatabaseURL == "":
		d.warn("database", "there is none in "+d.server.DataDir, "`tftriage serve` creates it. If that has run, set TFTRIAGE_DATA_DIR as it does.")
	case errors.Is(err, store.ErrOtherSchema):
		d.fail("database", err.Error(), "Run the same version of tftriage for `serve` and for `doctor`.")
	case err != nil:
		d.fail("database", err.Error(), mend)
	}
}

// checkWork looks for what the App keeps failing at.
func (d *doctor) checkWork(ctx context.Context, db *store.Store) error {
	const cause = "`tftriage log --outcome failed` gives the cause."
	jobs, jobsErr := db.FailingJobs(ctx, store.PersistentFailure)
	clones, clonesErr := db.Actions(ctx, store.ActionFilter{Kind: "clone", Outcome: store.Failed, Since: time.Now().Add(-24 * time.Hour)})
	uses, usesErr := db.AllCloneUses(ctx)
	if len(jobs) > 0 {
		d.warn("jobs", fmt.Sprintf("%d keep failing or were given up", len(jobs)), cause+" Mend it, and run `tftriage retry --all`.")
	}
	told := map[int64]bool{}
	for _, use := range uses {
		if !use.Indexed && !told[use.ID] {
			told[use.ID] = true
			d.warn("clones", use.FullName+" is not cloned yet, so its pull requests are not linked", "Wait some minutes. After that, "+cause)
		}
	}
	for _, failure := range clones {
		if !told[failure.RepoID] {
			told[failure.RepoID] = true
			d.warn("clones", "fetching for "+failure.Repo+" has failed in the last day", cause+" The App tries again by itself.")
		}
	}
	return errors.Join(jobsErr, clonesErr, usesErr)
}

var (
	// oldestGit is the first version that reads configuration, and so our token, from
	// environment variables.
	oldestGit  = version.Must(version.NewVersion("2.31"))
	gitVersion = regexp.MustCompile(`\d+\.\d+`)
)

func (d *doctor) checkGit(ctx context.Context) {
	said, err := exec.CommandContext(ctx, "git", "version").Output()
	if err != nil {
		d.fail("git", err.Error(), "Install git. Without it, comments link no pull requests.")
		return
	}
	finding := strings.TrimPrefix(strings.TrimSpace(string(said)), "git ")
	if found, err := version.NewVersion(gitVersion.FindString(finding)); err == nil && found.LessThan(oldestGit) {
		d.fail("git", finding+" is too old", "Install git "+oldestGit.Original()+" or later.")
		return
	}
	d.ok("git", finding)
}
