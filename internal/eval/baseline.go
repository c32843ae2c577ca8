package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tftriage/tftriage/triage"
)

// Comparison is how a run differs from an earlier one.
type Comparison struct {
	// Compared counts the cases that both runs have, New those of this run alone, and Gone
	// those of the earlier one alone.
	Compared int `json:"compared"`
	New      int `json:"new"`
	Gone     int `json:"gone"`
	// Changes lists the worse cases first.
	Changes []Change `json:"changes"`
}

// Change is a case whose claims differ. A claim with a new rule or verdict is both lost and gained.
type Change struct {
	Issue     int       `json:"issue"`
	Filing    Filing    `json:"filing"`
	Direction Direction `json:"direction"`
	Lost      []Claim   `json:"lost"`
	Gained    []Claim   `json:"gained"`
}

// Direction says whether a case got better or worse.
type Direction string

// The directions. The number of wrong claims decides, and the number of right ones breaks a
// tie.
const (
	Worse   Direction = "worse"
	Better  Direction = "better"
	Neutral Direction = "neutral"
)

var directions = []Direction{Worse, Better, Neutral}

const expectedBaseline = "expected what `tftriage eval --format json` prints"

// ReadBaseline reads an earlier run's JSON.
func ReadBaseline(r io.Reader) (Result, error) {
	var earlier Result
	err := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))).Decode(&earlier)
	var syntax *json.SyntaxError
	var wrongType *json.UnmarshalTypeError
	switch {
	case errors.Is(err, io.EOF):
		return Result{}, errors.New("the file is empty; " + expectedBaseline)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Result{}, errors.New("the file is cut off; " + expectedBaseline)
	case errors.As(err, &syntax):
		return Result{}, errors.New("not JSON; " + expectedBaseline)
	case err != nil && !errors.As(err, &wrongType):
		return Result{}, err
	case earlier.Format != format && strings.HasPrefix(earlier.Format, "tftriage-eval/"):
		return Result{}, fmt.Errorf("this version reads the format %s, and not %.40q", format, earlier.Format)
	case err != nil || earlier.Format != format:
		return Result{}, errors.New("not an earlier run; " + expectedBaseline)
	}
	for _, c := range earlier.Cases {
		if !slices.Contains(filings, c.Filing) {
			return Result{}, fmt.Errorf("issue %d has the unknown filing %.40q; %s", c.Issue, c.Filing, expectedBaseline)
		}
	}
	return earlier, nil
}

// CheckBaseline refuses a baseline that was measured on other issues. Call it before the run,
// which is slow.
func CheckBaseline(earlier Result, repo string, issues []triage.Issue) error {
	if earlier.Repo != "" && repo != "" && !strings.EqualFold(earlier.Repo, repo) {
		return fmt.Errorf("the earlier run is of %.140q, and these issues are from %q", earlier.Repo, repo)
	}
	measured := map[int]bool{}
	for _, c := range earlier.Cases {
		measured[c.Issue] = true
	}
	if !slices.ContainsFunc(issues, func(issue triage.Issue) bool { return measured[issue.Number] }) {
		return errors.New("the earlier run has none of these issues")
	}
	return nil
}

// Compare sets the result's Comparison.
func (r *Result) Compare(earlier Result) {
	type key struct {
		issue  int
		filing Filing
	}
	before := map[key][]Claim{}
	for _, c := range earlier.Cases {
		before[key{c.Issue, c.Filing}] = c.Claims
	}
	comparison := Comparison{Changes: []Change{}}
	for _, c := range r.Cases {
		was, ok := before[key{c.Issue, c.Filing}]
		if !ok {
			comparison.New++
			continue
		}
		comparison.Compared++
		change := Change{Issue: c.Issue, Filing: c.Filing, Lost: without(was, c.Claims), Gained: without(c.Claims, was)}
		if len(change.Lost)+len(change.Gained) > 0 {
			change.Direction = change.direction()
			comparison.Changes = append(comparison.Changes, change)
		}
	}
	comparison.Gone = len(before) - comparison.Compared
	slices.SortStableFunc(comparison.Changes, func(a, b Change) int {
		return slices.Index(directions, a.Direction) - slices.Index(directions, b.Direction)
	})
	r.Comparison = &comparison
}

// without returns the claims that are not among the others, ignoring the wording of their
// verdicts.
func without(claims, others []Claim) []Claim {
	return slices.DeleteFunc(append([]Claim{}, claims...), func(c Claim) bool {
		return slices.ContainsFunc(others, func(other Claim) bool {
			other.Why = c.Why
			return other == c
		})
	})
}

func (c Change) direction() Direction {
	var lost, gained Tally
	for _, claim := range c.Lost {
		lost.add(claim)
	}
	for _, claim := range c.Gained {
		gained.add(claim)
	}
	switch {
	case gained.Wrong > lost.Wrong, gained.Wrong == lost.Wrong && gained.Right < lost.Right:
		return Worse
	case gained.Wrong < lost.Wrong, gained.Right > lost.Right:
		return Better
	default:
		return Neutral
	}
}
