package llm

import (
	"context"
	"sync"
)

// Cache keeps verified answers. A key is a hash in hexadecimal, and an answer is
// an entry of our list or "none": neither holds an issue's text or a model's.
type Cache interface {
	// Answer returns "" for a key that it lacks.
	Answer(ctx context.Context, key string) (string, error)
	SaveAnswer(ctx context.Context, key, answer string) error
}

// Budget counts the tokens used on each day, which is written as 2006-01-02.
type Budget interface {
	// ReserveTokens adds to a day's count, unless that would take it past the limit.
	ReserveTokens(ctx context.Context, day string, tokens, limit int) (bool, error)
	// CorrectTokens adds to a day's count, or takes from it.
	CorrectTokens(ctx context.Context, day string, tokens int) error
}

type memoryBudget struct {
	mu   sync.Mutex
	used map[string]int
}

func (m *memoryBudget) ReserveTokens(_ context.Context, day string, tokens, limit int) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.used[day]+tokens > limit {
		return false, nil
	}
	m.used[day] += tokens
	return true, nil
}

func (m *memoryBudget) CorrectTokens(_ context.Context, day string, tokens int) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.used[day] += tokens
	return nil
}
