package evidence

import "strings"

// isTolerated recognises the log line about a fault that Terraform forgives the legacy SDK.
func isTolerated(text string) bool {
	return strings.Contains(text, "Provider \"") && containsAny(text, "we are tolerating it", " during refresh.") && strings.Contains(text, " produced an ")
}

// takeTolerated reads one such entry, a diagnostic for each listed problem, and returns the index after it.
func (d *document) takeTolerated(start int) int {
	header := d.lines[start].Text
	entry := Diagnostic{Summary: "Provider produced an unexpected new value", Tolerated: true, Provider: providerIn(header)}
	if strings.Contains(header, "an invalid plan") {
		entry.Summary = "Provider produced an invalid plan"
	}
	if addr, _, ok := parseAddress(after(header, " for ")); ok {
		entry.Address, entry.KeyedAddress, entry.Resource = addr.text, addr.keyed, addr.resource
	}
	var problems []string
	for _, problem := range strings.Split(header, " - .")[1:] { // the entry on one line
		problems = append(problems, "."+strings.TrimSpace(problem))
	}
	end := start + 1
	for ; end < len(d.lines) && !d.lines[end].divides(); end++ {
		text := d.lines[end].trimmed()
		if problem, listed := strings.CutPrefix(text, "- "); listed {
			problems = append(problems, problem)
		} else if text != "" && !strings.HasPrefix(text, "The following problems") {
			break
		}
	}
	claim(d.lines[start:end], output)
	if len(problems) == 0 {
		d.diagnostics = append(d.diagnostics, entry)
	}
	for _, problem := range problems {
		diagnostic := entry
		diagnostic.Detail = problem
		words := diagnostic.readValues(problem)
		if strings.HasPrefix(problem, ".") {
			diagnostic.Attribute, _ = parsePath(problem)
		}
		diagnostic.readProblem(words)
		d.take([]Diagnostic{diagnostic}, diagnostic.Values)
	}
	return end
}
