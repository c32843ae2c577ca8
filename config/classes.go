package config

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/tftriage/tftriage/classifiers"
)

// Definitions returns the repository's own classes and known issues, for classifiers.New.
func (s Settings) Definitions() []classifiers.Definition {
	return slices.Concat(s.Classes, s.KnownIssues)
}

// classes has the catalog check the repository's own, and then checks the IDs
// that name labels.
func (c *checker) classes(settings Settings) {
	if len(settings.Definitions())+len(settings.Labels.Classes) == 0 {
		return
	}
	catalog, err := classifiers.New(settings.Definitions()...)
	if invalid, ok := errors.AsType[*classifiers.DefinitionError](err); ok {
		c.reportAt(c.pathOf(invalid, len(settings.Classes)), "%.300s", invalid.Message)
		return
	}
	if err != nil {
		c.reportAt("classes", "%v", err)
		return
	}
	var ids []string
	for _, definition := range catalog.Definitions() {
		ids = append(ids, definition.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(settings.Labels.Classes)) {
		if !slices.Contains(ids, id) {
			c.report(c.lines[child("labels.classes", id)], "labels.classes", "unknown class %s; %s", quote(id), suggest(id, ids))
		}
	}
}

// pathOf follows an error's path as far as the file has it: a missing key has no line.
func (c *checker) pathOf(invalid *classifiers.DefinitionError, ownClasses int) string {
	path := at("classes", invalid.Index)
	if invalid.Index >= ownClasses {
		path = at("known_issues", invalid.Index-ownClasses)
	}
	for _, step := range invalid.Path {
		next := child(path, step)
		if index, err := strconv.Atoi(step); err == nil {
			next = at(path, index)
		}
		if _, present := c.lines[next]; !present {
			break
		}
		path = next
	}
	return path
}

// definitionDocs stands in for doc tags on the catalog's types, by type and key.
var definitionDocs = map[string]string{
	"Definition.id":          "A name of lower-case letters, digits and hyphens that no other class has.",
	"Definition.title":       "The heading of the comment.",
	"Definition.meaning":     "What the class is, in a sentence.",
	"Definition.labels":      "Labels to suggest.",
	"Definition.rules":       "Ways to recognise the class. The weights of those that hold add up.",
	"Definition.reason":      "The evidence, as the comment states it, unless a rule or variant has its own.",
	"Definition.variants":    "Forms of the class with advice of their own. The first that holds is used.",
	"Definition.workarounds": "What the reporter can do meanwhile.",
	"Definition.hint":        "Advice for whoever fixes it.",
	"Definition.needs":       "Facts to ask for if missing: versions, error, plan, stack-trace, configuration.",

	"Rule.when":   "Holds when all of its keys do. A list holds when any entry does.",
	"Rule.weight": "How sure this makes the class, from 1 to 100. A class needs 50. The default, 100, outranks the built-in classes.",
	"Rule.reason": "The evidence, as the comment states it.",

	"Variant.id":          "The variant's name.",
	"Variant.when":        "Conditions, of which one must hold.",
	"Variant.reason":      "Replaces the class's reason.",
	"Variant.workarounds": "Replace the class's workarounds.",
	"Variant.hint":        "Replaces the class's hint.",

	"Workaround.id":     "The workaround's name. Without text, it refers to one that is defined elsewhere.",
	"Workaround.text":   "An instruction that follows \"Workaround:\". It may hold placeholders such as {attribute}.",
	"Workaround.proven": "Marks built-in advice that is tested with real Terraform.",

	"Condition.error":            "Phrases, of which one is in a pasted error.",
	"Condition.with":             "Phrases, of which one is also in that error.",
	"Condition.without":          "Phrases, of which none is in that error.",
	"Condition.problem":          "The kind of fault that the error describes.",
	"Condition.status":           "The HTTP status in that error.",
	"Condition.shows":            "What was pasted: error, api-response, tolerated, panic, wait, create, update, replace or delete.",
	"Condition.change":           "How the values in that error or plan differ, such as letter-case.",
	"Condition.words":            "Phrases, of which one is in the title or the reporter's own words.",
	"Condition.unless":           "Phrases, of which none is in the title or the reporter's own words.",
	"Condition.title":            "Phrases, of which one is in the title.",
	"Condition.resource":         "Resource types. * matches any text.",
	"Condition.attribute":        "Attributes, with those nested in them. * matches any text.",
	"Condition.provider_version": "A range of provider versions, such as \">= 2.4, < 2.6\".",
	"Condition.module_version":   "A range of module versions.",
	"Condition.class":            "Built-in classes, of which one must fit. This class then goes before it.",
	"Condition.overlap":          "Two owners of one remote object in the pasted configuration.",

	"Overlap.inline":   "For each TYPE.BLOCK, the resource types that manage the same thing.",
	"Overlap.identity": "The arguments that name an object. * matches any text.",
	"Overlap.scope":    "The arguments that say where an object is. * matches any text.",
}
