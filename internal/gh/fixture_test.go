package gh_test

import (
	"context"
	"testing"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/ghtest"
)

// fixture is an App installed on a repository that has one issue.
type fixture struct {
	github *ghtest.Server
	remote *ghtest.Repo
	app    *gh.App
	client *gh.Client
	repo   gh.Repo
}

func newFixture(t *testing.T, adjust ...func(*gh.AppConfig)) *fixture {
	t.Helper()
	f := &fixture{github: ghtest.Start(t)}
	holdToContract(t, f.github)
	f.remote = f.github.AddRepo("acme/terraform-provider-acme")
	f.remote.AddIssue(ghtest.Issue{Title: "First", Body: "Text"})
	f.repo = gh.Repo{ID: f.remote.ID, FullName: f.remote.FullName()}
	config := gh.AppConfig{
		APIURL: f.github.URL, AppID: ghtest.AppID, PrivateKey: f.github.PrivateKey,
		BeforeWrite: func(context.Context, gh.Write) error { return nil },
	}
	for _, change := range adjust {
		change(&config)
	}
	f.app = must(gh.NewApp(config))(t)
	f.client = f.app.Installation(f.remote.InstallationID())
	return f
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
