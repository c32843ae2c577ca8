package issuefile_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/issuefile"
)

func TestClosingPullRequestsOfTheSameRepositoryAreRead(t *testing.T) {
	file, err := issuefile.Read(strings.NewReader(`[
		{"number":4,"createdAt":"2026-03-01T00:00:00Z","url":"https://github.com/acme/dns/issues/4","closedByPullRequestsReferences":[
			{"number":7,"url":"https://github.com/Acme/DNS/pull/7"},{"number":8,"url":"https://github.com/acme/generator/pull/8"}]},
		{"number":5,"createdAt":"2026-03-02T00:00:00Z","url":"https://github.com/acme/dns/issues/5","closedByPullRequestsReferences":[]}]`))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[int][]int{4: {7}}, file.ClosedBy); diff != "" {
		t.Error(diff)
	}
}
