package evidence

import (
	"slices"
	"strings"
)

// findResources names the resource types at fault. The first of these that names any
// decides: the errors, a plan's changes, the form's field, the title, the prose, the
// operations under way, and a configuration that holds a single type.
func findResources(facts *Facts, issue *document, about subject) []string {
	title := about.typesIn(facts.Title)
	var listed, inSentences names
	for i := range issue.lines {
		if l := &issue.lines[i]; l.field == resourcesField && l.role != boilerplate {
			if strings.Count(l.trimmed(), " ") < 5 {
				listed.add(about.typesIn(l.Text)...)
			} else {
				inSentences.add(about.typesIn(l.Text)...)
			}
		}
	}
	field := slices.Concat(listed, inSentences)
	stated := field.preferring(title.has)
	stated.add(title...)

	failed, bystanders := failedResources(facts.Diagnostics)
	if len(facts.Panics) > 0 {
		// A crash fails every operation under way, so the frame says more than the errors.
		suspects := append(slices.Clone(stated), bystanders...)
		failed = append(suspects.only(facts.Panics[0].resourceFrame().implements), failed...)
	}
	if len(stated.only(about.owns)) > 0 && about.module == "" {
		failed = failed.only(about.owns)
	}
	changed := changedResources(facts.Changes)
	if len(stated) > 0 && (len(changed) > 1 || len(field) > 0) {
		changed = changed.only(stated.has)
	}
	var found names
	for _, tier := range []names{failed.preferring(stated.has), changed, stated, bystanders, toleratedResources(facts.Diagnostics), crashedResource(facts.Panics, about)} {
		if len(tier) > 0 {
			found.add(tier...)
			found.add(title...)
			return found
		}
	}
	if len(facts.Diagnostics) > 0 && facts.Diagnostics[0].InProviderBlock {
		return nil // whatever is configured beside it is a bystander
	}
	return resourcesInWords(facts, issue, about)
}

// failedResources returns the resources that errors name, and apart from them
// those whose operation ended only because the plugin had died.
func failedResources(diagnostics []Diagnostic) (failed, bystanders names) {
	for _, d := range diagnostics {
		switch {
		case d.Tolerated:
		case hasAnyPrefix(d.Summary, "Plugin did not respond", "Request cancel", "Plugin error") || containsAny(d.Summary, "transport is closing", "connection is shut down", "unexpected EOF"):
			bystanders.add(d.Resource)
		default:
			failed.add(d.Resource)
		}
	}
	return failed, bystanders
}

func toleratedResources(diagnostics []Diagnostic) names {
	var tolerated names
	for _, d := range diagnostics {
		tolerated.add(d.Resource)
	}
	return tolerated
}

// changedResources returns what a plan replaces, or else what it updates or destroys.
func changedResources(changes []PlanChange) names {
	var changed names
	for _, action := range []string{"replace", "update", "delete"} {
		for _, change := range changes {
			if change.Action == action && (action != "delete" || len(changed) == 0) {
				changed.add(change.Resource)
			}
		}
	}
	return changed
}

// stem returns "dns_zone" for resource_dns_zone.go, and whether the file's name says that it holds a resource.
func (f Frame) stem() (stem string, holdsResource bool) {
	base := strings.TrimSuffix(f.File[strings.LastIndexByte(f.File, '/')+1:], ".go")
	for _, affix := range []string{"resource_arm_", "resource_", "data_source_", "_resource", "_data_source"} {
		if stem = strings.TrimSuffix(strings.TrimPrefix(base, affix), affix); stem != base {
			return stem, !containsAny(stem, "migrat", "util", "helper", "_gen")
		}
	}
	return base, false
}

// resourceFrame returns the innermost frame in a resource's file, or else the top frame.
func (p Panic) resourceFrame() Frame {
	frames := []Frame{p.Frame}
	if p.Callers != nil {
		frames = append(frames, p.Callers.Frames...)
	}
	for _, frame := range frames {
		if _, holdsResource := frame.stem(); holdsResource {
			return frame
		}
	}
	return p.Frame
}

// implements reports whether the frame's file is named after the resource.
func (f Frame) implements(resource string) bool {
	stem, _ := f.stem()
	return stem != "" && (resource == stem || strings.HasSuffix(resource, "_"+stem))
}

// crashedResource returns the resource that the first panic's file is named after.
func crashedResource(panics []Panic, about subject) names {
	if len(panics) == 0 || about.provider == "" {
		return nil
	}
	stem, holdsResource := panics[0].resourceFrame().stem()
	if prefix := about.prefixes[0] + "_"; holdsResource && isSnakeCase(stem) {
		return names{prefix + strings.TrimPrefix(stem, prefix)}.only(isResourceType)
	}
	return nil
}

// typesIn returns the resource types that text mentions.
func (s subject) typesIn(text string) names {
	var types names
	if !strings.Contains(text, "_") {
		return nil
	}
	for i, word := range tokens(text, isWord) {
		if !strings.Contains(word, "_") {
			continue
		}
		before, rest := text[:i], text[i+len(word):]
		if strings.HasPrefix(rest, "*") && strings.HasSuffix(word, "_") || hasNumber(tail(word, 1)+head(rest, 2)) {
			continue // acme_dns_*, or a plugin's file name
		}
		word = strings.ReplaceAll(strings.Trim(word, "_"), "__", "_")
		word = strings.TrimPrefix(strings.TrimPrefix(word, "resource_"), "data_source_")
		if rest := after(word, "_"); typePrefix(rest) == typePrefix(word) && strings.Contains(rest, "_") {
			word = rest // typed after the form's own prefix
		}
		if isUpper(head(word+"_", 1)[0]) && word[1:] == lower(word[1:]) { // at the start of a sentence
			word = lower(word)
		}
		if s.isType(word) && !hasAnyPrefix(rest, " =", "=") && !hasAnySuffix(before, "var.", "local.", "module.") && !namesInstance(before) {
			types.add(word)
		}
	}
	return types
}

// namesInstance reports whether the word after this text follows a type in an address.
func namesInstance(before string) bool {
	stem, dotted := strings.CutSuffix(before, ".")
	return dotted && strings.Contains(trailing(tail(stem, maxIdentifier), isWord), "_")
}
