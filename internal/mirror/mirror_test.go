package mirror

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
	"github.com/tftriage/tftriage/triage"
)

var lastYear = time.Now().AddDate(-1, 0, 0).UTC().Truncate(time.Second)

type fixture struct {
	*testing.T
	mirror Mirror
	github *ghtest.Server
	remote *ghtest.Repo
}

// eachDatabase runs a test against a fake GitHub, with a workflow's token that only reads issues.
func eachDatabase(t *testing.T, test func(f *fixture)) {
	t.Parallel()
	storetest.EachLocation(t, func(t *testing.T, at store.Location) {
		f := &fixture{T: t, github: ghtest.Start(t)}
		f.remote = f.github.AddRepo("acme/terraform-provider-acme")
		f.mirror = Mirror{
			DB: storetest.Open(t, at), Log: slog.New(slog.DiscardHandler), Self: ghtest.BotLogin,
			Repo: store.Repository{ID: f.remote.ID, Owner: "acme", Name: "terraform-provider-acme", InstallationID: 1, InstalledAt: lastYear},
		}
		f.connect(f.github.URL, f.remote.WorkflowToken(map[string]string{"issues": "read"}))
		_, err := f.mirror.DB.AddRepository(t.Context(), f.mirror.Repo)
		f.ok(err)
		test(f)
	})
}

func (f *fixture) connect(apiURL, token string) {
	client, err := gh.NewClient(apiURL, token)
	f.ok(err)
	f.mirror.Client = client
}

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) catchUp() {
	f.Helper()
	done, err := f.mirror.CatchUp(f.Context(), func() bool { return true })
	if err != nil || !done {
		f.Fatalf("done is %v: %v", done, err)
	}
}

// saveThread does what follows a webhook.
func (f *fixture) saveThread(number int) {
	f.Helper()
	m, readAt := f.mirror, time.Now()
	issue, err := m.Client.Issue(f.Context(), m.remote(), number)
	f.ok(err)
	comments, err := m.Client.Comments(f.Context(), m.remote(), number)
	f.ok(err)
	f.ok(m.SaveThread(f.Context(), issue, comments, readAt))
}

func (f *fixture) issue(number int) triage.Issue {
	f.Helper()
	issue, err := f.mirror.Issue(f.Context(), number)
	f.ok(err)
	return issue
}

func (f *fixture) wantRequests(pathSuffix string, want int) {
	f.Helper()
	got := 0
	for _, r := range f.github.Requests() {
		if strings.HasSuffix(r.Path, pathSuffix) {
			got++
		}
	}
	if got != want {
		f.Errorf("%d requests to %s, want %d", got, pathSuffix, want)
	}
}

func TestCommentsSayWhetherTheyWereEditedOrHidden(t *testing.T) {
	eachDatabase(t, func(f *fixture) {
		number := f.oldThread(ghtest.Comment{}, ghtest.Comment{}, ghtest.Comment{})
		f.catchUp()
		f.remote.EditComment(f.remote.Comments(number)[1].ID, "Other advice.")
		f.remote.HideComment(f.remote.Comments(number)[2].ID)
		f.saveThread(number)
		for i, comment := range f.issue(number).Comments {
			if comment.Edited != (i == 1) || comment.Hidden != (i == 2) {
				f.Errorf("comment %d is %+v", i, comment)
			}
		}
	})
}
