package gh

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// Repo names a repository. With its ID, a call survives a rename, and tells a
// rename from an issue's transfer.
type Repo struct {
	ID int64
	// FullName is OWNER/NAME.
	FullName string
}

var fullName = regexp.MustCompile(`^\w[\w.-]*/[\w.-]*[\w-][\w.-]*$`)

// ParseRepo checks a name that a person typed.
func ParseRepo(name string) (Repo, error) {
	if !fullName.MatchString(name) {
		return Repo{}, fmt.Errorf("%q is not a repository's OWNER/NAME", name)
	}
	return Repo{FullName: name}, nil
}

// Owner is the user or organisation.
func (r Repo) Owner() string {
	owner, _, _ := strings.Cut(r.FullName, "/")
	return owner
}

func (r Repo) path(format string, args ...any) string {
	owner, name, _ := strings.Cut(r.FullName, "/")
	return "repos/" + url.PathEscape(owner) + "/" + url.PathEscape(name) + fmt.Sprintf(format, args...)
}
