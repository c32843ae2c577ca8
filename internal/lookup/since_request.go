package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/tftriage/tftriage/internal/lookup/phrase"
)

// Limits on what one request can make us read.
const (
	maxSubjects = 4
	maxNames    = 30
	maxPhrase   = 300
	maxProse    = 8 << 10
)

// request is what an issue asks for. All its strings are pasted until a schema confirms them.
type request struct {
	// subjects are the types at issue that existed then, and newTypes those that did not.
	subjects, newTypes []target
	// data reports that the title speaks of a data source.
	data bool
	// title lacks the names of the subjects.
	title string
	// titleNames and proseNames are written as code: ttl_policy, ttlPolicy or in backticks.
	titleNames, proseNames []string
	// proposed are the paths in the pasted configuration, with their values as written.
	proposed map[string]string
	// inTitle and inIssue hold the words of the title, and of all that the reporter wrote.
	inTitle, inIssue phrase.Set
}

var (
	codeName     = regexp.MustCompile("`([A-Za-z][\\w.-]*)`|\\b([A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+|[a-z][a-z0-9]+(?:[A-Z][a-z0-9]*)+)\\b")
	webAddress   = regexp.MustCompile(`https?://\S+`)
	dataSource   = regexp.MustCompile(`(?i)\bdata[ _-]?(?:sources?|resources?|blocks?)\b|\bdata\.`)
	bothModes    = regexp.MustCompile(`(?i)\bresources?\b ?(?:and|&|/|\+|,) ?(?:the |a )?data|\bdata[ _-]?sources? ?(?:and|&|/|\+|,) ?(?:the |a )?resource`)
	listOfThings = regexp.MustCompile(`(?i)\s(?:and|or|as well as)\s|[,&+/;]`)
)

func (c *sinceCheck) readRequest() request {
	title, prose := clipped(c.facts.Title, maxPhrase), webAddress.ReplaceAllString(clipped(c.facts.Prose, maxProse), " ")
	r := request{data: dataSource.MatchString(title), proposed: map[string]string{}}
	c.findTypes(&r, title)
	r.title = codeName.ReplaceAllStringFunc(dataSource.ReplaceAllString(title, " "), func(name string) string {
		// What follows a type's name is an attribute's: acme_queue.ttl.
		typeName, rest, _ := strings.Cut(strings.Trim(name, "`"), ".")
		if slices.ContainsFunc(r.subjects, func(t target) bool { return sameWords(t.typeName, strings.ToLower(typeName)) }) {
			return " " + rest
		}
		return name
	})
	r.titleNames, r.proseNames = c.namesIn(r.title), c.namesIn(prose)
	said := []string{title, prose}
	for _, block := range c.facts.Config {
		if len(r.subjects) > 0 && block.Type == r.subjects[0].typeName {
			for _, path := range block.Blocks {
				r.proposed[strings.ToLower(path)], said = "", append(said, path)
			}
			for _, a := range block.Arguments {
				r.proposed[strings.ToLower(a.Path)], said = a.Expression, append(said, a.Path, clipped(a.Expression, maxPhrase))
			}
		}
	}
	r.inTitle, r.inIssue = phrase.SetOf(title), phrase.SetOf(append(said, c.facts.Resources...)...)
	return r
}

// findTypes sorts the types that the issue names into old and new. Without an old one, the
// title's words may spell it.
func (c *sinceCheck) findTypes(r *request, title string) {
	for _, name := range c.facts.Resources[:min(len(c.facts.Resources), maxSubjects)] {
		if !c.isOurs(name) {
			continue
		}
		data, _ := c.facts.MeansDataSource(name)
		modes := []bool{data || r.data}
		if bothModes.MatchString(title) {
			modes = []bool{false, true}
		}
		for _, data := range modes {
			if t := c.respelt(target{typeName: name, data: data}, c.then); c.defines(t, c.then.Commit) {
				r.subjects = append(r.subjects, t)
			} else {
				r.newTypes = append(r.newTypes, t)
			}
		}
	}
	if len(r.subjects) > 0 {
		return
	}
	words, best := phrase.SetOf(title), target{data: r.data}
	for _, name := range c.ProviderAt(c.then.Commit).TypeNames(r.data) {
		if len(name) > len(best.typeName) && !slices.Contains(phrase.Of(shortName(name)).In(words), false) {
			best.typeName = name
		}
	}
	if best.typeName != "" && c.defines(best, c.then.Commit) {
		r.subjects = []target{best}
	}
}

// namesIn lists what a text writes as code, apart from the names of types, in snake case.
func (c *sinceCheck) namesIn(text string) []string {
	var names []string
	for _, match := range codeName.FindAllStringSubmatch(text, maxNames) {
		name := match[1] + match[2]
		name = name[strings.LastIndexByte(name, '.')+1:]
		var words []string
		for _, w := range phrase.Of(name) {
			words = append(words, w.Text)
		}
		if name = strings.Join(words, "_"); len(words) > 0 && words[0] != c.prefix() && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// prefix starts the names of the provider's types.
func (c *sinceCheck) prefix() string {
	if len(c.facts.Resources) > 0 {
		prefix, _, _ := strings.Cut(c.facts.Resources[0], "_")
		return prefix
	}
	return c.facts.Provider
}

// topicOf finds the significant words of a title, or of a part of one.
func (c *sinceCheck) topicOf(text string) phrase.Topic {
	inNames := strings.Split(strings.Join(c.namesIn(text), "_"), "_")
	return phrase.TopicOf(text, func(word string) bool {
		isProvider := len(word) > 2 && strings.HasPrefix(c.prefix(), word)
		return isProvider || isNameFiller(word) || !slices.Contains(inNames, word) && (english.IsStopWord(word) || isRequestFiller(word))
	})
}

// requestFiller are the words in which people ask for anything.
var requestFiller = strings.Fields(`ability able accept add added addition additional allow allowed also api arg argument attribute available based beta block
	cannot capability choose cloud configurable configure could create creation currently define doesn don enable enhancement export exported expose exposed
	feat feature field flag fr functionality ga gcp give implement include isn lack let like manage microsoft missing need needed new offer option optional output
	param parameter please possibility possible preview promote properties property provide provider request resource select set setting specify support supported
	take terraform tf unable use via want way within would yet`)

// isRequestFiller also accepts a word's forms in -s and -ing. That in -ed can tell: "managed".
func isRequestFiller(word string) bool {
	root := strings.TrimSuffix(word, "ing")
	return slices.ContainsFunc(requestFiller, func(filler string) bool {
		return word == filler || word == filler+"s" || root != word && root == strings.TrimSuffix(filler, "e")
	})
}

// isNameFiller reports a word that says what form an argument has, and not what it is for.
func isNameFiller(word string) bool {
	return slices.Contains([]string{"enable", "enabled", "is", "id", "ids", "config", "configs", "configuration", "settings", "options", "type", "in", "of", "to", "for"}, word)
}

// shortName is a type's name without the provider's prefix.
func shortName(typeName string) string { return typeName[strings.IndexByte(typeName, '_')+1:] }

// isInside reports a path that is a block's, or lies in it.
func isInside(path, block string) bool { return strings.HasPrefix(path+".", block+".") }

func clipped(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
