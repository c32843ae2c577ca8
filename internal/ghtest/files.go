package ghtest

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
)

// maxInlineFile is the largest file whose content GitHub includes.
const maxInlineFile = 1 << 20

// SetFile puts a file on the default branch, which is "main".
func (r *Repo) SetFile(path, content string) {
	defer r.lock()()
	r.files[path] = content
}

// PushWebhook builds the event for a push of one commit, to a ref such as
// "refs/heads/main", that modified some paths.
func (r *Repo) PushWebhook(ref string, paths ...string) Webhook {
	defer r.lock()()
	sha := fmt.Sprintf("%040x", r.s.nextID())
	commit := object{"id": sha, "added": []string{}, "removed": []string{}, "modified": append([]string{}, paths...)}
	return r.webhook("push", "", "admin", object{"ref": ref, "after": sha, "commits": []object{commit}, "head_commit": commit})
}

// ReleaseWebhook builds a "release" event, such as "published".
func (r *Repo) ReleaseWebhook(action, tag string) Webhook {
	defer r.lock()()
	return r.webhook("release", action, "admin", object{"release": object{"id": r.s.nextID(), "tag_name": tag}})
}

func getFile(c *call) {
	name := c.PathValue("path")
	content, ok := c.repo.files[name]
	if !ok {
		c.notFound()
		return
	}
	link := c.repo.apiURL("/contents/%s", name)
	file := object{
		"type": "file", "name": path.Base(name), "path": name, "size": len(content), "sha": fmt.Sprintf("%040x", userID(content)),
		"encoding": "base64", "content": wrappedBase64(content),
		"url": link, "_links": object{"self": link, "git": nil, "html": nil},
	}.withLinks(link, "download git html")
	if len(content) > maxInlineFile {
		file["encoding"], file["content"] = "none", ""
	}
	c.reply(http.StatusOK, file)
}

// wrappedBase64 ends a line after every 60 characters, as GitHub does.
func wrappedBase64(content string) string {
	var lines strings.Builder
	for part := range slices.Chunk([]byte(content), 45) {
		lines.WriteString(base64.StdEncoding.EncodeToString(part) + "\n")
	}
	return lines.String()
}
