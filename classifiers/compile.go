package classifiers

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/hashicorp/go-version"
)

// compiler checks definitions and indexes their phrases. It keeps the first error.
type compiler struct {
	checker
	catalog *Catalog
	index   *phraseIndex
	// bases are the classes that a rule may build on: those that build on none.
	bases []string
	// symptoms are the names of those that are defined.
	symptoms []string
	// custom is set while compiling a repository's own classes.
	custom bool
}

// extend returns a catalog with more classes. It shares, and never changes, what c holds.
// A new class or workaround takes the place of one in c with its ID, so that no addition to
// the built-in ones can make a repository's settings invalid. Spare workarounds belong to no class.
func (c *Catalog) extend(definitions []Definition, spare ...Workaround) (*Catalog, error) {
	index := newPhraseIndex()
	for _, earlier := range c.indexes {
		index.lists = earlier.lists
	}
	extended := &Catalog{
		classes: slices.DeleteFunc(slices.Clone(c.classes), func(old *class) bool {
			return slices.ContainsFunc(definitions, func(d Definition) bool { return d.ID == old.ID })
		}),
		workarounds: map[string]*workaround{},
		indexes:     append(slices.Clone(c.indexes), index),
	}
	kept := len(extended.classes)
	k := compiler{catalog: extended, index: index, custom: len(c.classes) > 0}
	for _, class := range c.classes {
		k.bases = append(k.bases, class.ID)
		if class.Symptom != nil && class.Symptom.Pattern != "" {
			k.symptoms = append(k.symptoms, class.Symptom.Name)
		}
	}
	for i, definition := range definitions {
		k.enter(i, definition.ID)
		k.require(i < maxDefinitions, nil, "there may be %d classes at most", maxDefinitions)
		eachWorkaround(definition, k.defineWorkaround)
		k.defineSymptom(definition.Symptom)
		if !k.custom && !buildsOnOthers(definition) {
			k.bases = append(k.bases, definition.ID)
		}
	}
	for _, source := range spare {
		k.defineWorkaround(nil, source)
	}
	for id, inherited := range c.workarounds {
		extended.workarounds[id] = cmp.Or(extended.workarounds[id], inherited)
	}
	for i := 0; i < len(definitions) && k.err == nil; i++ {
		k.enter(i, definitions[i].ID)
		extended.classes = append(extended.classes, k.class(definitions[i]))
	}
	if k.err != nil {
		return nil, k.err
	}
	slices.SortStableFunc(extended.classes[kept:], func(a, b *class) int {
		return trueLast(buildsOnOthers(a.Definition), buildsOnOthers(b.Definition))
	})
	return extended, nil
}

func buildsOnOthers(definition Definition) bool {
	return slices.ContainsFunc(definition.Rules, func(rule Rule) bool { return len(rule.When.Class) > 0 })
}

// eachWorkaround visits the workarounds of a class and of its variants.
func eachWorkaround(definition Definition, visit func(at place, workaround Workaround)) {
	for i, workaround := range definition.Workarounds {
		visit(place{"workarounds"}.item(i), workaround)
	}
	for i, variant := range definition.Variants {
		for j, workaround := range variant.Workarounds {
			visit(place{"variants"}.item(i).key("workarounds").item(j), workaround)
		}
	}
}

func (k *compiler) defineWorkaround(at place, source Workaround) {
	k.id(at.key("id"), source.ID)
	if source.Text == "" {
		k.require(source.When == nil && source.Then == nil, at, "when and then belong beside the workaround's text")
		return
	}
	_, taken := k.catalog.workarounds[source.ID]
	k.require(!taken, at.key("id"), "another workaround is called %q; leave out the text to use that one", source.ID)
	k.sentence(at.key("text"), source.Text)
	compiled, facts := &workaround{Workaround: source, custom: k.custom}, slices.Sorted(maps.Keys(preconditions))
	if when := source.When; when != nil {
		oneOf(&k.checker, at.key("when").key("known"), when.Known, facts)
		oneOf(&k.checker, at.key("when").key("assumed"), when.Assumed, facts)
		compiled.unless = k.phrases(at.key("when").key("unless"), when.Unless)
		compiled.coreRange = k.versionRange(at.key("when").key("core_version"), when.CoreVersion)
	}
	if then := source.Then; then != nil {
		k.sentence(at.key("then").key("text"), then.Text)
		oneOf(&k.checker, at.key("then").key("assumed"), then.Assumed, facts)
	}
	k.catalog.workarounds[source.ID] = compiled
}

func (k *compiler) resolve(at place, listed []Workaround) []*workaround {
	resolved := make([]*workaround, len(listed))
	for i, source := range listed {
		resolved[i] = k.catalog.workarounds[source.ID]
		k.require(resolved[i] != nil, at.item(i).key("id"), "%q has no text, here or elsewhere", source.ID)
	}
	return resolved
}

func (k *compiler) defineSymptom(symptom *Symptom) {
	if symptom == nil || symptom.Pattern == "" && symptom.CodeFix == "" && len(symptom.SchemaFixes) == 0 {
		return
	}
	at := place{"symptom"}
	k.require(!k.custom, at, "give only the name of a built-in symptom")
	k.require(!slices.Contains(k.symptoms, symptom.Name), at.key("name"), "another symptom is called %q", symptom.Name)
	oneOf(&k.checker, at.key("schema_fixes"), symptom.SchemaFixes, validSchemaFixes)
	if k.err == nil {
		_, err := regexp.Compile(symptom.Pattern)
		k.require(err == nil && symptom.Pattern != "", at.key("pattern"), "%q is not a regular expression", symptom.Pattern)
	}
	if !k.custom {
		_, err := regexp.Compile(symptom.CodeFix)
		k.require(err == nil, at.key("code_fix"), "%q is not a regular expression", symptom.CodeFix)
	}
	k.symptoms = append(k.symptoms, symptom.Name)
}

func (k *compiler) class(definition Definition) *class {
	k.id(place{"id"}, definition.ID)
	k.require(k.catalog.class(definition.ID) == nil, place{"id"}, "another class is called %q", definition.ID)
	k.title(definition.Title)
	k.sentence(place{"meaning"}, definition.Meaning)
	k.sentence(place{"reason"}, definition.Reason)
	k.sentence(place{"hint"}, definition.Hint)
	oneOf(&k.checker, place{"needs"}, definition.Needs, validNeeds)
	oneOf(&k.checker, place{"traits"}, definition.Traits, validTraits)
	if definition.Symptom != nil {
		oneOf(&k.checker, place{"symptom", "name"}, []string{definition.Symptom.Name}, k.symptoms)
	}
	k.require(len(definition.Rules) > 0, place{"rules"}, "a class needs at least one rule")
	k.require(len(definition.Rules)+len(definition.Variants) <= maxRules, place{"rules"}, "a class may have %d rules and variants at most", maxRules)

	compiled := &class{Definition: definition, custom: k.custom, workarounds: k.resolve(place{"workarounds"}, definition.Workarounds)}
	for i, source := range definition.Rules {
		at := place{"rules"}.item(i)
		k.require(0 <= source.Weight && source.Weight <= 100, at.key("weight"), "a weight is from 1 to 100")
		k.sentence(at.key("reason"), source.Reason)
		when := k.condition(at.key("when"), source.When)
		k.require(when.pointsToClue() || len(when.Words)+len(when.Title)+len(when.Class)+len(when.Resource)+len(when.Attribute) > 0, at.key("when"),
			"a rule needs one of error, problem, status, shows, change, words, title, class, resource, attribute and overlap")
		compiled.rules = append(compiled.rules, &rule{when, float64(cmp.Or(source.Weight, 100)) / 100, source.Reason})
	}
	for i, source := range definition.Variants {
		compiled.variants = append(compiled.variants, k.variant(place{"variants"}.item(i), source))
	}
	return compiled
}

func (k *compiler) variant(at place, source Variant) variant {
	k.id(at.key("id"), source.ID)
	k.sentence(at.key("reason"), source.Reason)
	k.sentence(at.key("hint"), source.Hint)
	k.require(0 < len(source.When) && len(source.When) <= maxRules, at.key("when"), "a variant needs from 1 to %d conditions", maxRules)
	compiled := variant{Variant: source, workarounds: k.resolve(at.key("workarounds"), source.Workarounds)}
	for i, when := range source.When {
		k.require(len(when.Class) == 0 && when.Overlap == nil, at.key("when").item(i), "class and overlap are for rules, not variants")
		compiled.when = append(compiled.when, k.condition(at.key("when").item(i), when))
	}
	return compiled
}

func (k *compiler) condition(at place, source Condition) condition {
	oneOf(&k.checker, at.key("problem"), source.Problem, validProblems)
	oneOf(&k.checker, at.key("shows"), source.Shows, validShows)
	oneOf(&k.checker, at.key("change"), source.Change, validChanges)
	oneOf(&k.checker, at.key("class"), source.Class, k.bases)
	for i, status := range source.Status {
		k.require(100 <= status && status <= 599, at.key("status").item(i), "%d is not an HTTP status", status)
	}
	k.globs(at.key("resource"), source.Resource)
	k.globs(at.key("attribute"), source.Attribute)
	if source.Overlap != nil {
		k.globs(at.key("overlap").key("identity"), source.Overlap.Identity)
		k.globs(at.key("overlap").key("scope"), source.Overlap.Scope)
	}
	return condition{
		Condition:     source,
		error:         k.phrases(at.key("error"), source.Error),
		with:          k.phrases(at.key("with"), source.With),
		without:       k.phrases(at.key("without"), source.Without),
		words:         k.phrases(at.key("words"), source.Words),
		unless:        k.phrases(at.key("unless"), source.Unless),
		title:         k.phrases(at.key("title"), source.Title),
		providerRange: k.versionRange(at.key("provider_version"), source.ProviderVersion),
		moduleRange:   k.versionRange(at.key("module_version"), source.ModuleVersion),
	}
}

func (k *compiler) phrases(at place, phrases []string) *phraseList {
	if len(phrases) == 0 {
		return nil
	}
	list := k.index.newList()
	for i := 0; i < len(phrases) && k.err == nil; i++ {
		err := k.index.add(phrases[i], list)
		k.require(err == nil, at.item(i), "%q is not a valid phrase: %v", phrases[i], err)
		k.require(len(k.index.nodes) <= maxIndexedWords, at.item(i), "all phrases together spell more than %d words", maxIndexedWords)
		k.require(k.index.lists <= maxPhraseLists, at.item(i), "there are too many lists of phrases")
	}
	return list
}

func (k *compiler) versionRange(at place, text string) version.Constraints {
	if text == "" {
		return nil
	}
	allowed, err := version.NewConstraint(text)
	k.require(err == nil, at, `%q is not a version range such as ">= 2.4, < 2.6"`, text)
	return allowed
}
