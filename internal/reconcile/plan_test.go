package reconcile

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/triage"
)

func TestWhenTheBotComments(t *testing.T) {
	commandsOnly, ignoring := settings("mode: commands-only"), settings("ignore: {authors: [Reporter]}")
	runPlans(t, finding, []planCase{
		{"a new issue", nil, "comment"},
		{"an old issue", []step{old}, ""},
		{"an old issue, on command", []step{old, commands("/triage")}, "comment; react"},
		{"an old issue, at its reporter's command", []step{old, says("reporter", "/triage")}, "comment; react"},
		{"an old issue, after help", []step{old, commands("/triage help")}, "reply; react"},
		{"a closed issue", []step{closed}, ""},
		{"a bot's issue", []step{openedBy("nightly[bot]")}, ""},
		{"an ignored author", []step{ignoring}, ""},
		{"an ignored label", []step{settings("ignore: {labels: [urg*]}"), person("+urgent")}, ""},
		{"an ignored author's command", []step{ignoring, says("reporter", "/triage")}, ""},
		{"an ignored issue, on command", []step{ignoring, commands("/triage")}, "comment; react"},
		{"commands-only", []step{commandsOnly}, ""},
		{"commands-only, on command", []step{commandsOnly, commands("/triage")}, "comment; react"},
		{"commands-only keeps a comment true", []step{commandsOnly, posted("Outdated.")}, "edit-comment"},
		{"opened before going live", []step{settled(PassedOver)}, ""},
		{"opened in shadow, now live", []step{settled(Rehearsed)}, ""},
		{"shadow plans the comment, for the log", []step{shadow}, "comment"},

		{"a comment that is current", []step{posted(finding)}, ""},
		{"a comment that is outdated", []step{posted("Outdated.")}, "edit-comment"},
		{"a stranger's command refreshes nothing", []step{posted("Outdated."), unchanged, says("stranger", "/triage")}, ""},
		{"a person's edit", []step{posted("Outdated."), corrected}, ""},
		{"a person's edit, on command", []step{posted("Outdated."), corrected, commands("/triage")}, "edit-comment; react"},
		{"a person's edit, called wrong", []step{posted("Outdated."), corrected, commands("/triage wrong")}, "edit-comment; react"},
		{"a deleted comment", []step{deleted}, ""},
		{"a deleted comment, at the reporter's command", []step{deleted, says("reporter", "/triage")}, "react"},
		{"a deleted comment, on command", []step{deleted, commands("/triage")}, "comment; react"},
		{"muted", []step{posted("Outdated."), commands("/triage mute"), finished, says("reporter", "/triage")}, ""},
		{"unmuted", []step{posted("Outdated."), commands("/triage mute"), finished, commands("/triage unmute")}, "edit-comment; react"},
	})
	runPlans(t, "", []planCase{
		{"no finding", nil, ""},
		{"no finding is left", []step{posted(finding)}, "edit-comment"},
	})
}

func TestAModeSettlesANewIssuesEligibility(t *testing.T) {
	for want, s := range map[Eligibility]step{Invited: settings(""), Rehearsed: shadow, PassedOver: settings("mode: commands-only"), Unsettled: old} {
		if got := newIssue(t, s).Eligibility(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheDailyLimit(t *testing.T) {
	limit := settings("comment: {daily_limit: 2}\nlabels: {apply: [bug]}")
	runPlans(t, finding, []planCase{
		{"below it", []step{limit, recentPosts(1)}, "comment; label bug"},
		{"at it", []step{limit, recentPosts(2)}, ""},
		{"in shadow", []step{limit, shadow, recentPosts(2)}, ""},
		{"the reporter's command", []step{limit, recentPosts(2), says("reporter", "/triage")}, ""},
		{"a maintainer's command", []step{limit, recentPosts(2), commands("/triage")}, "comment; label bug; react"},
		{"an edit", []step{limit, recentPosts(2), posted("Outdated.")}, "edit-comment; label bug"},
	})
	plan := newIssue(t, limit, recentPosts(2)).Plan(&Analysis{Report: triage.Report{Comment: finding}})
	if !plan.OverLimit || plan.Eligibility != PassedOver {
		t.Errorf("the comment could still come the next day: %+v", plan)
	}
}

func TestLabels(t *testing.T) {
	applying, current := settings("labels: {apply: [bug]}"), posted(finding)
	noLabels := func(_ *testing.T, in *Input) { in.Details.Labels = nil }
	runPlans(t, finding, []planCase{
		{"not listed", []step{current}, ""},
		{"listed", []step{current, applying}, "label bug"},
		{"already there", []step{current, applying, person("+Bug")}, ""},
		{"never created", []step{current, applying, noLabels}, ""},
		{"removed by a person", []step{current, applying, bot("+bug"), person("-bug")}, ""},
		{"accepted", []step{current, commands("/triage accept")}, "label bug; react"},
		{"accepted twice", []step{current, bot("+bug"), commands("/triage accept")}, "react"},
		{"accepted, but removed before", []step{current, person("-bug"), commands("/triage accept")}, "reply"},
		{"named, though removed before", []step{current, person("-bug"), commands("/triage accept bug")}, "label bug; disown-label bug; react"},
		{"named, and removed since", []step{current, commands("/triage accept bug urgent"), person("-bug")}, "label urgent; disown-label urgent; react"},
		{"wrong takes off only ours", []step{current, bot("+bug"), person("+urgent"), commands("/triage wrong")}, "unlabel bug; react"},
		{"wrong leaves one that a person put back", []step{current, bot("+bug"), person("+bug"), commands("/triage wrong")}, "disown-label bug; react"},
		{"wrong leaves those that were named", []step{current, bot("+bug"), commands("/triage accept bug urgent"), commands("/triage wrong")},
			"label urgent; disown-label bug; disown-label urgent; react; react"},
		{"none after wrong", []step{current, applying, commands("/triage wrong"), finished}, ""},
		{"a late wrong", []step{current, bot("+bug"), arrives(102, "maintainer", "/triage accept"), finished, arrives(101, "maintainer", "/triage wrong")}, "react"},
		{"a late accept", []step{current, arrives(102, "maintainer", "/triage wrong"), finished, arrives(101, "maintainer", "/triage accept")}, "react"},
	})
}

func TestClosing(t *testing.T) {
	current := posted(finding)
	runPlans(t, finding, []planCase{
		{"a verdict alone", []step{current, commands("/triage dup #1\n/triage fixed-by #2")}, "react"},
		{"as a duplicate", []step{current, commands("/triage dup #1 close")}, "close as duplicate; react"},
		{"as fixed", []step{current, commands("/triage fixed-by #2 close")}, "close; react"},
		{"closed already", []step{current, closed, commands("/triage fixed-by #2 close")}, "react"},
		{"reopened before", []step{current, person(""), commands("/triage fixed-by #2 close")}, "close; react"},
		{"reopened since", []step{current, commands("/triage fixed-by #2 close"), person("")}, "react"},
		{"undone before it ran", []step{current, commands("/triage dup #1 close"), commands("/triage not-dup #1")}, "react; react"},
		{"a late dup", []step{current, arrives(102, "maintainer", "/triage not-dup #1"), finished, arrives(101, "maintainer", "/triage dup #1 close")}, "react"},
		{"a late fix", []step{current, arrives(102, "maintainer", "/triage wrong"), finished, arrives(101, "maintainer", "/triage fixed-by #2 close")}, "react"},
	})
}

func TestACommandThatMayDateFromShadowModeClosesNothing(t *testing.T) {
	current, closing := posted(finding), late("/triage dup #1 close")
	runPlans(t, finding, []planCase{
		{"as a duplicate", []step{current, closing}, "reply; react"},
		{"as fixed", []step{current, late("/triage fixed-by #2 close")}, "reply; react"},
		{"closed already", []step{current, closed, closing}, "react"},
		{"reopened since", []step{current, closing, person("")}, "react"},
		{"written again", []step{current, closing, commands("/triage dup #1 close")}, "close as duplicate; react; react"},
		{"wrong, of a comment that was withheld", []step{old, late("/triage wrong")}, "react"},
	})
}

func TestTheWaitingLabel(t *testing.T) {
	on, asked, waiting := settings("labels: {waiting: Waiting}"), posted(request), bot("+waiting")
	edited := func(_ *testing.T, in *Input) { in.State.EditedAt = in.Posted.TriedAt.Add(time.Minute) }
	runPlans(t, request, []planCase{
		{"not set", nil, "comment"},
		{"comes with the request", []step{on}, "comment; label waiting"},
		{"a stranger's reply", []step{on, asked, waiting, says("stranger", "Me too.")}, ""},
		{"the reporter's bare command", []step{on, asked, waiting, says("reporter", "/triage")}, "react"},
		{"the reporter's reply", []step{on, asked, waiting, says("reporter", "I will ask.")}, "unlabel waiting"},
		{"the reporter's edit", []step{on, asked, waiting, edited}, "unlabel waiting"},
		{"only once", []step{on, asked, waiting, bot("-waiting"), commands("/triage")}, "react"},
		{"muted", []step{on, asked, waiting, commands("/triage mute"), finished, edited}, ""},
		{"removed by a person", []step{on, asked, waiting, person("-waiting"), commands("/triage")}, "react"},
		{"applied by a person", []step{on, asked, person("+waiting"), edited}, ""},
		{"named by a maintainer", []step{on, asked, edited, commands("/triage accept waiting")}, "label waiting; disown-label waiting; react"},
		{"a request that nobody can see", []step{on, posted(finding), corrected}, ""},
	})
	runPlans(t, finding, []planCase{{"goes with the request", []step{on, asked, waiting}, "edit-comment; unlabel waiting"}})
}

func TestAFailureOfTheModelKeepsItsFinding(t *testing.T) {
	const byModel = "**Likely the same bug as** #1, says a language model."
	failed := triage.Report{Comment: finding, Faults: []error{errors.New("401")}}
	leaked := failed
	leaked.Facts.Credentials = []string{"a token"}
	for _, c := range []struct {
		name   string
		report triage.Report
		steps  []step
		want   string
	}{
		{"it fails", failed, []step{posted(byModel)}, ""},
		{"at the reporter's command", failed, []step{posted(byModel), says("reporter", "/triage")}, "react"},
		{"it has changed its mind", triage.Report{Comment: finding}, []step{posted(byModel)}, "edit-comment"},
		{"it had found nothing", failed, []step{posted("Outdated.")}, "edit-comment"},
		{"a verdict", failed, []step{posted(byModel), commands("/triage not-dup #1")}, "edit-comment; react"},
		{"a credential", leaked, []step{posted(byModel)}, "edit-comment"},
		{"a link that may have ended", failed, []step{posted(byModel + " [Try this](#issuecomment-5)")}, "edit-comment"},
	} {
		if got := writes(newIssue(t, c.steps...).Plan(&Analysis{Report: c.report, When: config.WhenFindings})); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhyAnIssueGetsNoReport(t *testing.T) {
	for _, c := range []struct {
		steps   []step
		why     string
		mayWarn bool
	}{
		{nil, "", false},
		{[]step{old}, "while the bot was live", false},
		{[]step{closed}, "closed", false},
		{[]step{openedBy("nightly[bot]")}, "a bot opened", false},
		{[]step{settings("mode: commands-only")}, "commands-only", false},
		{[]step{settings("ignore: {authors: [reporter]}")}, "ignore", false},
		{[]step{deleted}, "may have posted before", true},
		{[]step{deleted, old}, "may have posted before", false},
		{[]step{deleted, commands("/triage mute")}, "muted", false},
	} {
		in := newIssue(t, c.steps...)
		if why := in.WhyNoReport(); !strings.Contains(why, c.why) || (why == "") != (c.why == "") || in.MayWarn() != c.mayWarn {
			t.Errorf("got %q and %t, want %q and %t", why, in.MayWarn(), c.why, c.mayWarn)
		}
	}
}

func TestTheSettingsOfAnAnalysis(t *testing.T) {
	classified := settings("comment: {when: classified}")
	for _, c := range []struct {
		name  string
		steps []step
		when  config.When
		asks  bool
	}{
		{"a new issue", nil, config.WhenFindings, true},
		{"the setting", []step{classified}, config.WhenClassified, true},
		{"a comment outlives the setting", []step{classified, posted(finding)}, config.WhenFindings, true},
		{"and the default", []step{postedAs(finding + whenNote(config.WhenClassified))}, config.WhenClassified, true},
		{"an earlier release's comment", []step{postedAs(finding)}, config.WhenClassified, true},
		{"a command gets stock advice", []step{commands("/triage")}, config.WhenClassified, true},
		{"a stranger has commented", []step{says("stranger", "Me too.")}, config.WhenFindings, true},
		{"a maintainer has commented", []step{says("maintainer", "I see it too.")}, config.WhenFindings, false},
		{"a request stays through a discussion", []step{posted(request), says("reporter", "Soon.")}, config.WhenFindings, true},
	} {
		var last config.CommentSettings
		analysis, err := newIssue(t, c.steps...).Analyze(func(s config.CommentSettings) (triage.Report, error) {
			last = s
			return triage.Report{Classes: []triage.Class{{ID: "timeout"}}}, nil
		})
		if err != nil || analysis.When != c.when || last.When != c.when || last.Shows(config.SectionRequest) != c.asks {
			t.Errorf("%s: analysed with %+v; error %v", c.name, last, err)
		}
	}
}
