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
	"strconv"

	"github.com/tftriage/tftriage/triage"
	"github.com/tftriage/tftriage/triage/evidence"
)

// Class is an entry of the catalog, as the model sees it.
type Class struct {
	ID      string `json:"id"`
	Summary string `json:"summary"`
}

// Opinion is a triage.SecondOpinion on one repository's issues. All its fields
// are required.
type Opinion struct {
	Client  *Client
	Cache   Cache
	Classes []Class
	// Earlier returns what the title and opening post of an earlier issue say.
	Earlier func(ctx context.Context, number int) (evidence.Facts, error)
}

var _ triage.SecondOpinion = Opinion{}

// Class picks a class for a bug report.
func (o Opinion) Class(ctx context.Context, reading triage.Reading) (string, error) {
	q := question{Issue: excerptOf(reading.Facts, issueLimit), task: classTask}
	for _, class := range o.Classes {
		q.Classes = append(q.Classes, Class{class.ID, cut(class.Summary, summaryLimit)})
		q.choices = append(q.choices, class.ID)
	}
	return o.Client.ask(ctx, q, o.Cache)
}

// SameBug picks the candidate that reports the same bug.
func (o Opinion) SameBug(ctx context.Context, reading triage.Reading, candidates []triage.Match) (int, error) {
	q := question{Issue: excerptOf(reading.Facts, issueLimit), task: sameBugTask}
	for _, match := range candidates {
		facts, err := o.Earlier(ctx, match.Number)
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
