package e2e

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/gittest"
	"github.com/tftriage/tftriage/internal/llmtest"
)

var writeFixture = flag.Bool("fixture", false, "write the present schema's fixture to internal/store/testdata")

// TestWriteFixture has the App fill every table, and saves the rows for the store's tests.
func TestWriteFixture(t *testing.T) {
	if !*writeFixture {
		t.Skip("it runs with -fixture")
	}
	w := newWorld(t)
	w.useEveryTable(t)
	w.app.stop()

	schema := w.column(`SELECT max(version_id) FROM goose_db_version`)[0]
	text := "-- What the App stored under schema " + schema + ". TestWriteFixture in internal/e2e wrote it. Never edit it.\n" + w.dump()
	file, err := os.OpenFile("../store/testdata/schema-"+schema+".sql", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	check(t, err)
	_, err = file.WriteString(text)
	check(t, err)
	check(t, file.Close())
}

func (w *world) useEveryTable(t *testing.T) {
	w.repo.SetLabels("bug")
	w.serveGit(w.repo, providerAt240(t), false)
	original := w.addClosedBug()
	advice := w.repo.AddComment(original, ghtest.Comment{Author: stranger, Body: "It's fine if you write it in lower case."})
	w.repo.AddEvent(original, ghtest.Event{Kind: "marked_as_duplicate", Actor: maintainer})
	w.repo.AddPull(ghtest.Issue{Title: "Keep the case", Author: stranger},
		ghtest.Pull{Files: []ghtest.PullFile{{Path: gittest.RecordFile, Patch: "@@ -1 +1 @@\n+\td.Set(\"ttl_policy\", planned)\n"}}})
	model := llmtest.Start(t, llmtest.Pick("perpetual-diff", vagueSymptom))
	w.configure("labels: {apply: [bug]}\ndigest: {enabled: true}\n" + allowModel)
	environ := withModel(model, recovering, "TFTRIAGE_WRITES_PER_HOUR=450", "TFTRIAGE_RETRY_DELAY=1h")
	w.startBehindProxy(environ...).deliver(w.github.InstallationWebhook("created", w.repo.InstallationID()))
	w.awaitLoaded()

	bug := w.openBug()
	w.awaitComment(bug, "[#2]")
	w.say(bug, maintainer, fmt.Sprintf("/triage dup #%d\n/triage mute", original))
	w.say(original, maintainer, "/triage workaround "+w.commentURL(original, advice))
	w.comment(w.open(vagueTitle, vagueReport))
	w.awaitCommented(w.missBug(0, 0))

	// A restart finds the digest switched on. Then some work is left half done.
	w.app.kill()
	w.startBehindProxy(environ...).awaitMetric(`tftriage_job_runs_total{kind="digest_schedule",outcome="done"}`, 1)
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/issues", Times: -1})
	unfinished := w.github.AddRepo("acme/unfinished")
	w.deliver(unfinished.IssueWebhook("opened", unfinished.AddIssue(ghtest.Issue{Title: bugTitle, Body: bugReport}), ""))
	w.settle()
	w.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, PathSuffix: "/reactions"})
	w.deliver(w.repo.CommentWebhook("created", w.repo.AddComment(bug, ghtest.Comment{Author: maintainer, Body: "/triage class timeout"}), ""))
	w.awaitMetric(`tftriage_job_runs_total{kind="issue",outcome="failed"}`, 1)
}

// dump gives the rows of a SQLite database as statements that PostgreSQL takes too.
// Of River's tables, which differ between the two, it keeps the unfinished jobs.
func (w *world) dump() string {
	var statements []string
	// A table is created after those that it refers to.
	for _, table := range w.column(`SELECT name FROM sqlite_schema WHERE type = 'table'
		AND name NOT LIKE 'river_%' AND name NOT LIKE 'goose_%' AND name NOT LIKE 'sqlite_%' ORDER BY rowid`) {
		columns := fmt.Sprintf(` FROM pragma_table_info('%s') ORDER BY cid`, table)
		literals := w.column(`SELECT format(iif(type = 'BOOLEAN', 'iif(%s, ''TRUE'', ''FALSE'')', 'quote(%s)'), name)` + columns)
		statements = append(statements, w.insert(table, w.column(`SELECT name`+columns), literals, "TRUE"))
	}
	return strings.Join(statements, "") + w.insert("river_job",
		[]string{"kind", "queue", "args", "metadata", "max_attempts"},
		[]string{"quote(kind)", "quote(queue)", "quote(json(args))", "quote(json(metadata))", "max_attempts"}, "finalized_at IS NULL")
}

func (w *world) insert(table string, columns, literals []string, condition string) string {
	rows := w.column(fmt.Sprintf(`SELECT concat_ws(', ', %s) FROM %s WHERE %s ORDER BY rowid`, strings.Join(literals, ", "), table, condition))
	if len(rows) == 0 {
		w.t.Fatalf("the table %s is empty: have useEveryTable fill it", table)
	}
	return fmt.Sprintf("\nINSERT INTO %s (%s) VALUES\n(%s);\n", table, strings.Join(columns, ", "), strings.Join(rows, "),\n("))
}
