package reconcile

import (
	"testing"

	"github.com/tftriage/tftriage/config"
)

func TestWhoIsToldOfAReleasedFix(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*Input)
		want   bool
	}{
		"the comment stands":       {func(*Input) {}, true},
		"closed":                   {func(in *Input) { in.Issue.Closed = true }, false},
		"muted":                    {func(in *Input) { in.State.Muted, in.Verdicts.FixedBy = true, 9 }, false},
		"called wrong":             {func(in *Input) { in.Verdicts.Withdrawn = true }, false},
		"the comment was deleted":  {func(in *Input) { in.Posted.Body = "" }, false},
		"pull requests are hidden": {func(in *Input) { in.Settings.Comment.Hide = []config.Section{config.SectionPulls} }, false},
		"never commented on":       {func(in *Input) { in.Posted = Post{} }, false},
		"only a recorded fix":      {func(in *Input) { in.Posted, in.Verdicts.FixedBy = Post{}, 9 }, true},
	} {
		in := Input{Posted: Post{CommentID: 1, Body: "a finding"}}
		if test.change(&in); in.MayAnnounceFix() != test.want {
			t.Errorf("%s: got %t", name, !test.want)
		}
	}
}
