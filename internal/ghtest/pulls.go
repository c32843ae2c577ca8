package ghtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// Pull is what a pull request has beyond an Issue. Zero fields get plain defaults.
type Pull struct {
	Draft         bool
	HeadSHA, Base string
	MergedAt      time.Time
	Files         []PullFile
}

// PullFile is a file that a pull request changes.
type PullFile struct{ Path, Patch string }

// AddPull opens a pull request and returns its number. CloseIssue closes it.
func (r *Repo) AddPull(state Issue, pull Pull) int {
	defer r.lock()()
	state.PullRequest = true
	i := r.addIssue(state)
	pull.HeadSHA = cmp.Or(pull.HeadSHA, fmt.Sprintf("%040x", r.s.nextID()))
	pull.Base = cmp.Or(pull.Base, "main")
	i.pull, i.ClosedAt = &pull, cmp.Or(i.ClosedAt, pull.MergedAt)
	return i.Number
}

// PullWebhook builds a "pull_request" event, such as "synchronize".
func (r *Repo) PullWebhook(action string, number int) Webhook {
	defer r.lock()()
	i := r.issues[number-1]
	return r.webhook("pull_request", action, i.Author, object{"number": number, "pull_request": i.pullObject()})
}

func (c *call) findPull() *issue {
	if number := int(c.number("number")); number >= 1 && number <= len(c.repo.issues) && c.repo.issues[number-1].pull != nil {
		return c.repo.issues[number-1]
	}
	c.notFound()
	return nil
}

func listPulls(c *call) {
	order, state := c.order("desc"), cmp.Or(c.query("state"), "open")
	pulls := slices.DeleteFunc(slices.Clone(c.repo.issues), func(i *issue) bool {
		return i.pull == nil || (state != "all" && state != i.state())
	})
	slices.SortFunc(pulls, func(a, b *issue) int {
		return order(a.CreatedAt, a.UpdatedAt, a.ID).compare(order(b.CreatedAt, b.UpdatedAt, b.ID))
	})
	replyPage(c, pulls, (*issue).pullObject)
}

func getPull(c *call) {
	if i := c.findPull(); i != nil {
		c.reply(http.StatusOK, i.pullObject())
	}
}

func listPullFiles(c *call) {
	i := c.findPull()
	if i == nil {
		return
	}
	replyPage(c, i.pull.Files, func(file PullFile) object {
		return object{
			"filename": file.Path, "patch": file.Patch, "status": "modified", "sha": i.pull.HeadSHA,
			"additions": 1, "deletions": 1, "changes": 2,
		}.withLinks(c.repo.apiURL("/pulls/%d", i.Number), "blob contents raw")
	})
}

func (i *issue) pullObject() object {
	r, link := i.repo, i.repo.apiURL("/pulls/%d", i.Number)
	end := func(ref, sha string) object {
		return object{"label": ref, "ref": ref, "sha": sha, "repo": r.object(), "user": r.s.userObject(i.Author)}
	}
	links := object{}
	for _, name := range []string{"comments", "commits", "html", "issue", "review_comment", "review_comments", "self", "statuses"} {
		links[name] = object{"href": link}
	}
	o := i.object().withLinks(link, "commits diff issue patch review_comment review_comments statuses").
		with(nil, "auto_merge merge_commit_sha mergeable merged_by").
		with(0, "additions changed_files commits deletions review_comments")
	delete(o, "pull_request")
	o["url"], o["_links"], o["head"], o["base"] = link, links, end("topic", i.pull.HeadSHA), end(i.pull.Base, i.pull.HeadSHA)
	o["draft"], o["merged"], o["merged_at"] = i.pull.Draft, !i.pull.MergedAt.IsZero(), orNull(i.pull.MergedAt)
	o["mergeable_state"], o["maintainer_can_modify"] = "unknown", false
	return o
}
