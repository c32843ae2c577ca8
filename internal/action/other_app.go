package action

import (
	"time"

	"github.com/tftriage/tftriage/internal/gh"
	"github.com/tftriage/tftriage/internal/reconcile"
)

// noteApp remembers the last comment of a tftriage App.
func (r *run) noteApp(c gh.Comment) {
	if _, intact := reconcile.ReadMarker(c.Body); intact && !gh.Workflows.Is(c.Author) && c.CreatedAt.After(r.cache.AppSeenAt) {
		r.cache.App, r.cache.AppSeenAt = c.Author.Login, c.CreatedAt
	}
}

// appMemory is how long after its last comment an App is taken to be installed. A workflow's
// token cannot ask.
const appMemory = 7 * 24 * time.Hour

// yieldsToApp reports, and says, that an App serves the repository.
func (r *run) yieldsToApp() bool {
	if r.ReplaceApp || time.Since(r.cache.AppSeenAt) > appMemory {
		return false
	}
	r.misconfigured("The App " + r.cache.App + " already serves this repository, so the Action wrote nothing. " +
		"Delete this workflow, or uninstall the App and set the input \"replace-app: true\".")
	return true
}
