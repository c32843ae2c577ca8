package config

import (
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // A digest's time zone must load in an image that has no zone files.

	"github.com/tftriage/tftriage/classifiers"
)

// SettingsPath is where a repository, or its organisation's .github repository,
// keeps its settings.
const SettingsPath = ".github/triage.yml"

// Settings are one repository's choices. The doc tags are the descriptions in
// the published JSON Schema.
type Settings struct {
	Mode      Mode            `yaml:"mode" doc:"How much the bot does on this repository."`
	Comment   CommentSettings `yaml:"comment" doc:"The triage comment."`
	Labels    LabelSettings   `yaml:"labels" doc:"Which labels fit, and which may be applied without asking."`
	Ignore    IgnoreSettings  `yaml:"ignore" doc:"Issues that are triaged only on command."`
	Upstreams []string        `yaml:"upstreams" doc:"For a module: the public repositories of its providers, each as OWNER/NAME. At most 3."`
	History   HistorySettings `yaml:"history" doc:"How to read the provider's git history."`
	Digest    DigestSettings  `yaml:"digest" doc:"The weekly summary."`
	Model     ModelSettings   `yaml:"model" doc:"The optional second opinion from a language model."`

	Classes     []classifiers.Definition `yaml:"classes" doc:"Bug classes of the repository's own, in the catalog's format."`
	KnownIssues []classifiers.Definition `yaml:"known_issues" doc:"Particular bugs, in the same format, usually with a version range."`

	Rules RuleSettings `yaml:"rules" doc:"The rules behind the bot's claims."`
}

// DefaultSettings apply to a repository with no file: comment and suggest labels.
func DefaultSettings() Settings {
	return Settings{
		Mode:    Live,
		History: HistorySettings{Enabled: true},
		Digest:  DigestSettings{Day: "monday", Hour: 9, Timezone: "UTC"},
	}
}

// Mode says how much the bot does.
type Mode string

// The modes, from loudest to quietest.
const (
	Live         Mode = "live"
	CommandsOnly Mode = "commands-only"
	Shadow       Mode = "shadow"
	Off          Mode = "off"
)

// CommentSettings shape the triage comment.
type CommentSettings struct {
	Hide []Section `yaml:"hide" doc:"Sections to leave out of the comment."`
	// DailyLimit is 0 for no limit.
	DailyLimit int `yaml:"daily_limit" range:"1,100000" doc:"The most comments to post unasked in 24 hours. Without it there is no limit."`
	// When is empty for WhenFindings.
	When      When `yaml:"when,omitempty" doc:"What earns a comment: findings (the default), or classified, for which a bug class is enough."`
	OnRelease bool `yaml:"on_release,omitempty" doc:"Tell an open issue, once, when its claimed or recorded fix is released."`
}

// When says what earns an issue a comment.
type When string

// The values of comment.when.
const (
	// WhenFindings needs something checked that the reporter did not write.
	WhenFindings When = "findings"
	// WhenClassified also comments on a bug class that has only stock advice.
	WhenClassified When = "classified"
)

// Shows reports whether the comment may have the section.
func (c CommentSettings) Shows(section Section) bool {
	return !slices.Contains(c.Hide, section)
}

// Section is a part of the comment that can be hidden.
type Section string

// The sections that can be hidden.
const (
	SectionPulls       Section = "pulls"
	SectionDuplicates  Section = "duplicates"
	SectionWorkarounds Section = "workarounds"
	SectionRequest     Section = "request"
	SectionLabels      Section = "labels"
	SectionRelated     Section = "related"
	SectionHistory     Section = "history"
	SectionHint        Section = "hint"
	SectionCommands    Section = "commands"
	SectionSource      Section = "source"
)

// LabelSettings name a repository's labels.
type LabelSettings struct {
	Apply     []string            `yaml:"apply" doc:"Labels that the bot applies without asking when it would suggest them. * matches any text."`
	Classes   map[string][]string `yaml:"classes" doc:"Labels by class ID, in place of the catalog's own names."`
	Resources map[string][]string `yaml:"resources" doc:"Labels by resource type. * matches any text."`
	Waiting   string              `yaml:"waiting,omitempty" doc:"A label that the bot applies when it asks for something missing, and takes off when the reporter answers."`
}

// MayApply reports whether a suggested label may be applied without asking.
func (l LabelSettings) MayApply(label string) bool {
	return matchesAny(l.Apply, label)
}

// RuleSettings switch off the rules behind claims.
type RuleSettings struct {
	Off []string `yaml:"off" doc:"IDs of the rules whose claims are not made."`
}

// IgnoreSettings pick the issues to leave alone.
type IgnoreSettings struct {
	Authors []string `yaml:"authors" doc:"Logins whose issues are left alone. * matches any text."`
	Labels  []string `yaml:"labels" doc:"Issues with one of these labels are left alone. * matches any text."`
}

// Matches reports whether an issue by this author, with these labels, is ignored.
func (i IgnoreSettings) Matches(author string, labels []string) bool {
	return matchesAny(i.Authors, author) || matchesAny(i.Authors, "@"+author) ||
		slices.ContainsFunc(labels, func(label string) bool { return matchesAny(i.Labels, label) })
}

// HistorySettings say how to read a provider's git history.
type HistorySettings struct {
	Enabled       bool     `yaml:"enabled" doc:"Clone the provider and link its pull requests."`
	ResourceFiles []string `yaml:"resource_files" doc:"For a provider with an unusual layout: paths of a resource's files, in which {type} stands for its type, {name} for that without the provider's prefix, and * for any text but a slash. At most 10."`
}

// DigestSettings schedule the weekly digest.
type DigestSettings struct {
	Enabled  bool   `yaml:"enabled" doc:"Post the digest every week, always on the same issue."`
	Day      string `yaml:"day" choices:"sunday,monday,tuesday,wednesday,thursday,friday,saturday" doc:"The day of the week."`
	Hour     int    `yaml:"hour" range:"0,23" doc:"The hour of that day, from 0 to 23."`
	Timezone string `yaml:"timezone" doc:"The IANA time zone of the day and hour, such as Europe/Berlin."`
	Alerts   bool   `yaml:"alerts,omitempty" doc:"Post on the digest's issue at once when three people report one new failure on a release under a week old."`
}

// Weekday returns the digest's day.
func (d DigestSettings) Weekday() time.Weekday {
	for day := time.Monday; day <= time.Saturday; day++ {
		if strings.EqualFold(day.String(), d.Day) {
			return day
		}
	}
	return time.Sunday
}

// Location returns the digest's time zone. ParseSettings refuses an unknown
// one; in Settings built by other means it counts as UTC.
func (d DigestSettings) Location() *time.Location {
	location, err := time.LoadLocation(d.Timezone)
	if err != nil {
		return time.UTC
	}
	return location
}

// ModelSettings allow the second opinion.
type ModelSettings struct {
	Enabled bool `yaml:"enabled" doc:"Allow redacted issue text to be sent to the model that the operator has set up."`
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) })
}

// matches ignores letter case, as GitHub does, and treats only * as special:
// labels hold slashes and logins brackets, which path.Match would misread.
func matches(pattern, name string) bool {
	parts := strings.Split(strings.ToLower(pattern), "*")
	rest, ok := strings.CutPrefix(strings.ToLower(name), parts[0])
	if !ok || len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
