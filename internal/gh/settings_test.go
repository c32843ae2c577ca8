package gh_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gh"
)

func TestSettingsFile(t *testing.T) {
	const own, owners = "acme/terraform-provider-acme", "acme/.github"
	type files map[string]string
	long := strings.Repeat("# More than one line of base64.\n", 5)
	for name, test := range map[string]struct {
		own, owners     files
		content, source string
		want            error
	}{
		"none":                  {source: owners, want: gh.ErrNotFound},
		"its own first":         {own: files{"yml": long}, owners: files{"yml": "b"}, content: long, source: own},
		"the owner's":           {owners: files{"yml": "b", "yaml": "c"}, content: "b", source: owners},
		"its own, misnamed":     {own: files{"yaml": "a"}, owners: files{"yml": "b"}, source: own, want: gh.ErrMisnamed},
		"the owner's, misnamed": {owners: files{"yaml": "b"}, source: owners, want: gh.ErrMisnamed},
		"too large":             {own: files{"yml": strings.Repeat("x", 2<<20)}, source: own, want: gh.ErrInvalid},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			defaults := f.github.AddRepo(owners)
			for extension, content := range test.own {
				f.remote.SetFile(".github/triage."+extension, content)
			}
			for extension, content := range test.owners {
				defaults.SetFile(".github/triage."+extension, content)
			}
			got, err := f.client.SettingsFile(t.Context(), f.repo)
			if !errors.Is(err, test.want) || string(got.Content) != test.content || got.Source != test.source || got.PrivateDefaults {
				t.Errorf("got %q from %s (private: %v), %v", got.Content, got.Source, got.PrivateDefaults, err)
			}
		})
	}
}

func TestSettingsFileSaysWhenDefaultsArePrivate(t *testing.T) {
	f := newFixture(t)
	defaults := f.github.AddRepo("acme/.github")
	defaults.SetPrivate(true)
	defaults.SetFile(".github/triage.yml", "mode: shadow")
	if got := must(f.client.SettingsFile(t.Context(), f.repo))(t); !got.PrivateDefaults {
		t.Errorf("got %+v", got)
	}
}
