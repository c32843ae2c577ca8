package digest

import (
	"cmp"
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/tftriage/tftriage/triage"
)

// minRecurringReports is how often a bug must have been reported to count as recurring.
const minRecurringReports = 3

// bug is a main issue with the reports that repeat it.
type bug struct {
	main int
	headline
	// reports are newest first. They lack a main issue that the source lacks.
	reports []*entry
}

// sortBugs finds the likely regressions and the recurring bugs among those reported this week.
func sortBugs(c collection, release string) (regressions, recurring []bug) {
	release = cmp.Or(release, newestReportedVersion(c))
	for _, b := range groupBugs(c) {
		switch {
		case b.reports[0].week != 0:
		case b.hasOpenReport() && b.isRegression(release):
			regressions = append(regressions, b)
		case b.timesReported() >= minRecurringReports:
			recurring = append(recurring, b)
		}
	}
	slices.SortStableFunc(regressions, func(a, b bug) int { return reporters(b.reports) - reporters(a.reports) })
	slices.SortStableFunc(recurring, func(a, b bug) int { return b.timesReported() - a.timesReported() })
	return regressions, recurring
}

func groupBugs(c collection) []bug {
	repeats := map[int]int{}
	for _, e := range c.entries {
		repeats[e.number] = e.duplicateOf
	}
	var bugs []bug
	mains := mainIssues(repeats)
	place := map[int]int{}
	for _, e := range c.where(func(e *entry) bool { return e.isBug }) {
		main := mains[e.number]
		if _, seen := place[main]; !seen {
			place[main] = len(bugs)
			bugs = append(bugs, bug{main: main, headline: c.headlines[main]})
		}
		bugs[place[main]].reports = append(bugs[place[main]].reports, e)
	}
	return bugs
}

// mainIssues follows each issue's duplicates to their end, passing each link once. A maintainer
// can point to a later issue, so there can be a cycle, which resolves to its oldest issue.
func mainIssues(repeats map[int]int) map[int]int {
	mains := map[int]int{}
	for number := range repeats {
		var chain []int
		place := map[int]int{}
		for ; mains[number] == 0; number = repeats[number] {
			if start, seen := place[number]; seen {
				mains[number] = slices.Min(chain[start:])
				break
			}
			if repeats[number] == 0 {
				mains[number] = number
				break
			}
			place[number], chain = len(chain), append(chain, number)
		}
		for _, link := range chain {
			mains[link] = mains[number]
		}
	}
	return mains
}

func (b bug) hasMain() bool {
	return slices.ContainsFunc(b.reports, func(e *entry) bool { return e.number == b.main })
}

func (b bug) hasOpenReport() bool {
	return slices.ContainsFunc(b.reports, func(e *entry) bool { return e.open })
}

func (b bug) timesReported() int {
	if b.hasMain() {
		return len(b.reports)
	}
	return len(b.reports) + 1
}

// firstVersion is the oldest version that the bug was reported on.
func (b bug) firstVersion() (first string) {
	for _, e := range b.reports {
		if e.version != "" && (first == "" || compareVersions(e.version, first) < 0) {
			first = e.version
		}
	}
	return first
}

// isRegression asks for more than a new bug on the newest release, since most
// people report on that one: a second reporter, a version that worked, or a suspect.
func (b bug) isRegression(release string) bool {
	first, oldest := b.firstVersion(), b.reports[len(b.reports)-1]
	// An old report that names no version may well be from before the release.
	predates := oldest.version == "" && oldest.week > 1
	if release == "" || first == "" || !b.hasMain() || predates || compareVersions(first, release) < 0 {
		return false
	}
	return reporters(b.reports) > 1 || slices.ContainsFunc(b.reports, func(e *entry) bool { return e.lastGood != "" || len(e.causes) > 0 })
}

// suspects are the two pull requests that most of the reports name as a cause.
func (b bug) suspects() []triage.Pull {
	var causes []triage.Pull
	for _, e := range b.reports {
		causes = append(causes, e.causes...)
	}
	ranked, _ := commonestFirst(causes)
	return ranked[:min(len(ranked), 2)]
}

// openPull is the open pull request that bears on most of the open reports, and on how many.
func (b bug) openPull() (triage.Pull, int) {
	var pulls []triage.Pull
	for _, e := range b.reports {
		if e.open {
			pulls = append(pulls, e.openPulls...)
		}
	}
	if ranked, counts := commonestFirst(pulls); len(ranked) > 0 {
		return ranked[0], counts[idOf(ranked[0])]
	}
	return triage.Pull{}, 0
}

// pullID tells changes apart. A commit without a pull request has only its hash.
type pullID struct {
	repo   string
	number int
	hash   string
}

func idOf(pull triage.Pull) pullID { return pullID{pull.Repo, pull.Number, pull.Hash} }

// commonestFirst lists each pull request once, and counts them.
func commonestFirst(pulls []triage.Pull) (ranked []triage.Pull, counts map[pullID]int) {
	counts = map[pullID]int{}
	for _, pull := range pulls {
		if counts[idOf(pull)]++; counts[idOf(pull)] == 1 {
			ranked = append(ranked, pull)
		}
	}
	slices.SortStableFunc(ranked, func(a, b triage.Pull) int { return counts[idOf(b)] - counts[idOf(a)] })
	return ranked, counts
}

// newestReportedVersion is the highest that two people have reached, since one may mistype.
func newestReportedVersion(c collection) string {
	versioned := c.where(func(e *entry) bool { return e.version != "" })
	slices.SortFunc(versioned, func(a, b *entry) int { return compareVersions(b.version, a.version) })
	for _, e := range versioned {
		if e.reporter != versioned[0].reporter {
			return e.version
		}
	}
	return ""
}

// compareVersions puts what is not a version before all that are.
func compareVersions(a, b string) int {
	left, leftErr := version.NewVersion(a)
	right, rightErr := version.NewVersion(b)
	if leftErr != nil || rightErr != nil {
		return trueFirst(leftErr != nil, rightErr != nil)
	}
	return left.Compare(right)
}
