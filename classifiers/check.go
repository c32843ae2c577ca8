package classifiers

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftriage/tftriage/internal/spelling"
	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/ctytext"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Limits on a set of definitions.
const (
	maxDefinitions  = 200
	maxRules        = 40
	maxGlobs        = 50
	maxIndexedWords = 100_000
	maxPhraseLists  = 4000
	maxTitleLength  = 100
	maxTextLength   = 1000
)

var (
	validID    = regexp.MustCompile(`^[a-z][a-z0-9-]{0,59}$`)
	validNeeds = []string{needsVersions, needsError, needsPlan, needsStackTrace, needsConfiguration}
	validShows = []string{
		showsError, showsResponse, showsTolerated, showsObeyed, showsInModule,
		showsPanic, showsWait, showsCreate, showsUpdate, showsReplace, showsDelete,
	}
	validTraits = []triage.Trait{
		triage.Defect, triage.ManyCauses, triage.UnwantedDiff, triage.MissingFeature, triage.DescribedAlike, triage.ReleaseWide, triage.Urgent,
	}
	validSchemaFixes = []string{"added", "type", "now-computed", "no-longer-force-new", "default", "comparison", "planning", "validation", "limits"}
	validChanges     = []ctytext.Change{
		ctytext.LetterCase, ctytext.WhiteSpace, ctytext.NullVsEmpty, ctytext.Order, ctytext.EquivalentJSON,
		ctytext.NumberFormat, ctytext.TimeFormat, ctytext.UnknownAtPlan, ctytext.ServerDefault, ctytext.Different,
		otherTime, defaultBlock, hiddenChange,
	}
	validProblems = []evidence.Problem{
		evidence.ValueChanged, evidence.BecameNull, evidence.WasNull, evidence.BecameUnknown, evidence.SetElement,
		evidence.ElementAppeared, evidence.ElementVanished, evidence.BlockCount, evidence.LengthChanged,
		evidence.SensitiveValue, evidence.RootAbsent, evidence.RootPresent, evidence.ActionChanged, evidence.WrongType,
		evidence.UnknownAfterApply, evidence.DiffMismatch,
		evidence.IdentityChanged, evidence.IdentityUnset, evidence.NonComputed, evidence.ConfigMismatch,
		evidence.PlannedExistence, evidence.PlannedAbsence, evidence.MissingPath, evidence.WriteOnly,
		evidence.ReceivedNull, evidence.ReceivedUnknown, evidence.InvalidAddress, evidence.UnsupportedArgument,
		evidence.UnsupportedBlock, evidence.UnsupportedAttribute, evidence.UnsupportedResource,
		evidence.UnsupportedInput, evidence.MissingArgument, evidence.NotOneOf, evidence.OutOfRange,
	}
)

// DefinitionError says what is wrong in a Definition, and where.
type DefinitionError struct {
	// Index is the definition's position among those given to New.
	Index int
	ID    string
	// Path leads to the value in YAML, by keys and list positions counted from 0.
	Path    []string
	Message string
}

func (e *DefinitionError) Error() string {
	if len(e.Path) == 0 {
		return fmt.Sprintf("class %q: %s", e.ID, e.Message)
	}
	return fmt.Sprintf("class %q, %s: %s", e.ID, strings.Join(e.Path, "."), e.Message)
}

// place is a path in a definition.
type place []string

func (p place) key(name string) place { return append(slices.Clip(p), name) }
func (p place) item(index int) place  { return p.key(strconv.Itoa(index)) }

// checker keeps the first requirement that a definition fails.
type checker struct {
	current DefinitionError
	err     *DefinitionError
}

func (c *checker) enter(index int, id string) {
	c.current = DefinitionError{Index: index, ID: id}
}

func (c *checker) require(holds bool, at place, format string, arguments ...any) {
	if !holds && c.err == nil {
		c.err = &DefinitionError{c.current.Index, c.current.ID, at, fmt.Sprintf(format, arguments...)}
	}
}

func (c *checker) id(at place, id string) {
	c.require(validID.MatchString(id), at, "%q is not an ID of lower-case letters, digits and hyphens", id)
}

func (c *checker) title(title string) {
	c.require(title != "" && len(title) <= maxTitleLength && !strings.Contains(title, "\n"),
		place{"title"}, "a class needs a title: one line of %d characters at most", maxTitleLength)
}

func (c *checker) sentence(at place, text string) {
	c.require(len(text) <= maxTextLength, at, "a text may have %d characters at most", maxTextLength)
	c.require(!strings.Contains(strings.TrimSpace(text), "\n"), at, "a text is one paragraph; fold it with >-")
	for _, braced := range placeholder.FindAllString(text, -1) {
		if name := strings.Trim(braced, "{}"); braced[0] != '$' && !slices.Contains(placeholders, name) {
			c.require(false, at, "%s is not a placeholder%s", braced, suggestion("{%s}", name, placeholders))
		}
	}
}

func (c *checker) globs(at place, globs []string) {
	c.require(len(globs) <= maxGlobs, at, "a list may have %d names at most", maxGlobs)
	for i, glob := range globs {
		_, err := path.Match(glob, "")
		c.require(err == nil && glob != "" && len(glob) <= maxComparedLength, at.item(i), "%q is not a name or a glob such as acme_dns_*", glob)
	}
}

func oneOf[T ~string](c *checker, at place, given, valid []T) {
	for i, name := range given {
		if c.err == nil && !slices.Contains(valid, name) {
			c.require(false, at.item(i), "%q is unknown%s", name, suggestion("%q", name, valid))
		}
	}
}

// suggestion ends a message with the valid name that was probably meant, or else with all of them.
func suggestion[T ~string](format string, typed T, valid []T) string {
	names := make([]string, len(valid))
	for i, name := range valid {
		names[i] = string(name)
	}
	if meant, found := spelling.Nearest(string(typed), names); found {
		return "; did you mean " + fmt.Sprintf(format, meant) + "?"
	}
	return "; use one of " + strings.Join(names, ", ")
}
