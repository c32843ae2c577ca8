package triage

import (
	"errors"
	"reflect"
	"time"

	"github.com/tftriage/tftriage/internal/redact"
)

// renderWithoutSecrets adds the comment, and removes the issue's credentials from it and from
// every other field. A key can have the shape of an error code, a function or an attribute,
// so no check of a single field is enough.
func (a Analyzer) renderWithoutSecrets(report Report, issue Issue, at time.Time) Report {
	var secrets redact.Remover
	if len(report.Facts.Credentials) > 0 {
		secrets = redact.NewRemover(append(issue.replies(at), issue.Title, issue.Body, report.Facts.Output)...)
		labels := report.Labels // These are the repository's own, and are applied by name.
		replaceStrings(reflect.ValueOf(&report).Elem(), secrets.Remove)
		report.Labels = labels
		for i, err := range report.Faults {
			if text := secrets.Remove(err.Error()); text != err.Error() {
				report.Faults[i] = errors.New(text)
			}
		}
	}
	if a.Renderer != nil {
		report.Comment = secrets.Remove(a.Renderer.Render(report))
	}
	return report
}

// replaceStrings rewrites all strings in a value's exported fields, so that a new field needs no
// code here. It copies slices and pointers first, since a report shares them with caches.
func replaceStrings(v reflect.Value, replace func(string) string) {
	switch kind := v.Kind(); {
	case !v.CanSet(), v.IsZero():
	case kind == reflect.String:
		v.SetString(replace(v.String()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			replaceStrings(v.Field(i), replace)
		}
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			replaceStrings(v.Index(i), replace)
		}
	case kind == reflect.Pointer:
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		v.Set(copied)
		replaceStrings(v.Elem(), replace)
	}
}
