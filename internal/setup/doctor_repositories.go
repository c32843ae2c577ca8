package setup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/gh"
)

func (d *doctor) checkInstallations(ctx context.Context) {
	installations, err := d.github.Installations(ctx)
	if err != nil {
		d.unanswered("installations", err)
		return
	}
	if len(installations) == 0 {
		d.fail("installations", "the App is installed nowhere", "Install it at "+installURL(d.app))
	}
	for _, installation := range installations {
		d.checkInstallation(ctx, installation)
	}
}

func (d *doctor) checkInstallation(ctx context.Context, installation gh.Installation) {
	owner := installation.Account.Login
	if !d.server.ServesOwner(owner) {
		d.warn(owner, "the App is installed there, but ignores that account", "Add it to TFTRIAGE_ALLOWED_OWNERS, or uninstall the App.")
		return
	}
	if !installation.SuspendedAt.IsZero() {
		d.fail(owner, "the installation is suspended", "Unsuspend it at "+installation.HTMLURL)
		return
	}
	pending := slices.Concat(beyond(d.app.Permissions, installation.Permissions), absent(d.app.Events, installation.Events))
	if len(pending) > 0 {
		d.fail(owner, "the installation has not accepted "+list(pending), "Review the request at "+installation.HTMLURL)
	}
	client := d.github.Installation(installation.ID)
	repos, err := client.Repositories(ctx)
	if err != nil {
		d.unanswered(owner, err)
		return
	}
	if len(repos) == 0 {
		d.warn(owner, "the installation has no repositories", "Choose some at "+installation.HTMLURL)
	}
	for _, repo := range repos {
		if !repo.Archived && ctx.Err() == nil {
			d.checkSettings(ctx, client, repo)
		}
	}
}

func (d *doctor) checkSettings(ctx context.Context, client *gh.Client, repo gh.Repository) {
	found, err := client.SettingsFile(ctx, repo.Repo())
	file := found.Source + ":" + config.SettingsPath
	var settings config.Settings
	switch {
	case err == nil:
		settings, err = config.ParseSettings(found.Content)
	case errors.Is(err, gh.ErrNotFound):
		d.ok(repo.FullName, "mode live, with no settings file")
		return
	case errors.Is(err, gh.ErrMisnamed):
		d.fail(repo.FullName, file+" is "+err.Error(), "Until then the last good settings hold, or shadow mode.")
		return
	case !errors.Is(err, gh.ErrInvalid):
		d.unanswered(repo.FullName, err)
		return
	}
	if err != nil {
		d.fail(repo.FullName, file+" is not valid\n"+err.Error(),
			"Mend it with `tftriage config check`. Until then the last good settings hold, or shadow mode.")
		return
	}
	d.ok(repo.FullName, fmt.Sprintf("mode %s, from %s", settings.Mode, file))
	if settings.Mode == config.Off {
		return
	}
	if settings.Model.Enabled && d.server.LLMModel == "" {
		d.warn(repo.FullName, "the settings allow a model, but the server has none", "Set TFTRIAGE_LLM_MODEL.")
	}
	d.checkLabels(ctx, client, repo, settings.Labels)
	for _, upstream := range settings.Upstreams {
		d.checkUpstream(ctx, client, repo, upstream)
	}
}

func (d *doctor) checkLabels(ctx context.Context, client *gh.Client, repo gh.Repository, labels config.LabelSettings) {
	named := slices.DeleteFunc(slices.Clone(labels.Apply), func(label string) bool { return strings.Contains(label, "*") })
	for _, group := range []map[string][]string{labels.Classes, labels.Resources} {
		named = append(named, slices.Concat(slices.Collect(maps.Values(group))...)...)
	}
	if len(named) == 0 {
		return
	}
	existing, err := client.Labels(ctx, repo.Repo())
	if err != nil {
		d.unanswered(repo.FullName, err)
		return
	}
	slices.Sort(named)
	if missing := absent(slices.Compact(named), existing); len(missing) > 0 {
		d.warn(repo.FullName, fmt.Sprintf("the settings name labels that do not exist: %.60q", missing),
			"Correct the names, or create them at "+repo.HTMLURL+"/labels")
	}
}

func (d *doctor) checkUpstream(ctx context.Context, client *gh.Client, repo gh.Repository, upstream string) {
	if !d.server.AllowsUpstream(upstream) {
		d.warn(repo.FullName, "the upstream "+upstream+" is not allowed on this server", "Add it to TFTRIAGE_ALLOWED_UPSTREAMS.")
		return
	}
	switch found, err := client.Repository(ctx, gh.Repo{FullName: upstream}); {
	case errors.Is(err, gh.ErrNotFound), err == nil && found.Private:
		d.warn(repo.FullName, "the upstream "+upstream+" is not a public repository on this GitHub", "Correct `upstreams` in the settings.")
	case err != nil:
		d.unanswered(repo.FullName, err)
	}
}
