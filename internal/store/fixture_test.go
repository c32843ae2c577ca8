package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

// Each testdata/schema-N.sql holds what the App stored under schema N, and is never
// changed. Before a release that has a new migration, add the next:
//
//	go test ./internal/e2e -run WriteFixture -fixture
//
// That plays the same story each time, so one test reads them all.

func TestEveryFixtureMigratesAndKeepsItsData(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "schema-*.sql"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no fixtures:", err)
	}
	for _, path := range paths {
		var schema int64
		_, err := fmt.Sscanf(filepath.Base(path), "schema-%d.sql", &schema)
		check(t, err)
		statements, err := os.ReadFile(path)
		check(t, err)
		t.Run(fmt.Sprint(schema), func(t *testing.T) {
			storetest.EachLocation(t, func(t *testing.T, at store.Location) {
				check(t, store.CreateAtSchema(t.Context(), at, schema, string(statements)))
				s := storetest.Open(t, at)
				wantRowsInEveryTable(t, s, string(statements))
				wantTheStory(t, s)
				wantUnfinishedJobs(t, s)
			})
		})
	}
}

var insertedTable = regexp.MustCompile(`(?m)^INSERT INTO (\w+)`)

func wantRowsInEveryTable(t *testing.T, s *store.Store, statements string) {
	for _, insert := range insertedTable.FindAllStringSubmatch(statements, -1) {
		var filled bool
		check(t, s.InTx(t.Context(), func(tx *store.Tx) error {
			return tx.SQL.QueryRow(`SELECT EXISTS (SELECT 1 FROM ` + insert[1] + `)`).Scan(&filled)
		}))
		if !filled {
			t.Errorf("the table %s has lost its rows", insert[1])
		}
	}
}

// found is a query's result. It panics on an error, so that it can wrap the call.
func found[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func wantTheStory(t *testing.T, s *store.Store) {
	ctx, now := t.Context(), time.Now().AddDate(100, 0, 0)
	want := func(what string, got, want any) {
		t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}
	repo := found(s.RepositoryNamed(ctx, "acme/terraform-provider-acme"))
	unfinished := found(s.RepositoryNamed(ctx, "acme/unfinished"))
	original, bug := store.IssueKey{RepoID: repo.ID, Number: 1}, store.IssueKey{RepoID: repo.ID, Number: 3}

	override := found(s.Override(ctx, bug))
	want("verdicts", []any{override.Class, override.DuplicateOf}, []any{"timeout", 1})
	lease := found(s.TakeLease(ctx, bug, 1, now, now))
	want("eligibility", []any{lease.Eligibility, lease.Muted}, []any{reconcile.Invited, true})
	want("open command", found(s.OpenCommands(ctx, bug))[0].Intent, &reconcile.Intent{By: "maintainer", Applied: true, Policy: reconcile.Create})
	want("our comment is known", found(s.Post(ctx, bug, "triage")).CommentID != 0, true)
	want("our labels", found(s.AppliedLabels(ctx, repo.ID, bug.Number))[bug.Number], []string{"bug"})
	want("settings", found(s.GoodSettings(ctx, repo.ID)).Content, "labels: {apply: [bug]}\ndigest: {enabled: true}\nmodel: {enabled: true}")
	want("digest is on", found(s.DigestState(ctx, repo.ID)).EnabledAt.IsZero(), false)

	want("imported", []bool{found(s.Mirror(ctx, repo.ID)).Imported, found(s.Mirror(ctx, unfinished.ID)).Imported}, []bool{true, false})
	want("labels", found(s.Labels(ctx, repo.ID)), []string{"bug"})
	want("changes", len(found(s.Changes(ctx, repo.ID, 0, 100))), 4)
	want("early triages", found(s.ReposWithEarlyTriages(ctx)), []int64{unfinished.ID})
	thread := found(s.Threads(ctx, repo.ID, original.Number))[0]
	advice := thread.Issue.Comments[0]
	want("mirrored thread", []any{thread.Issue.Title, advice.Body, thread.Events[0].Kind},
		[]any{"Apply fails with an inconsistent result", "It's fine if you write it in lower case.", store.MarkedDuplicate})
	want("endorsement", found(s.OverridesEndorsing(ctx, repo.ID, advice.ID))[0].IssueKey, original)

	want("clone is indexed", found(s.CloneUses(ctx, repo.ID))[0].Indexed, true)
	want("open pull request", found(s.OpenPulls(ctx, repo.ID))[0].Number, 2)
	want("history is awaited", len(found(s.HistoryWaits(ctx))) > 0, true)

	redelivery := found(s.Actions(ctx, store.ActionFilter{Kind: "redeliver"}))[0]
	want("search has begun", found(s.DeliverySearch(ctx, now)).ReadUntil.IsZero(), false)
	check(t, s.InTx(ctx, func(tx *store.Tx) error {
		want("a stored delivery is new", found(tx.RecordDelivery(ctx, redelivery.Delivery, now)), false)
		return nil
	}))
	pace := store.Pace{PerHour: 2}
	want("writes are counted", found(s.WriteDelay(ctx, repo.InstallationID, pace, redelivery.At)) > 0, true)
}

func wantUnfinishedJobs(t *testing.T, s *store.Store) {
	client := found(river.NewClient(s.JobDriver(), &river.Config{}))
	for _, kind := range []string{"import", "issue"} {
		if jobs := found(client.JobList(t.Context(), river.NewJobListParams().Kinds(kind))).Jobs; len(jobs) != 1 {
			t.Errorf("%d %s jobs, want 1", len(jobs), kind)
		}
	}
}
