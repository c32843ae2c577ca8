package evidence

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
)

const (
	// maxProse bounds the prose that is searched for attributes, versions and the kind of issue.
	maxProse   = 64 << 10
	maxGuesses = 3
	// minScore takes more than one passing mention.
	minScore = 3
)

var (
	// attributeNouns stand beside the name of an attribute.
	attributeNouns = wordSet("attribute attributes argument arguments field fields block blocks parameter property option flag setting inline")
	// commonNames are in any configuration and any sentence, so only backticks or a noun make them attributes.
	commonNames = wordSet("name id type location region project zone value key enabled data resource default state role service account group source version content")
	// notAttributes are written like one, but are the language's or the shell's.
	notAttributes = wordSet(`terraform tofu apply plan destroy import init refresh validate true false null resource data module string number
		bool list map set object each var local output variable the this that a an is are of to in for and or with new one any no optional required
		same its my our which when some following missing invalid unsupported nested an config configuration whole computed sensitive
		linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64 windows_386 x86_64 terraform_remote_state null_resource time_sleep terraform_data`)
	adjectives  = wordSet("empty unknown wrong extra only single each every another other custom boolean integer json non not on at from by as without has add use")
	secretNouns = wordSet("password passphrase secret token key credential named called")
)

// guesser scores the words that may be attributes.
type guesser struct {
	about  subject
	schema configured
	// resource is the type at fault, or empty.
	resource string
	// private holds the reporter's own names and values.
	private map[string]bool
	scores  map[string]int
	order   []string
}

// guessAttributes picks attributes from the title, the prose and the errors' text. A word
// counts if the configuration has it, or if the reporter marks it as code or calls it an
// attribute. It never counts if it is also a value or a name that the reporter chose.
func guessAttributes(facts *Facts, issue *document, about subject, schema configured, keys map[string]bool) []string {
	g := guesser{about: about, schema: schema, resource: cmp.Or(facts.Resources...), private: privateWords(facts, issue, keys), scores: map[string]int{}}
	g.read(head(facts.Title, maxKey), 4, true)
	for _, d := range facts.Diagnostics[:min(len(facts.Diagnostics), maxNames)] {
		if !d.InTitle && !isConsistencyError(d.Summary) {
			g.read(head(d.Summary+" "+d.Detail, 1024), 1, false)
		}
	}
	g.read(head(facts.Prose, maxProse), 1, true)
	for name, path := range schema { // "storage class" for storage_class
		if strings.Contains(name, "_") && g.scores[path] == 0 && mentions(lower(head(facts.Title, maxKey)), strings.ReplaceAll(name, "_", " ")) &&
			!slices.ContainsFunc(facts.Resources, func(resource string) bool { return strings.Contains(resource, name) }) && !g.private[name] {
			g.scores[path] = minScore
		}
	}
	position := func(path string) int { return slices.Index(g.order, path) & 0xffff }
	var best []string
	for path, score := range g.scores {
		if score >= minScore && !slices.ContainsFunc(facts.Resources, func(resource string) bool { return g.abbreviates(path, resource) }) {
			best = append(best, path)
		}
	}
	slices.SortFunc(best, func(a, b string) int {
		return cmp.Or(g.scores[b]-g.scores[a], position(a)-position(b), strings.Compare(a, b))
	})
	return best[:min(len(best), maxGuesses)]
}

// abbreviates reports whether a word is a resource's type, in full or without its first words.
func (g *guesser) abbreviates(word, resource string) bool {
	return after(resource, "_") == word || g.schema[word] == "" && (strings.HasSuffix(resource, word) && strings.Contains(word, "_") || strings.HasSuffix(word, "_resource"))
}

// read scores the mentions in a text. A bare word in snake case counts only where a person wrote it.
func (g *guesser) read(text string, weight int, byPerson bool) {
	for i, token := range tokens(text, func(c byte) bool { return isPath(c) || c == '[' || c == ']' }) {
		before, rest := tail(text[:i], 40), head(text[i+len(token):], 40)
		snake, coded := strings.Contains(token, "_"), strings.HasSuffix(before, "`") && hasAnyPrefix(rest, "`", " =", "=", " {", ":")
		if token = strings.Trim(token, "."); strings.HasPrefix(token, "_") { // in italics
			token = strings.Trim(token, "_")
		}
		titled := weight > 1 && hasAnyPrefix(rest+" ", " field ", " attribute ", " argument ", " property ") && !describesAttribute(token)
		if !snake && !coded && !titled && g.schema[token] == "" && token != "tags" && !hasAnySuffix(before, `'`, `"`) {
			continue
		}
		if hasAnySuffix(before, "/", "-", "\\", "@", "=", "$", "{", "#", "&", "?", "<") || hasAnyPrefix(rest, "/", "-", "(", "@", "\\") {
			continue
		}
		path := g.path(token)
		previous, next := lower(trailing(strings.TrimRight(before, " `'\""), isLetter)), lower(leading(strings.TrimLeft(rest, " `'\""), isLetter))
		called := attributeNouns[next] || attributeNouns[previous]
		if path == "" || !called && g.schema[path] == "" && givesValue(before) || g.isOfAnotherType(token, text[:i], text[i:]) {
			continue
		}
		_, known := g.schema[attr.Leaf(path)]
		assigned := hasAnyPrefix(strings.TrimLeft(rest, "` "), "=")
		score := 0
		switch {
		case snake && (known || called || assigned || coded):
			score = weight + 2
		case snake && byPerson && !hasAnySuffix(before, `'`, `"`):
			score = weight
		case snake:
		case called && (known || coded || hasAnySuffix(before, `'`, `"`)), coded && (known || assigned):
			score = weight + 2
		case weight > 1 && (coded || titled || (known || path == "tags") && !commonNames[path]):
			score = minScore
		}
		if path = g.schema.complete(path); score > 0 && (g.scores[path] > 0 || len(g.order) < maxChanges) {
			if g.scores[path] == 0 {
				g.order = append(g.order, path)
			}
			g.scores[path] += score
		}
	}
}

// isOfAnotherType reports a mention that gives an attribute to a type that is not at fault:
// TYPE.name.attr, "attr of TYPE" or "TYPE's attr". The token stands at the start of from.
func (g *guesser) isOfAnotherType(token, before, from string) bool {
	owner, _, _ := strings.Cut(token, ".")
	if owned, found := strings.CutSuffix(strings.TrimRight(tail(before, maxIdentifier), " `"), "'s"); found {
		owner = trailing(strings.TrimRight(owned, "`"), isWord)
	} else if owner == token {
		rest := strings.TrimLeft(after(head(from, 2*maxIdentifier), token), "`'\" ")
		if noun := leading(rest, isLetter); attributeNouns[noun] {
			rest = strings.TrimLeft(rest[len(noun):], " ")
		}
		link, rest, _ := strings.Cut(rest, " ")
		if link != "of" && link != "from" {
			return false
		}
		for _, article := range []string{"the ", "an ", "a "} {
			rest = strings.TrimPrefix(rest, article)
		}
		owner = leading(strings.TrimLeft(rest, "`'\""), isWord)
	}
	return g.resource != "" && owner != g.resource && g.about.isType(owner) && g.schema[owner] == ""
}

// describesAttribute reports whether the word before "field" is more likely an adjective than a name.
func describesAttribute(word string) bool {
	return hasAnySuffix(word, "ed", "ing", "ble", "al", "nt", "ly", "ous") || adjectives[word]
}

// givesValue reports whether the word after this text is a value: "x = ", "my password is ".
func givesValue(before string) bool {
	before = strings.TrimRight(lower(before), " `'\"")
	if hasAnySuffix(before, "=", " named", " called") {
		return true
	}
	for _, link := range []string{":", " is", " was", " to", " of", ""} {
		if stem, found := strings.CutSuffix(before, link); found && secretNouns[trailing(strings.TrimRight(stem, "`"), isLetter)] {
			return true
		}
	}
	return false
}

// path returns the attribute that a token names, or "".
func (g *guesser) path(token string) string {
	first, rest, dotted := strings.Cut(token, ".")
	if g.about.isType(first) && g.schema[first] == "" {
		// acme_zone.ttl is an attribute, and acme_zone.main is not: only the configuration can tell.
		if _, attribute, named := strings.Cut(rest, "."); named && g.schema[leading(rest, isWord)] == "" {
			rest = attribute
		} else if g.schema[leading(rest, isWord)] == "" {
			return ""
		}
		token = rest
	} else if dotted && (notAttributes[first] || fileEndings[attr.Leaf(token)] || !strings.Contains(token, "_") && g.schema[first] == "") {
		return ""
	}
	path, _ := parsePath(token)
	for step := range strings.SplitSeq(path, ".") {
		if !isSnakeCase(step) || len(step) < 2 || notAttributes[step] || metaArguments[step] || (g.private[step] || sharedNames[step]) && g.schema[step] == "" {
			return ""
		}
	}
	return path
}

// privateWords returns the words that the pasted configuration and output use as keys, values or names of things.
func privateWords(facts *Facts, issue *document, keys map[string]bool) map[string]bool {
	private := maps.Clone(keys)
	budget := maxProse
	for i := range issue.lines {
		l := &issue.lines[i]
		if budget -= len(l.Text); l.role == boilerplate || budget < 0 || !strings.ContainsAny(l.Text, `".`) {
			continue
		}
		quotesValues := l.role == config || l.role == output && strings.Contains(l.Text, "=")
		for at, word := range tokens(l.Text, isWord) {
			before := l.Text[:at]
			if quotesValues && strings.HasSuffix(before, `"`) && !hasAnySuffix(before, `dynamic "`, `variable "`) ||
				strings.HasSuffix(before, ".") && (hasAnySuffix(before, "local.", "module.") || l.role != prose && namesInstance(before)) {
				private[word] = true
			}
		}
	}
	for _, d := range facts.Diagnostics {
		private[attr.Leaf(d.Address)] = true
	}
	return private
}
