package app

import (
	"context"
	"errors"
	"log/slog"
	"testing"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

func TestTheGateLetsOnlyADeclaredWriteThrough(t *testing.T) {
	github := ghtest.Start(t)
	remote := github.AddRepo("acme/widgets")
	number := remote.AddIssue(ghtest.Issue{})
	cfg := operator.Settings{AppID: ghtest.AppID, PrivateKey: string(github.PrivateKey), WebhookSecret: "set", GitHubAPIURL: github.URL}
	a, err := New(cfg, storetest.Open(t, storetest.SQLite(t)), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	repo := store.Repository{ID: remote.ID, InstallationID: remote.InstallationID(), Owner: "acme", Name: "widgets"}
	send := func(ctx context.Context) error {
		client, remote := a.client(repo)
		_, err := client.CreateComment(ctx, remote, number, "text")
		return err
	}

	if err := send(t.Context()); !errors.Is(err, gh.ErrReadOnly) {
		t.Errorf("an undeclared write gave %v", err)
	}
	for _, to := range []target{
		{}, {repo: repo}, {repo: repo, mode: config.Off}, {repo: repo, mode: config.Shadow},
		{repo: store.Repository{ID: repo.ID + 1}, mode: config.Live},
		{repo: repo, mode: config.Live},
	} {
		want := to.repo == repo && to.mode == config.Live
		if done, err := a.write(t.Context(), to, change{kind: "comment"}, send); done != want || err != nil {
			t.Errorf("%+v: done %v, %v", to, done, err)
		}
	}
	if writes := github.Writes(); len(writes) != 1 {
		t.Errorf("%d writes, want 1", len(writes))
	}
}
