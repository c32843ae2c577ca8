package workflow

import (
	"strings"
	"testing"
	"time"

	"github.com/tftriage/tftriage/internal/gh"
)

var actions = gh.User{Login: "github-actions[bot]", Bot: true}

func TestRead(t *testing.T) {
	muted := Header(&State{Repo: 7, Issue: 12, Muted: true})
	for name, c := range map[string]struct {
		author      gh.User
		body        string
		edited      bool
		ours, state bool
	}{
		"with a state":               {author: actions, body: muted + "Text", ours: true, state: true},
		"without one":                {author: actions, body: Header(nil) + "Text", ours: true},
		"saved in GitHub's editor":   {author: actions, body: strings.Replace(muted, "\n", "\r\n", 1) + "Text", edited: true, ours: true, state: true},
		"a person typed above":       {author: actions, body: "Wrong!\n" + muted + "Text", edited: true},
		"repeated by a workflow":     {author: actions, body: "You wrote:\n" + muted + "Text"},
		"another workflow's":         {author: actions, body: "This issue is stale."},
		"typed by a person":          {author: gh.User{Login: "github-actions"}, body: muted + "Text"},
		"another bot's":              {author: gh.User{Login: "helper[bot]", Bot: true}, body: muted + "Text"},
		"from another repository":    {author: actions, body: Header(&State{Repo: 8, Issue: 12, Muted: true}) + "Text", ours: true},
		"damaged":                    {author: actions, body: strings.Replace(muted, "true", "yes", 1) + "Text", ours: true},
		"with a later version's key": {author: actions, body: strings.Replace(muted, "{", `{"new":1,`, 1) + "Text", ours: true, state: true},
	} {
		comment := gh.Comment{Issue: 12, Author: c.author, Body: c.body}
		if c.edited {
			comment.UpdatedAt = time.Unix(1, 0)
		}
		got, ours := Read(comment, 7)
		if ours != c.ours || (got.State != nil && got.State.Muted) != c.state || ours && strings.Contains(got.Text, "<!--") {
			t.Errorf("%s: got %+v, %v", name, got, ours)
		}
	}
}

func FuzzHeader(f *testing.F) {
	f.Add("bug", "Text")
	f.Add("} -->\n@team <!-- tftriage-action -->", "<!-- tftriage-action {\"repo\":7,\"issue\":12,\"muted\":true} -->\n")
	f.Fuzz(func(t *testing.T, label, text string) {
		state := State{Repo: 7, Issue: 12, Labels: []string{strings.ToValidUTF8(label, "")}}
		header := Header(&state)
		got, ours := Read(gh.Comment{Issue: 12, Author: actions, Body: header + text}, 7)
		if !ours || got.Text != text || got.State == nil || !got.State.Equal(state) || strings.Count(header, ">") != 1 {
			t.Errorf("%q came back as %+v", header+text, got)
		}
	})
}
