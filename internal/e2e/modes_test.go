package e2e

import (
	"slices"
	"testing"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/ghtest"
)

func (w *world) wantLabels(number int, want ...string) {
	w.t.Helper()
	w.settle()
	if got := slices.Sorted(slices.Values(w.repo.Issue(number).Labels)); !slices.Equal(got, want) {
		w.t.Errorf("issue %d has the labels %q, want %q", number, got, want)
	}
}

func TestShadowAndReadOnlyRecordAndLeaveNoBacklog(t *testing.T) {
	const labelling = "labels: {apply: [bug]}\n"
	t.Parallel()
	for name, quiet := range map[string]struct{ settings, variable string }{
		"shadow":    {"mode: shadow\n", "TFTRIAGE_READ_ONLY=false"},
		"read-only": {"mode: live\n", "TFTRIAGE_READ_ONLY=true"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t).configure(quiet.settings + labelling)
			w.repo.SetLabels("bug")
			w.start(quiet.variable).install()
			first, second := w.openBug(), w.openBug()
			w.say(second, maintainer, "/triage dup #1 close\n/triage help")
			w.wantWrites(0)
			wantText(t, w.run("log", "--outcome", "withheld", "--content"),
				"  comment  ", "  label  ", "  close  ", "  reply  ", "  react  ", "`acme_dns_record`")

			w.app.kill()
			w.start().configure(labelling)
			w.edit(first, bugReport+"More.")
			w.say(second, reporter, "More.")
			w.wantWrites(0)
			w.comment(w.openBug())
		})
	}
}

func TestCommandsOnly(t *testing.T) {
	w := newWorld(t).configure("mode: commands-only").start().install()
	unasked, asked := w.openBug(), w.openBug()
	w.wantWrites(0)
	w.say(asked, maintainer, "/triage")
	w.comment(asked)

	w.configure("mode: live").edit(unasked, bugReport+"More.")
	w.comments(unasked, 0)
}

func TestOff(t *testing.T) {
	w := newWorld(t).configure("mode: off").start()
	number := w.openBug()
	w.say(number, maintainer, "/triage")
	w.awaitIdle()
	if copied := w.column(`SELECT number FROM copied_issues`); len(copied) > 0 {
		t.Errorf("issues %q were copied", copied)
	}
	w.configure("mode: live").awaitImport()
	w.edit(number, bugReport+"More.")
	w.wantWrites(0)
}

func TestABrokenFileIsNeverLouder(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.configure("mdoe: live").start().openBug()
		w.wantWrites(0)
		wantText(t, w.run("log"), "staying in shadow mode", "line 1", "withheld")

		w.configure("ignore: {authors: [stranger]}").comment(w.openBug())
		w.configure("ignore: {authors: [")
		w.app.kill()
		w.start().comment(w.openBug())
		ignored := w.addBug(func(issue *ghtest.Issue) { issue.Author = stranger })
		w.deliver(w.repo.IssueWebhook("opened", ignored, ""))
		w.comments(ignored, 0)
		wantText(t, w.run("log"), "keeping the last good settings")
	})
}

func TestAMisnamedFileIsNeverLouder(t *testing.T) {
	w := newWorld(t)
	w.repo.SetFile(".github/triage.yaml", "mode: shadow")
	w.start().openBug()
	w.wantWrites(0)
	wantText(t, w.run("log", "--outcome", "failed"), "staying in shadow mode", "triage.yaml is not read")
}

func TestTheOrganisationsSettingsAreTheFallback(t *testing.T) {
	w := newWorld(t).start().install()
	defaults := w.github.AddRepo("acme/.github")
	w.comment(w.openBug())

	defaults.SetFile(config.SettingsPath, "mode: off")
	w.deliver(defaults.PushWebhook("refs/heads/main", config.SettingsPath))
	w.comments(w.openBug(), 0)
	w.configure("# Our own, with every default.").comment(w.openBug())
}

func TestPrivateSettingsSupplyNoTextToAPublicRepository(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("project-falcon")
	w.start()
	defaults := w.github.AddRepo("acme/.github")
	defaults.SetPrivate(true)
	defaults.SetFile(config.SettingsPath, "comment: {hide: [commands]}\nlabels: {resources: {acme_dns_*: [project-falcon]}}")
	wantNoText(t, w.comment(w.openBug()).Body, "project-falcon", "/triage")

	w.repo.SetPrivate(true)
	wantText(t, w.comment(w.openBug()).Body, "project-falcon")
}

func TestTheDailyLimit(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, w *world) {
		w.configure("comment: {daily_limit: 2}").startReplicas()
		for range 6 {
			w.open(bugTitle, bugReport)
		}
		w.settle()
		over := w.openBug()
		if posts := w.posts(); len(posts) != 2 {
			t.Errorf("%d comments", len(posts))
		}
		wantText(t, w.run("log", "--outcome", "skipped"), "daily_limit")
		w.say(over, maintainer, "/triage")
		w.comment(over)
	})
}

func TestShadowRehearsesTheDailyLimit(t *testing.T) {
	w := newWorld(t).configure("mode: shadow\ncomment: {daily_limit: 1}").start().install()
	w.openBug()
	w.settle()
	w.openBug()
	w.wantWrites(0)
	wantText(t, w.run("log", "--outcome", "skipped"), "#2", "daily_limit")
	wantNoText(t, w.run("log", "--outcome", "withheld"), "acme#2")
}

func TestALabelThatTheIssueHasIsNotSuggested(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("bug")
	number := w.start().addBug(func(issue *ghtest.Issue) { issue.Labels = []string{"bug"} })
	w.deliver(w.repo.IssueWebhook("opened", number, ""))
	wantNoText(t, w.comment(number).Body, "Suggested labels")
}

func TestLabelsAreAppliedOnlyAsAllowed(t *testing.T) {
	w := newWorld(t)
	w.repo.SetLabels("bug", "service/dns", "service/old")
	unconfigured := w.start().openBug()
	wantText(t, w.comment(unconfigured).Body, "Suggested labels: `bug`")
	w.wantLabels(unconfigured)

	w.configure("labels: {apply: [service/*], resources: {acme_dns_*: [service/dns, service/old, service/missing]}}")
	w.repo.SetLabels("bug", "service/dns") // The event that says so is lost.
	number := w.openBug()
	w.wantLabels(number, "service/dns")
	if labels := w.repo.Labels(); len(labels) != 2 {
		t.Errorf("the App created a label: %q", labels)
	}

	w.repo.RemoveLabel(number, maintainer, "service/dns")
	w.edit(number, bugReport+"More.")
	w.say(number, maintainer, "/triage accept")
	w.wantLabels(number, "bug")
}
