package evidence

import "strings"

// readPins finds the exact versions that the configuration asks for, and its constraint on the provider.
func (r *versionReader) readPins(issue *document) {
	current := nobody
	for i := range issue.lines {
		if issue.lines[i].role != config || len(r.mentions) >= maxMentions {
			current = nobody
			continue
		}
		text := head(issue.lines[i].trimmed(), maxKey)
		name := leading(text, isName)
		mode, labels := blockHeader(text)
		switch {
		case mode == "provider" && r.about.isProvider(labels[0][strings.LastIndexByte(labels[0], '/')+1:]), mode == "" && r.about.isProvider(name):
			current = provider
		case mode == "module":
			current = module
		case mode != "", current == provider && strings.HasPrefix(text, "}"):
			current = nobody
		case name == "source" && current == module && r.about.module != "" && !strings.Contains(text, r.about.module):
			current = nobody
		}
		of, value := current, ""
		switch {
		case name == "required_version":
			of, value = core, after(text, `"`)
		case current == module && strings.Contains(text, "ref="):
			value = after(text, "ref=")
		case name == "version" || current == provider && strings.Contains(text, "version"):
			value = after(after(text, "version"), `"`)
		case current == provider && r.about.isProvider(name):
			value = after(text, `"`)
		}
		if constraint, length := constraintAt(strings.TrimLeft(value, " ")); of == provider && !isComment(text) && strings.HasPrefix(strings.TrimLeft(value, " ")[length:], `"`) {
			trust := pinned
			if issue.lines[i].field == providerVersionField {
				trust = stated
			}
			r.noteConstraint(constraint, trust)
		}
		value = strings.TrimLeft(value, "= v")
		if number := versionAt(value); number != "" && of != nobody && strings.HasPrefix(value[len(number):], `"`) {
			r.addPin(mention{number: strings.Clone(number), owner: of, rank: pinned, certain: true, inexact: isComment(text)}, value[len(number)+1:])
		}
	}
}

// addPin records a pin, and what the comment after it says: "# works", or "# 1.2.0 works".
func (r *versionReader) addPin(pin mention, comment string) {
	if !hasNumber(comment) {
		pin.works, _ = verdict(lower(comment))
	}
	if r.mentions = append(r.mentions, pin); pin.owner == r.about.own() {
		r.readLine(comment, prose, otherField)
	}
}
