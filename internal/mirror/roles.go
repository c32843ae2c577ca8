package mirror

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/internal/ingest"
	"github.com/tftriage/tftriage/internal/similar"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/triage"
)

// GitHub's author association hides an organisation's private members, and includes
// collaborators who can only read. So the mirror looks up roles, at one request a person,
// for those who wrote something that counts only from a maintainer. Until a look-up
// succeeds, the association stands.
const (
	// roleLifetime is how long a role is cached.
	roleLifetime = 7 * 24 * time.Hour
	// rolesPerHour limits CatchUp's look-ups to a tenth of a workflow's quota.
	rolesPerHour = 100
	// rolesPerThread limits SaveThread's, which an issue's triage waits for.
	rolesPerThread = 3
	// answerWindow covers the 26 weeks in which the digest looks for unanswered issues.
	answerWindow = 27 * 7 * 24 * time.Hour
)

// queueRoles notes the authors whose role matters, among issues and comments that were
// just saved, and returns their logins. Those are people with a maintainer's association,
// and people who name a fix or an original, or reply to someone's recent open issue.
func (m Mirror) queueRoles(ctx context.Context, tx *store.Tx, issues []triage.Issue, comments map[int][]triage.Comment) (logins []string, err error) {
	reporters, err := tx.OpenIssueAuthors(ctx, m.Repo.ID, time.Now().Add(-answerWindow), slices.Collect(maps.Keys(comments)))
	if err != nil {
		return nil, err
	}
	want := func(author triage.User, wroteAt time.Time) {
		if err == nil && !author.Bot && !ghdata.IsDeleted(author.Login) {
			logins, err = append(logins, author.Login), tx.WantRole(ctx, m.Repo.ID, author.Login, wroteAt)
		}
	}
	for _, issue := range issues {
		if issue.Author.Maintainer {
			want(issue.Author, issue.CreatedAt)
		}
	}
	for number, thread := range comments {
		reporter, recent := reporters[number]
		for _, c := range thread {
			answers := recent && c.Author.Login != reporter
			if c.Author.Maintainer || answers || similar.NamesFix(m.Repo.FullName(), c.Body) || ingest.NamesOriginal(m.Repo.FullName(), c.Body) {
				want(c.Author, c.CreatedAt)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(logins))), err
}

// checkNextRole looks up the role that is most wanted. It reports false if none is due,
// if this hour's look-ups are used up, or if GitHub did not answer.
func (m Mirror) checkNextRole(ctx context.Context) (checked bool, err error) {
	used, err := m.DB.RolesCheckedSince(ctx, m.Repo.ID, time.Now().Add(-time.Hour))
	if err != nil || used >= rolesPerHour {
		return false, err
	}
	return m.checkRoles(ctx, 1)
}

// checkRoles looks up to limit roles that are due, among some logins or all, and reports
// whether it stored any. A failed look-up is only logged, and stays due.
func (m Mirror) checkRoles(ctx context.Context, limit int, among ...string) (checked bool, err error) {
	due, err := m.DB.DueRoles(ctx, m.Repo.ID, time.Now().Add(-roleLifetime), limit, among...)
	if err != nil {
		return false, err
	}
	for _, login := range due {
		role, err := m.Client.Role(ctx, m.remote(), login)
		if err != nil {
			m.Log.WarnContext(ctx, "a role could not be looked up", "login", login, "error", err)
			return checked, nil
		}
		err = m.DB.InTx(ctx, func(tx *store.Tx) error { return tx.SaveRole(ctx, m.Repo.ID, login, role.Triage, time.Now()) })
		if err != nil {
			return checked, err
		}
		checked = true
	}
	return checked, nil
}
