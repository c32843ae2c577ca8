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

// inputAnswer is a finding on one refused input.
type inputAnswer struct {
	triage.Finding
	// brief says the same in one sentence, to follow the finding on another input.
	brief string
}

// checkInputs explains the refused inputs, with one finding for each rule.
func (q *query) checkInputs(m moduleQuery, refusals []evidence.Refusal) {
	var findings []triage.Finding
	youAreOn := ""
	for _, r := range refusals[:min(len(refusals), maxRefused)] {
		if r.Problem != evidence.UnsupportedInput {
			continue
		}
		call := q.callOf(m, r)
		answer, found := call.explain()
		if !found {
			continue
		}
		if i := slices.IndexFunc(findings, func(f triage.Finding) bool { return f.Rule == answer.Rule }); i >= 0 {
			findings[i].Detail += " " + answer.brief
		} else {
			findings = append(findings, answer.Finding)
		}
		if slices.Equal(call.candidates, []*record.Release{m.reported}) {
			youAreOn = " You are on " + m.reported.Version + "."
		}
	}
	for i, finding := range findings {
		if i == len(findings)-1 {
			finding.Detail += youAreOn
		}
		q.add(finding)
		q.result.Missing = true
	}
}

func (c inputCall) timeline() timeline {
	return timeline{Query: c.Query, has: func(commit string) bool { return c.declares(commit, c.dir, c.name) }}
}

// explain gives the answer that holds for all the candidates that would refuse the input.
func (c inputCall) explain() (inputAnswer, bool) {
	var refusing []*record.Release
	runs, previous := 0, false
	for _, r := range c.candidates {
		refuses := len(configFiles(c.ProviderAt(r.Commit), c.dir)) > 0 && !c.declares(r.Commit, c.dir, c.name)
		if refuses {
			refusing = append(refusing, r)
		}
		if refuses && !previous {
			runs++
		}
		previous = refuses
	}
	// If nothing keeps the reporter from a release that has it, the error may be another module's.
	if runs != 1 || !c.placed && !previous {
		return inputAnswer{}, false
	}
	answer, found := c.explainAt(refusing[len(refusing)-1])
	if found && len(refusing) > 1 {
		oldest, _ := c.explainAt(refusing[0])
		found = oldest.brief == answer.brief
	}
	return answer, found
}

// explainAt says why one release lacks the input.
func (c inputCall) explainAt(at *record.Release) (inputAnswer, bool) {
	now := c.inputs(at.Commit, c.dir)
	if len(now) == 0 {
		return inputAnswer{}, false
	}
	addition, added := c.timeline().addedAfter(at)
	released := added && addition.after != nil
	if !released || isBreaking(boundary{at, addition.after}) {
		if b, found := c.timeline().removedBy(at, c.lastGood); found {
			return c.removed(b, at, addition.after), true
		}
	}
	if released {
		return c.added(addition, now), true
	}
	// Without the block, the name may be right for another directory.
	meant, found := onlyLookalike(c.name, slices.Collect(maps.Keys(now)))
	if !found || added || !c.pasted {
		return inputAnswer{}, false
	}
	typed, suggestion := markdown.Code(c.name), markdown.Code(meant)
	return inputAnswer{triage.Finding{
		Rule: rule.NameMisspelt, Claim: "Did you mean " + suggestion + "?", Detail: "The module has no input " + typed + ".",
		Effect: triage.Answers, Links: moduleLink("variable", at, now[meant].Position),
	}, "For " + typed + ", try " + suggestion + "."}, true
}

// removed words a removal. back is the later release that has the name again, or nil.
func (c inputCall) removed(b boundary, at, back *record.Release) inputAnswer {
	s, name := c.changeAt(b, at).successorOf(c.name), markdown.Code(c.name)
	finding := triage.Finding{
		Rule: rule.InputRemoved, Claim: "The input " + name + " was removed", Detail: "in " + b.after.Version + s.advice() + backIn(back), Links: s.links,
	}
	if s.renamed {
		finding.Claim = "The input " + name + " was renamed"
	}
	if isBreaking(b) || s.announced {
		finding.Effect = triage.Answers
	}
	return inputAnswer{finding, name + " went " + finding.Detail}
}

// added words an addition, or gives the input's earlier name if the reporter's release has that.
func (c inputCall) added(b boundary, now map[string]input) inputAnswer {
	change, name := c.changeAt(b, b.after), markdown.Code(c.name)
	finding := triage.Finding{
		Rule: rule.InputAdded, Claim: "The input " + name + " was added in " + b.after.Version + ":", Detail: "upgrade the module.",
		Effect: triage.Answers, Links: moduleLink("variable", b.after, change.after[c.name].Position),
	}
	old, s := change.predecessorOf(c.name)
	if _, usable := now[old]; !usable {
		return inputAnswer{finding, name + " needs " + b.after.Version + "."}
	}
	finding.Claim = "On your version, the input " + name + " is " + markdown.Code(old) + ":"
	finding.Detail, finding.Links = "it was renamed in "+b.after.Version+".", s.links
	return inputAnswer{finding, name + " is " + markdown.Code(old) + " before " + b.after.Version + "."}
}

func moduleLink(text string, r *record.Release, p provider.Position) []triage.Link {
	if p.File == "" {
		return nil
	}
	return []triage.Link{{Text: text, SourceLine: triage.SourceLine{Tag: r.Tag, File: p.File, Line: p.Line}}}
}
