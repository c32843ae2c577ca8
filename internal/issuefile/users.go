package issuefile

import (
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/ghdata"
	"github.com/tftriage/tftriage/triage"
)

// gh spells a bot in two ways, neither of them the REST API's "NAME[bot]". As an issue's
// author it is "app/NAME", and a deleted account is "app/". As a comment's author it is
// a bare "NAME", with nothing to tell it from a person.
const (
	ghAppPrefix = "app/"
	botSuffix   = "[bot]"
)

// commonApps are Apps that often comment in a repository without ever opening an issue.
var commonApps = []string{"github-actions", "stale", "lock", "no-response", "dependabot", "renovate", "release-please"}

type user struct {
	Login string `json:"login"`
	Type  string `json:"type,omitempty"`
	GHBot bool   `json:"is_bot,omitempty"`
}

// account returns the user as the REST API would give it. A nil user is a deleted one.
func (u *user) account() triage.User {
	if u == nil {
		return triage.User{}
	}
	if name, isApp := strings.CutPrefix(u.Login, ghAppPrefix); isApp && name == "" {
		return triage.User{Login: ghdata.Ghost}
	} else if isApp {
		return triage.User{Login: name + botSuffix, Bot: true}
	}
	return triage.User{Login: u.Login, Bot: u.GHBot || strings.EqualFold(u.Type, "Bot") || strings.HasSuffix(u.Login, botSuffix)}
}

// markBareBots finds the bots among the comments of entries from gh: the common Apps, and
// any bot that opened an issue in the file.
func markBareBots(entries map[int]entry) {
	opened := map[string]bool{}
	for _, e := range entries {
		if author := e.issue.Author; author.Bot {
			opened[strings.TrimSuffix(author.Login, botSuffix)] = true
		}
	}
	for _, e := range entries {
		for i := range e.issue.Comments {
			author := &e.issue.Comments[i].Author
			if e.fromGH && !author.Bot && !author.Maintainer && (opened[author.Login] || slices.Contains(commonApps, author.Login)) {
				*author = triage.User{Login: author.Login + botSuffix, Bot: true}
			}
		}
	}
}
