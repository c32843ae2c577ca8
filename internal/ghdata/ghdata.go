// Package ghdata says what GitHub's names and fields mean to us. They come from the
// API, from files of issues and from settings, and must mean the same in each.
package ghdata

import (
	"regexp"
	"slices"
	"strings"
)

// A name may start with a dot, as .github does, but cannot be all dots.
var fullName = regexp.MustCompile(`^\w[\w.-]*/[\w.-]*[\w-][\w.-]*$`)

// IsFullName reports whether a text has the form of a repository's OWNER/NAME.
func IsFullName(text string) bool { return fullName.MatchString(text) }

// IsMaintainer reports whether an author association is a maintainer's. That is only
// a guess at the person's role: use it to weigh what they wrote, never to authorise.
func IsMaintainer(association string) bool {
	return slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, strings.ToUpper(association))
}

// Reopened is the state reason of an open issue that was closed before.
const Reopened = "reopened"

// Ghost is the login that the REST API gives to every deleted account.
const Ghost = "ghost"

// IsDeleted reports whether a login stands for a deleted account.
func IsDeleted(login string) bool { return login == "" || login == Ghost }

// Reactions counts those reactions to a comment that judge it. Its JSON is the REST API's.
type Reactions struct {
	ThumbsUp   int `json:"+1"`
	ThumbsDown int `json:"-1"`
	Heart      int `json:"heart,omitempty"`
	Hooray     int `json:"hooray,omitempty"`
	Rocket     int `json:"rocket,omitempty"`
	Confused   int `json:"confused,omitempty"`
}

// Upvotes counts the reactions that approve.
func (r Reactions) Upvotes() int { return r.ThumbsUp + r.Heart + r.Hooray + r.Rocket }

// Downvotes counts the reactions that do not.
func (r Reactions) Downvotes() int { return r.ThumbsDown + r.Confused }

// MarkerPrefix starts the hidden marker in all that any tftriage App writes.
const MarkerPrefix = "<!-- tftriage:"
