package labels

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	emojiCode = regexp.MustCompile(`(^|\s):[a-z0-9_+-]+:`)
	// versionLabel matches "v/4.x", "version/5", "v/3.x (legacy)" and "4.x".
	versionLabel = regexp.MustCompile(`(?i)(?:^|[^a-z0-9])(?:v(?:ersion)?[/: -]*(\d+)\b|(\d+)\.x\b)`)
	// workflowWords tell where an issue stands in a process, which only people know.
	workflowWords = regexp.MustCompile(`\b(stale|rotten|frozen|inactive|waiting|awaiting|pending|needs?|` +
		`(un)?triaged?|duplicate|wont ?fix|won t|invalid|blocked|hold|(un)?confirmed|accepted|approved|` +
		`acknowledged|progress|wip|backlog|planned|roadmap|locked|pinned|closed|fixed|resolved|released|done|` +
		`good first|help wanted|hacktoberfest|thinking|investigating|priority|prioritized|p[0-4]|severity|` +
		`needed|required|wait|response|reply|feedback|repro|reproduc\w+|review|intended|by design|keep open|not a|has pr|workaround|` +
		`tracked|jira|synced|migrated|upstream)\b|^(size|status|state|lifecycle|workflow|forward|effort|resolution|stage)\b`)
	// incidentWords describe one bug. They are never learned for a resource, however many
	// reports of that bug there are.
	incidentWords = regexp.MustCompile(`\b(regression|crash|panic|breaking|failure|flaky|persistent|drift|diff|permadiff|consistency)\b`)
)

// kindPrefixes may stand before a name without changing its meaning.
var kindPrefixes = []string{"kind", "type", "category", "issue", "t", "c"}

// synonyms gives other names for the catalog's.
var synonyms = map[string]string{
	"defect":          "bug",
	"bug report":      "bug",
	"feature":         "enhancement",
	"feature request": "enhancement",
	"docs":            "documentation",
	"panic":           "crash",
	"permadiff":       "perpetual diff",
}

func words(label string) []string {
	label = strings.ToLower(label)
	if strings.Count(label, ":") > 1 {
		label = emojiCode.ReplaceAllString(label, " ")
	}
	return strings.FieldsFunc(label, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// meaning reduces "kind/bug", ":bug: bug" and "Type: Defect" alike to "bug".
func meaning(label string) string {
	parts := words(label)
	if len(parts) > 1 && slices.Contains(kindPrefixes, parts[0]) {
		parts = parts[1:]
	}
	name := strings.Join(parts, " ")
	if usual, ok := synonyms[name]; ok {
		return usual
	}
	return name
}

// isWorkflow reports a label that holds one of workflowWords. A service label such as
// "service/legal-hold" is not one.
func isWorkflow(label string) bool {
	return family(label) != "service" && workflowWords.MatchString(strings.Join(words(label), " "))
}

// namesIncident reports a label that says how something failed.
func namesIncident(label string) bool {
	return family(label) != "service" && incidentWords.MatchString(strings.Join(words(label), " "))
}

// namesKind reports a label that says what an issue asks for.
func namesKind(label string) bool {
	return slices.Contains([]string{"bug", "enhancement", "question", "documentation"}, meaning(label))
}

// majorNamed returns the major version that a label names, or "".
func majorNamed(label string) string {
	if !strings.ContainsFunc(label, unicode.IsDigit) {
		return ""
	}
	match := versionLabel.FindStringSubmatch(label)
	if match == nil {
		return ""
	}
	return match[1] + match[2]
}

// family returns the "service" of "service/dns", or "" for a plain name.
func family(label string) string {
	if label = strings.ToLower(label); strings.Count(label, ":") > 1 {
		label = emojiCode.ReplaceAllString(label, "")
	}
	if end := strings.IndexAny(label, "/:"); end > 0 {
		return strings.TrimSpace(label[:end])
	}
	return ""
}

// rivals reports two labels that exclude each other, so that one is not suggested where a
// person set the other.
func rivals(a, b string) bool {
	switch {
	case namesKind(a) || namesKind(b):
		return namesKind(a) && namesKind(b)
	case majorNamed(a) != "" && majorNamed(b) != "":
		return true
	default:
		return family(a) != "" && family(a) == family(b) && !slices.Contains(kindPrefixes, family(a))
	}
}
