package classifiers

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tftriage/tftriage/internal/attr"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// truth is the answer to a precondition. The order makes min an "and".
type truth int

const (
	no truth = iota
	unknown
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// yesIf and noIf are for evidence that can settle a question one way only.
func yesIf(shown bool) truth { return max(truthOf(shown), unknown) }
func noIf(shown bool) truth  { return min(truthOf(!shown), unknown) }

// preconditions are the facts that a workaround can ask for, by their names in YAML.
var preconditions = map[string]func(*situation) truth{
	"managed":         (*situation).managed,
	"editable":        (*situation).editable,
	"importable":      (*situation).importable,
	"creating":        (*situation).creating,
	"in-state":        (*situation).inState,
	"tainted":         (*situation).tainted,
	"settable":        (*situation).settable,
	"ignorable":       (*situation).ignorable,
	"one-value":       func(s *situation) truth { return truthOf(!s.clue.rewritten) },
	"only-cause":      (*situation).onlyCause,
	"updatable":       func(s *situation) truth { return noIf(slices.Contains(s.schema.ForcesNew, s.attribute)) },
	"timeouts":        (*situation).hasTimeouts,
	"named":           func(s *situation) truth { return truthOf(s.clue.resource != "" || s.lookup.Operation != "") },
	"cli":             func(s *situation) truth { return truthOf(!s.run.Stacks) },
	"provider-ran":    func(s *situation) truth { return truthOf(!s.run.InBackend) },
	"rival":           func(s *situation) truth { return truthOf(s.clue.rival != "") },
	"minimum-is-fine": func(s *situation) truth { return truthOf(s.report.LowMinimum == nil) },
	"no-released-fix": func(s *situation) truth {
		return truthOf(!slices.ContainsFunc(s.report.Pulls, func(p triage.Pull) bool { return p.Relation == triage.Fix && p.Release != "" }))
	},
}

// all is the least certain answer to the named preconditions.
func (s *situation) all(names []string) truth {
	answer := yes
	for _, name := range names {
		answer = min(answer, preconditions[name](s))
	}
	return answer
}

var unmanagedAddress = regexp.MustCompile(`^(?:module\.[^.]+\.)*(?:data|ephemeral)\.`)

// managed is no for a provider block, a backend or a data source.
func (s *situation) managed() truth {
	configuredAs := func(mode string) bool {
		return slices.ContainsFunc(s.Config, func(b evidence.Block) bool { return b.Mode == mode && b.Type == s.resource })
	}
	switch {
	case s.clue.inProvider || s.run.InBackend:
		return no
	case s.run.Address != "":
		return truthOf(!unmanagedAddress.MatchString(s.run.Address))
	case s.lookup.Data, configuredAs("data") && !configuredAs("resource"):
		return no
	}
	return yesIf(configuredAs("resource") || s.lookup.Schema != nil || s.clue.problem != "" && s.resource != "")
}

// editable asks whether the reporter can add to the resource's block.
func (s *situation) editable() truth {
	if s.run.InForeignModule {
		return no
	}
	return yesIf(len(s.blocks()) > 0 || s.run.Address != "" && !strings.HasPrefix(s.run.Address, "module."))
}

func (s *situation) importable() truth {
	if s.schema.Removed || s.schema.NoImporter || s.run.Stacks || strings.Contains(s.Output, "t support import") {
		return no
	}
	return min(s.managed(), yesIf(s.schema.Importer || strings.Contains(s.message, "needs to be imported")))
}

func (s *situation) creating() truth {
	if s.step == "" {
		// An update that loses its object is rare.
		return yesIf(s.clue.problem == evidence.RootAbsent)
	}
	return truthOf(s.step == "create")
}

func (s *situation) inState() truth {
	switch s.step {
	case "create", "import", "configure":
		return no
	case "", "plan":
		// Only state can have given the plan a time that the API then moves on.
		return min(s.managed(), yesIf(slices.Contains(s.clue.changes, otherTime)))
	}
	return s.managed()
}

var afterCreate = regexp.MustCompile(`\b(?:wait(?:ing|ed)?|poll(?:ing)?|read(?:ing)?|retriev(?:e|ing)|time ?out|timed out|deadline)\b|after creat`)

// tainted asks whether a create failed after the object had reached state.
func (s *situation) tainted() truth {
	failed := min(s.managed(), s.creating(), truthOf(!s.run.Stacks && s.clue.problem != evidence.RootAbsent))
	if s.clue.problem != "" {
		return failed
	}
	return min(failed, noIf(s.message != "" && !afterCreate.MatchString(s.message)))
}

// settable asks whether the attribute is known, and is one that the reporter's configuration can set.
func (s *situation) settable() truth {
	configured := slices.ContainsFunc(s.blocks(), func(b evidence.Block) bool {
		return slices.ContainsFunc(b.Arguments, func(a evidence.Argument) bool { return a.Path == s.attribute })
	})
	switch {
	case checked(s.attribute) == "", covers(mergedByProvider, s.attribute), s.run.InForeignModule:
		return no
	case configured:
		return yes
	case s.attribute == "id" || covers(s.schema.ComputedOnly, s.attribute):
		return no
	case s.clue.problem == evidence.ValueChanged && len(s.blocks()) > 0 && !slices.ContainsFunc(s.blocks(), s.hasOutermost):
		return no // The provider planned this value by itself.
	case s.lookup.Schema != nil && slices.Contains(s.lookup.Attributes, s.attribute):
		return yes
	}
	// A known value in a plan comes from the configuration, unless the provider kept its own from state.
	planned := slices.Contains(plannedValueProblems, s.clue.problem) || slices.Contains(s.clue.changes, ctytext.NullVsEmpty) ||
		s.clue.diagnostic == nil && len(s.clue.changes) > 0 && !slices.Contains(s.clue.changes, ctytext.UnknownAtPlan)
	return yesIf(planned && !computedName.MatchString(s.attribute))
}

var (
	plannedValueProblems = []evidence.Problem{
		evidence.ValueChanged, evidence.BecameNull, evidence.ElementVanished, evidence.SetElement, evidence.NonComputed, evidence.ConfigMismatch,
	}
	// mergedByProvider hold a resource's tags or labels together with the provider's defaults, whatever their schema says.
	mergedByProvider = []string{"tags_all", "effective_labels", "terraform_labels"}
	// computedName matches what services usually set by themselves.
	computedName = regexp.MustCompile(`(?:^|[._])(?:at|timestamp|etag|revision|status|updated|modified|output)$`)
)

// hasOutermost reports a block that sets the attribute, or what it is nested in.
func (s *situation) hasOutermost(block evidence.Block) bool {
	outermost, _, _ := strings.Cut(s.attribute, ".")
	return slices.Contains(block.Blocks, outermost) || slices.ContainsFunc(block.Arguments, func(a evidence.Argument) bool { return a.Path == outermost })
}

// ignorable asks whether ignore_changes can be added for the attribute, and is not there yet.
func (s *situation) ignorable() truth {
	outermost, _, _ := strings.Cut(s.attribute, ".")
	for _, block := range s.blocks() {
		for _, argument := range block.Arguments {
			if attr.Leaf(argument.Path) == "ignore_changes" && (argument.Expression == "all" || strings.Contains(argument.Expression, outermost)) {
				return no
			}
		}
	}
	return min(s.managed(), s.editable(), s.settable())
}

// onlyCause asks whether the attribute, and no other, forces the replacement.
func (s *situation) onlyCause() truth {
	if len(s.clue.forcing) == 0 {
		return yesIf(slices.Contains(s.schema.ForcesNew, s.attribute))
	}
	outermost, _, _ := strings.Cut(s.attribute, ".")
	return truthOf(!slices.ContainsFunc(s.clue.forcing, func(path string) bool { return !covers([]string{outermost}, path) }))
}

func (s *situation) hasTimeouts() truth {
	set := slices.ContainsFunc(s.blocks(), func(b evidence.Block) bool { return slices.Contains(b.Blocks, "timeouts") })
	if s.schema.NoTimeouts || s.run.InForeignModule || s.run.InBackend || set {
		return no
	}
	return yesIf(s.schema.Timeouts)
}
