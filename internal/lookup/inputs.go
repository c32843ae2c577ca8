package lookup

import (
	"maps"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/history/record"
	"github.com/tftriage/tftriage/internal/markdown"
	"github.com/tftriage/tftriage/internal/provider"
	"github.com/tftriage/tftriage/internal/rule"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// input is a module's variable.
type input struct {
	provider.Position
	description string
}

// inputs returns the variables of one directory of the module, by name.
func (m moduleQuery) inputs(commit, dir string) map[string]input {
	code, all := m.ProviderAt(commit), map[string]input{}
	for _, file := range configFiles(code, dir) {
		if text, _ := code.Read(file); !strings.Contains(text, "variable") {
			continue
		}
		for _, b := range hclBlocks(code, file) {
			if b.Type != "variable" || len(b.Labels) != 1 {
				continue
			}
			in := input{Position: provider.Position{File: file, Line: b.TypeRange.Start.Line}}
			if description := b.Body.Attributes["description"]; description != nil {
				in.description = stringValue(description.Expr)
			}
			all[b.Labels[0]] = in
		}
	}
	return all
}

// declares searches the text, so that a file which does not parse is not taken for a removal.
func (m moduleQuery) declares(commit, dir, name string) bool {
	code := m.ProviderAt(commit)
	return slices.ContainsFunc(configFiles(code, dir), func(file string) bool {
		text, _ := code.Read(file)
		return strings.Contains(text, `variable "`+name+`"`) || strings.Contains(text, "variable "+name+" ")
	})
}

// checkInputs finds the tags that removed or added the refused inputs.
func (q *query) checkInputs(m moduleQuery, refusals []evidence.Refusal) {
	if len(m.Released()) == 0 {
		return
	}
	at, youAreOn := m.Released()[len(m.Released())-1], ""
	if m.reported != nil {
		at, youAreOn = m.reported, " You are on "+m.reported.Version+"."
	}
	var removed, added triage.Finding
	for _, r := range refusals[:min(len(refusals), maxRefused)] {
		t := timeline{Query: m.Query, has: func(commit string) bool { return m.declares(commit, r.File, r.Name) }}
		if r.Problem != evidence.UnsupportedInput || len(m.inputs(at.Commit, r.File)) == 0 || t.has(at.Commit) {
			continue
		}
		if b, found := t.addedAfter(at); found && b.after != nil && added.Rule == "" {
			added = triage.Finding{
				Rule: rule.InputAdded, Claim: "The input " + markdown.Code(r.Name) + " was added in " + b.after.Version + ":", Detail: "upgrade the module.",
				Effect: triage.Answers, Links: moduleLink("variable", b.after, m.inputs(b.after.Commit, r.File)[r.Name].Position),
			}
		} else if b, found := t.removedBy(at, m.FindRelease(q.facts.Versions.LastGood)); found {
			s := m.inputSuccessor(r, b, at)
			if removed.Rule != "" {
				removed.Detail += " " + markdown.Code(r.Name) + " went in " + b.after.Version + s.advice()
				continue
			}
			removed = triage.Finding{Rule: rule.InputRemoved, Claim: "The input " + markdown.Code(r.Name) + " was removed", Links: s.links}
			if removed.Detail = "in " + b.after.Version + s.advice(); s.renamed {
				removed.Claim = "The input " + markdown.Code(r.Name) + " was renamed"
			}
			if isBreaking(b) || s.announced {
				removed.Effect = triage.Answers
			}
		}
	}
	for _, finding := range []triage.Finding{removed, added} {
		if finding.Rule != "" {
			finding.Detail += youAreOn
			q.add(finding)
			q.result.Missing = true
		}
	}
}

// inputSuccessor reads the upgrade guide and the old description. Failing that, it takes the one
// input that came with the removal and has the same description or the same words.
func (m moduleQuery) inputSuccessor(r evidence.Refusal, b boundary, current *record.Release) successor {
	before, after, now := m.inputs(b.before.Commit, r.File), m.inputs(b.after.Commit, r.File), m.inputs(current.Commit, r.File)
	old := before[r.Name]
	s := successor{links: moduleLink("variable in "+b.before.Version, b.before, old.Position)}
	var texts []string
	resolve := func(name string) string {
		if _, exists := now[name]; exists {
			return name
		}
		return ""
	}
	if notice, found := bestNotice(m.ProviderAt(current.Commit).Guides(), target{path: r.Name}, b, resolve); found {
		texts, s.links, s.announced = []string{notice.Text}, moduleLink("upgrade guide", current, notice.Position), true
	}
	if strings.Contains(strings.ToLower(old.description), "deprecated") {
		texts = append(texts, old.description)
	}
	for _, text := range texts {
		if s.names, s.conjunction = namesAfterCue(text, resolve); len(s.names) > 0 {
			s.renamed = len(s.names) == 1 && (saysRenamed.MatchString(text) || strings.Contains(text, "->"))
			return s
		}
	}
	alike := slices.DeleteFunc(slices.Collect(maps.Keys(after)), func(name string) bool {
		_, wasThere := before[name]
		_, isThere := now[name]
		return wasThere || !isThere || !sameWords(name, r.Name) && (old.description == "" || after[name].description != old.description)
	})
	if len(alike) == 1 {
		s.names, s.renamed = alike, true
	}
	return s
}

func moduleLink(text string, r *record.Release, p provider.Position) []triage.Link {
	if p.File == "" {
		return nil
	}
	return []triage.Link{{Text: text, SourceLine: triage.SourceLine{Tag: r.Tag, File: p.File, Line: p.Line}}}
}
