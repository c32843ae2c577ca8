package setup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/gh"
)

// checkCredentials reports whether the credentials work, which the other checks of GitHub
// need.
func (d *doctor) checkCredentials(ctx context.Context) bool {
	const subject = "credentials"
	server, err := withStoredCredentials(d.server)
	if err == nil {
		err = server.CheckCredentials()
	}
	if err != nil {
		d.fail(subject, err.Error(), "Give doctor the environment that `tftriage serve` has. With no App yet, run that and open its link.")
		return false
	}
	d.github, err = gh.NewApp(gh.AppConfig{
		APIURL: server.GitHubAPIURL, AppID: server.AppID, PrivateKey: []byte(server.PrivateKey), Timeout: server.GitHubTimeout,
	})
	if err != nil {
		d.fail(subject, err.Error(), "Generate a private key on the App's settings page, and set TFTRIAGE_PRIVATE_KEY_FILE to its path.")
		return false
	}
	d.app, err = d.github.Identity(ctx)
	switch {
	case errors.Is(err, gh.ErrUnauthorized):
		d.fail(subject, err.Error(), "Check that TFTRIAGE_APP_ID and the private key are of the same App on "+server.GitHubAPIURL+", and that this machine's clock is right.")
	case err != nil:
		d.fail(subject, err.Error(), "Check the network and TFTRIAGE_GITHUB_API_URL. Enterprise Server's ends in /api/v3.")
	default:
		d.ok(subject, fmt.Sprintf("App %s (%d), owned by %s", d.app.Slug, d.app.ID, d.app.Owner.Login))
	}
	return err == nil
}

// settingsPage is where the App's owner changes it.
func (d *doctor) settingsPage() string { return settingsURL(d.server, d.app) }

// unanswered reports a check that could not be made because a request to GitHub failed.
func (d *doctor) unanswered(subject string, err error) {
	mend := "Check the App's permissions, and that it is installed there."
	if gh.Classify(err).Retry {
		mend = "Try again later."
	}
	d.fail(subject, err.Error(), mend)
}

func (d *doctor) checkRegistration() {
	page := d.settingsPage() + "/permissions"
	missing, extra := beyond(d.wanted.Permissions, d.app.Permissions), beyond(d.app.Permissions, d.wanted.Permissions)
	switch {
	case len(missing) > 0:
		d.fail("permissions", "the App lacks "+list(missing), "Grant that at "+page+", then accept it on each installation.")
	case len(extra) > 0:
		d.warn("permissions", "the App does not need "+list(extra), "Take that away at "+page)
	default:
		d.ok("permissions", list(beyond(d.app.Permissions, nil)))
	}
	if missing := absent(d.wanted.Events, d.app.Events); len(missing) > 0 {
		d.fail("events", "the App does not receive "+list(missing), "Subscribe at "+page)
	} else {
		d.ok("events", list(d.wanted.Events))
	}
}

// beyond lists the permissions in the first set that the second does not cover.
func beyond(these, those map[string]string) []string {
	levels := []string{"read", "write", "admin"}
	var permissions []string
	for _, name := range slices.Sorted(maps.Keys(these)) {
		if slices.Index(levels, these[name]) > slices.Index(levels, those[name]) {
			permissions = append(permissions, name+" ("+these[name]+")")
		}
	}
	return permissions
}

// absent lists the wanted names that are not present, in any letter case.
func absent(wanted, present []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), func(name string) bool {
		return slices.ContainsFunc(present, func(other string) bool { return strings.EqualFold(name, other) })
	})
}

func list(names []string) string { return strings.Join(names, ", ") }
