package analysis

import (
	"cmp"

	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/classifiers/llm"
	"github.com/tftriage/tftriage/config"
)

// Classes lists the classes that a repository has, its own included.
func Classes(settings config.Settings) ([]llm.Class, error) {
	catalog, err := classifiers.New(settings.Definitions()...)
	if err != nil {
		return nil, err
	}
	var classes []llm.Class
	for _, definition := range catalog.Definitions() {
		classes = append(classes, llm.Class{ID: definition.ID, Summary: cmp.Or(definition.Meaning, definition.Title)})
	}
	return classes, nil
}

// ClassIDs lists the classes that a repository has, its own included.
func ClassIDs(settings config.Settings) ([]string, error) {
	catalog, err := classifiers.New(settings.Definitions()...)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, definition := range catalog.Definitions() {
		ids = append(ids, definition.ID)
	}
	return ids, nil
}
