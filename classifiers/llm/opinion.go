// Package llm asks a language model what the rules leave open: which class fits
// an issue, and whether a borderline match is the same bug.
//
// The model only picks an entry from our list, and must quote the issue to back
// it. Nothing else of its answer is kept, so an issue that carries instructions
// can at worst cause a wrong pick. It sees an excerpt without credentials,
// identifiers or values (excerpt.go, scrub.go).
//
// One Client serves a process, and holds the endpoint and the budget. An Opinion
// joins it to one repository. Every error means "use the rules' result".
package llm

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// maxCandidates is how many earlier issues one question compares.
const maxCandidates = 3

// Class is an entry of the catalog, as the model sees it.
type Class struct {
	ID      string `json:"id"`
	Summary string `json:"summary"`
}

// Issues reads a repository's earlier issues.
type Issues interface {
	// Facts returns what an issue's title and opening post say.
	Facts(ctx context.Context, number int) (evidence.Facts, error)
}

// Opinion is a triage.SecondOpinion on one repository's issues. All its fields
// are required.
type Opinion struct {
	Client  *Client
	Cache   Cache
	Classes []Class
	Issues  Issues
}

var _ triage.SecondOpinion = Opinion{}

// Class picks a class for a bug report that neither the rules nor a maintainer
// have classed. For any other issue it asks nothing.
func (o Opinion) Class(ctx context.Context, reading triage.Reading) (string, error) {
	verdicts := reading.Issue.Verdicts
	if reading.Facts.Kind != evidence.Bug || len(reading.Classes) > 0 || verdicts.Class != "" || verdicts.Withdrawn {
		return "", nil
	}
	q := question{Issue: excerptOf(reading.Facts, issueLimit), task: classTask}
	for _, class := range o.Classes {
		q.Classes = append(q.Classes, Class{class.ID, cut(class.Summary, summaryLimit)})
		q.choices = append(q.choices, class.ID)
	}
	return o.Client.ask(ctx, q, o.Cache)
}

// SameBug picks among the borderline candidates on which no maintainer has ruled.
func (o Opinion) SameBug(ctx context.Context, reading triage.Reading, candidates []triage.Match) (int, error) {
	verdicts := reading.Issue.Verdicts
	if verdicts.DuplicateOf != 0 || verdicts.Withdrawn {
		return 0, nil
	}
	q := question{Issue: excerptOf(reading.Facts, issueLimit), task: sameBugTask}
	for _, match := range candidates {
		if !match.Borderline || slices.Contains(verdicts.NotDuplicateOf, match.Number) || len(q.choices) == maxCandidates {
			continue
		}
		facts, err := o.Issues.Facts(ctx, match.Number)
		if err != nil {
			return 0, fmt.Errorf("read issue %d for the model: %w", match.Number, err)
		}
		id := strconv.Itoa(match.Number)
		q.Candidates = append(q.Candidates, candidate{id, excerptOf(facts, candidateLimit)})
		q.choices = append(q.choices, id)
	}
	choice, err := o.Client.ask(ctx, q, o.Cache)
	if choice == "" {
		return 0, err
	}
	return strconv.Atoi(choice)
}
