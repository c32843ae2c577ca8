package analysis

import (
	"github.com/tftriage/tftriage/classifiers"
	"github.com/tftriage/tftriage/config"
)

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
