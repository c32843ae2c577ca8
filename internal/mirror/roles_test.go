package mirror

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/store"
)

// oldThread adds an issue that was closed last year, with comments of that time.
func (f *fixture) oldThread(comments ...ghtest.Comment) int {
	number := f.remote.AddIssue(ghtest.Issue{CreatedAt: lastYear, ClosedAt: lastYear, StateReason: "completed"})
	for _, comment := range comments {
		comment.CreatedAt = lastYear
		f.remote.AddComment(number, comment)
	}
	return number
}

func (f *fixture) wantMaintainers(number int, want ...string) {
	f.Helper()
	var got []string
	for _, comment := range f.issue(number).Comments {
		if comment.Author.Maintainer {
			got = append(got, comment.Author.Login)
		}
	}
	if !slices.Equal(got, want) {
		f.Errorf("the maintainers in #%d are %q, want %q", number, got, want)
	}
}

// ageRoles moves every look-up into the past.
func (f *fixture) ageRoles(by time.Duration) {
	f.ok(f.mirror.DB.InTx(f.Context(), func(tx *store.Tx) error {
		_, err := tx.SQL.Exec(`UPDATE roles SET checked_at = checked_at - $1 WHERE checked_at > 0`, by.Milliseconds())
		return err
	}))
}

func TestTheRoleDecidesWhoIsAMaintainer(t *testing.T) {
	eachDatabase(t, func(f *fixture) {
		for _, login := range []string{"fixer", "marker", "helper"} {
			f.remote.SetRole(login, "triage")
		}
		fixed := f.oldThread(
			ghtest.Comment{Author: "fixer", Association: "CONTRIBUTOR", Body: "Fixed in 2.5.1."},
			ghtest.Comment{Author: "reader", Association: "COLLABORATOR", Body: "Fixed in 2.6.0."},
			ghtest.Comment{Author: "stranger", Body: "Fixed in 2.7.0."},
			ghtest.Comment{Author: "bystander", Body: "Same here."},
			ghtest.Comment{Author: "ghost", Body: "Fixed in 2.8.0."},
			ghtest.Comment{Author: "release[bot]", Body: "This has been released in 2.5.1."})
		advised := f.oldThread(ghtest.Comment{Author: "fixer", Association: "CONTRIBUTOR", Body: "Set the name."})
		repeated := f.oldThread(ghtest.Comment{Author: "marker", Association: "CONTRIBUTOR", Body: "Duplicate of #1"})
		answered := f.remote.AddIssue(ghtest.Issue{Author: "asker"})
		f.remote.AddComment(answered, ghtest.Comment{Author: "helper", Body: "Which version?"})
		f.remote.AddComment(answered, ghtest.Comment{Author: "asker", Body: "The latest."})

		f.catchUp()
		f.wantMaintainers(fixed, "fixer")
		f.wantMaintainers(advised, "fixer")
		f.wantMaintainers(answered, "helper")
		if mark := f.issue(repeated).DuplicateMark; mark == nil || mark.Of != fixed {
			f.Errorf("a private member's mark is %+v", mark)
		}
		f.wantRequests("/permission", 5)

		f.catchUp()
		f.saveThread(fixed)
		f.wantMaintainers(fixed, "fixer")
		f.wantRequests("/permission", 5)
	})
}

func TestRoleLookUpsAreLimitedAndStartWithTheMostActive(t *testing.T) {
	eachDatabase(t, func(f *fixture) {
		var crowd []ghtest.Comment
		for i := range rolesPerHour + 20 {
			crowd = append(crowd,
				ghtest.Comment{Author: fmt.Sprint("claimant", i), Body: "Fixed in 2.5.1."},
				ghtest.Comment{Author: fmt.Sprint("bystander", i), Body: "Is this fixed?"})
		}
		f.remote.SetRole("zoe", "write")
		note := ghtest.Comment{Author: "zoe", Body: "Fixed by #12."}
		busy, quiet := f.oldThread(crowd...), f.oldThread(note, note)

		f.catchUp()
		f.catchUp()
		f.wantRequests("/permission", rolesPerHour)
		f.wantMaintainers(quiet, "zoe", "zoe")

		f.saveThread(busy)
		f.wantRequests("/permission", rolesPerHour+rolesPerThread)

		f.ageRoles(2 * time.Hour)
		f.catchUp()
		f.wantRequests("/permission", rolesPerHour+21)
	})
}

func TestAChangedRoleReachesTheIndexes(t *testing.T) {
	eachDatabase(t, func(f *fixture) {
		f.remote.SetRole("leaver", "write")
		f.remote.SetRole("stayer", "write")
		for _, login := range []string{"leaver", "stayer", "stranger", "joiner"} {
			f.oldThread(ghtest.Comment{Author: login, Body: "Fixed in 2.5.1."})
		}
		f.catchUp()
		f.remote.SetRole("leaver", "read")
		f.remote.SetRole("joiner", "write")
		f.ageRoles(roleLifetime + time.Hour)
		before, err := f.mirror.DB.Mirror(f.Context(), f.remote.ID)
		f.ok(err)

		latest := f.remote.AddIssue(ghtest.Issue{})
		f.remote.AddComment(latest, ghtest.Comment{Author: "joiner", Body: "Thanks."})
		f.saveThread(latest)
		f.wantMaintainers(latest, "joiner")
		f.catchUp()
		f.wantMaintainers(1)
		f.wantRequests("/stranger/permission", 1)

		changes, err := f.mirror.DB.Changes(f.Context(), f.remote.ID, before.Revision, 10)
		f.ok(err)
		var changed []int
		for _, change := range changes {
			changed = append(changed, change.Number)
		}
		if slices.Sort(changed); !slices.Equal(changed, []int{1, 4, latest}) {
			f.Errorf("indexes would load %v again", changed)
		}
	})
}

func TestTheAssociationStandsWhileRolesAreRefused(t *testing.T) {
	eachDatabase(t, func(f *fixture) {
		number := f.oldThread(ghtest.Comment{Author: "ada", Association: "MEMBER"}, ghtest.Comment{Author: "bo", Association: "MEMBER"})
		f.remote.SetRole("ada", "admin")
		f.github.Inject(ghtest.Failure{Kind: ghtest.ServerError, Status: 403, PathSuffix: "/permission", Times: 2})
		f.catchUp()
		f.saveThread(number)
		f.wantMaintainers(number, "ada", "bo")
		f.wantRequests("/permission", 2)

		f.catchUp()
		f.wantMaintainers(number, "ada")
	})
}
