package ghtest

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// SetLabels replaces the repository's labels. Issues keep those that they have.
func (r *Repo) SetLabels(names ...string) {
	defer r.lock()()
	r.labels = slices.Clone(names)
}

// Labels returns the repository's labels, with any that were created by adding them to an issue.
func (r *Repo) Labels() []string {
	defer r.lock()()
	return slices.Clone(r.labels)
}

// AddLabel has someone label an issue.
func (r *Repo) AddLabel(number int, actor, name string) {
	defer r.lock()()
	r.issues[number-1].addLabel(actor, name)
}

// RemoveLabel has someone take a label off an issue.
func (r *Repo) RemoveLabel(number int, actor, name string) {
	defer r.lock()()
	r.issues[number-1].removeLabel(actor, name)
}

// LabelWebhook builds a "label" event: "created", "edited" or "deleted".
func (r *Repo) LabelWebhook(action, name string) Webhook {
	defer r.lock()()
	return r.webhook("label", action, "admin", object{"label": r.labelObject(name)})
}

// IssueLabelWebhook builds the "issues" event that says "labeled" or "unlabeled".
func (r *Repo) IssueLabelWebhook(action string, number int, sender, name string) Webhook {
	defer r.lock()()
	return r.issues[number-1].labelWebhook(action, sender, name)
}

func (i *issue) labelWebhook(action, sender, name string) Webhook {
	return i.webhook(action, sender, object{"label": i.repo.labelObject(name)})
}

func indexOfLabel(labels []string, name string) int {
	return slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, name) })
}

func (i *issue) addLabel(actor, name string) bool {
	if indexOfLabel(i.Labels, name) >= 0 {
		return false
	}
	if known := indexOfLabel(i.repo.labels, name); known >= 0 {
		name = i.repo.labels[known]
	} else {
		i.repo.labels = append(i.repo.labels, name)
	}
	i.Labels = append(i.Labels, name)
	i.addEvent(Event{Kind: "labeled", Actor: actor, Label: name})
	return true
}

func (i *issue) removeLabel(actor, name string) bool {
	at := indexOfLabel(i.Labels, name)
	if at < 0 {
		return false
	}
	i.addEvent(Event{Kind: "unlabeled", Actor: actor, Label: i.Labels[at]})
	i.Labels = slices.Delete(i.Labels, at, at+1)
	return true
}

func listLabels(c *call) { replyPage(c, c.repo.labels, c.repo.labelObject) }

func addLabels(c *call) {
	var request struct{ Labels []string }
	i := c.findIssue()
	if i == nil || !c.decode(&request) {
		return
	}
	for _, name := range request.Labels {
		if i.addLabel(c.actor(), name) {
			c.repo.s.echo(i.labelWebhook("labeled", c.actor(), name))
		}
	}
	c.reply(http.StatusOK, objects(i.Labels, c.repo.labelObject))
}

func removeLabel(c *call) {
	i := c.findIssue()
	if i == nil {
		return
	}
	if !i.removeLabel(c.actor(), c.PathValue("name")) {
		c.fail(http.StatusNotFound, "Label does not exist")
		return
	}
	c.repo.s.echo(i.labelWebhook("unlabeled", c.actor(), c.PathValue("name")))
	c.reply(http.StatusOK, objects(i.Labels, c.repo.labelObject))
}

func (r *Repo) labelObject(name string) object {
	return object{
		"id": userID(name), "node_id": "L", "name": name, "color": "ededed", "default": false, "description": nil,
		"url": r.apiURL("/labels/%s", url.PathEscape(name)), "archived_at": nil, "archived_by": nil,
	}
}
