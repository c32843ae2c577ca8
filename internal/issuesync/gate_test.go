package issuesync

import (
	"context"
	"errors"
	"log/slog"
	"testing"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

func TestTheGateLetsOnlyADeclaredWriteThrough(t *testing.T) {
	github := ghtest.Start(t)
	remote := github.AddRepo("acme/widgets")
	number := remote.AddIssue(ghtest.Issue{})
	gate := &Gate{DB: storetest.Open(t, storetest.SQLite(t)), Log: slog.New(slog.DiscardHandler)}
	app, err := gh.NewApp(gh.AppConfig{APIURL: github.URL, AppID: ghtest.AppID, PrivateKey: github.PrivateKey, BeforeWrite: gate.Allow})
	if err != nil {
		t.Fatal(err)
	}
	repo := store.Repository{ID: remote.ID, InstallationID: remote.InstallationID(), Owner: "acme", Name: "widgets"}
	send := func(ctx context.Context) error {
		_, err := app.Installation(repo.InstallationID).CreateComment(ctx, gh.Repo{ID: repo.ID, FullName: repo.FullName()}, number, "text")
		return err
	}

	if err := send(t.Context()); !errors.Is(err, gh.ErrReadOnly) {
		t.Errorf("an undeclared write gave %v", err)
	}
	for _, to := range []Target{
		{}, {Repo: repo}, {Repo: repo, Mode: config.Off}, {Repo: repo, Mode: config.Shadow},
		{Repo: store.Repository{ID: repo.ID + 1}, Mode: config.Live},
		{Repo: repo, Mode: config.Live},
	} {
		want := to.Repo == repo && to.Mode == config.Live
		if done, err := gate.Write(t.Context(), to, Change{Kind: "comment"}, send); done != want || err != nil {
			t.Errorf("%+v: done %v, %v", to, done, err)
		}
	}
	if writes := github.Writes(); len(writes) != 1 {
		t.Errorf("%d writes, want 1", len(writes))
	}
}
