package reconcile

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/command"
	"github.com/tftriage/tftriage/triage"
)

// The texts of the triage comment, with a finding and with a request.
const (
	finding = "**Provider crashed** in `acme_queue`."
	request = "Please add the provider's version."
)

const (
	issueNumber = 7
	postID      = 50
)

var installed = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// A step changes the input that a test starts from.
type step func(*testing.T, *Input)

// newIssue is an issue that was just opened in a live repository, after some steps.
func newIssue(t *testing.T, steps ...step) Input {
	t.Helper()
	in := Input{
		Issue: Issue{Number: issueNumber, Author: user("reporter"), CreatedAt: installed.Add(time.Hour)},
		State: State{Changed: true}, Settings: config.DefaultSettings(), InstalledAt: installed,
		Details: &Details{Labels: []string{"bug", "urgent", "waiting"}},
	}
	for _, s := range steps {
		s(t, &in)
	}
	return in
}

func user(login string) Author {
	return Author{User: triage.User{Login: login, Maintainer: login == "maintainer", Bot: strings.HasSuffix(login, "[bot]")}}
}

func old(_ *testing.T, in *Input)       { in.Issue.CreatedAt = installed.AddDate(-1, 0, 0) }
func closed(_ *testing.T, in *Input)    { in.Issue.Closed = true }
func shadow(_ *testing.T, in *Input)    { in.Shadow = true }
func unchanged(_ *testing.T, in *Input) { in.State.Changed = false }
func deleted(_ *testing.T, in *Input)   { in.Posted = Post{CommentID: postID} }
func corrected(_ *testing.T, in *Input) { in.Posted.Body = "Corrected. " + in.Posted.Body }

// finished ends the open commands, as the caller does after a pass.
func finished(_ *testing.T, in *Input) { in.Commands = nil }

func openedBy(login string) step {
	return func(_ *testing.T, in *Input) { in.Issue.Author = user(login) }
}

func settled(eligibility Eligibility) step {
	return func(_ *testing.T, in *Input) { in.State.Eligibility = eligibility }
}

func recentPosts(count int) step {
	return func(_ *testing.T, in *Input) { in.RecentPosts = count }
}

func settings(yaml string) step {
	return func(t *testing.T, in *Input) {
		var err error
		if in.Settings, err = config.ParseSettings([]byte(yaml)); err != nil {
			t.Fatal(err)
		}
	}
}

func postedAs(text string) step {
	return func(_ *testing.T, in *Input) {
		in.Posted = Post{CommentID: postID, Body: WithMarker(TriageComment, text), TriedAt: in.Issue.CreatedAt}
	}
}

func posted(text string) step { return postedAs(text + whenNote(config.WhenFindings)) }

// event records a change on the issue: a label put on ("+bug") or taken off ("-bug"), or a
// reopening ("").
func event(change string, bySelf bool) step {
	return func(_ *testing.T, in *Input) {
		label, removed := strings.CutPrefix(strings.TrimPrefix(change, "+"), "-")
		in.Details.Events = append(in.Details.Events, Event{ID: int64(len(in.Details.Events) + 1), Label: label, Removed: removed, BySelf: bySelf})
		if in.Issue.Labels = withoutLabel(in.Issue.Labels, label); label == "" || removed {
			return
		}
		if in.Issue.Labels = append(in.Issue.Labels, label); bySelf {
			in.OurLabels = append(in.OurLabels, label)
		}
	}
}

func person(change string) step { return event(change, false) }
func bot(change string) step    { return event(change, true) }

// says adds a comment, newer than all others, and validates its commands.
func says(login, body string) step {
	return func(t *testing.T, in *Input) { arrives(int64(100+len(in.Comments)), login, body)(t, in) }
}

func commands(body string) step { return says("maintainer", body) }

// arrives is says for a comment with a given ID, which shows when it was written.
func arrives(id int64, login, body string) step { return validated(batchOf(id, login, body)) }

// late adds a maintainer's command from a time whose mode is not known.
func late(body string) step {
	batch := batchOf(99, "maintainer", body)
	batch.Late = true
	return validated(batch)
}

func validated(batch Batch) step {
	return func(_ *testing.T, in *Input) {
		if in.Comments = append(in.Comments, batch.Comment); !command.Present(batch.Comment.Body) {
			return
		}
		decision := in.Validate(batch)
		decision.Intent.LastEvent = LastEvent(in.Details.Events, batch.Comment.CreatedAt)
		in.State, in.Verdicts = decision.State, decision.Verdicts
		in.Commands = append(in.Commands, Command{CommentID: batch.Comment.ID, Intent: decision.Intent})
	}
}

// batchOf answers every look-up with an issue, a merged pull request and a comment that exist.
func batchOf(id int64, login, body string) Batch {
	at := installed.Add(2 * time.Hour)
	batch := Batch{
		Comment:     Comment{ID: id, Issue: issueNumber, Author: user(login), Body: body, CreatedAt: at, UpdatedAt: at},
		Fingerprint: command.Fingerprint(body), MayCommand: strings.HasPrefix(login, "maintainer"),
	}
	names := command.Repository{URL: "https://host", Labels: []string{"bug", "urgent", "waiting"}, Classes: []string{"crash", "timeout"}}
	for _, cmd := range command.Parse(body, names) {
		batch.Requests = append(batch.Requests, Request{
			Command: cmd, IssueID: 9000, Merged: true, Closed: true,
			Endorsed: Comment{Issue: 1, Body: "Use lower case.", CreatedAt: installed, UpdatedAt: installed},
		})
	}
	return batch
}

// planCase gives the writes that follow from some steps.
type planCase struct {
	name  string
	steps []step
	want  string
}

// runPlans plans each case with a report that has a comment and suggests the label "bug".
func runPlans(t *testing.T, text string, cases []planCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			in := newIssue(t, c.steps...)
			analysis, err := in.Analyze(func(config.CommentSettings) (triage.Report, error) {
				return triage.Report{Comment: text, Labels: []string{"bug"}, Withdrawn: in.Verdicts.Withdrawn}, nil
			})
			if err != nil {
				t.Fatal(err)
			}
			plan := in.Plan(analysis)
			if got := writes(plan); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if diff := cmp.Diff(newIssue(t, c.steps...), in); diff != "" {
				t.Errorf("planning changed its input:\n%s", diff)
			}
		})
	}
}

// writes lists what a plan would do, as in "comment; label bug; react".
func writes(plan Plan) string {
	actions := append([]Action{plan.Comment}, plan.Changes...)
	for _, cmd := range plan.Commands {
		actions = append(actions, cmd.Answer(false)...)
	}
	var list []string
	for _, a := range actions {
		switch {
		case a.Kind == "", a.Skipped:
		case a.Kind == AddLabels, a.Kind == RemoveLabel, a.Kind == DisownLabel:
			list = append(list, string(a.Kind)+" "+a.Content)
		case a.OriginalID != 0:
			list = append(list, "close as duplicate")
		default:
			list = append(list, string(a.Kind))
		}
	}
	return strings.Join(list, "; ")
}
