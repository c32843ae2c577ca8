package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sashabaranov/go-openai"
)

// Config says which model to ask, and how much.
type Config struct {
	Model string
	// URL is the API's base, with its /v1. Empty means OpenAI's.
	URL    string
	APIKey string
	// Timeout bounds one question, with its retries. Zero means 20 seconds.
	Timeout time.Duration
	// MaxTokens bounds one answer, with the model's reasoning. Zero means 2,000.
	MaxTokens int
	// ReasoningEffort, such as "low", is sent unless it is empty.
	ReasoningEffort string
	// Ollama sends the bound as max_tokens, and a temperature of zero. Ollama needs
	// both, and OpenAI's reasoning models refuse both.
	Ollama bool
	// DailyTokens is the most to use in one UTC day, as Budget counts them.
	DailyTokens int
	// Budget is nil for one that counts in memory.
	Budget Budget
}

// Usage counts what a Client has done.
type Usage struct {
	// Questions includes the Cached and the Failed ones.
	Questions int
	Cached    int
	Failed    int
	// Tokens is the endpoint's count, or our estimate where it gave none.
	Tokens int
	// FirstFailure, which tends to explain the rest, holds nothing of an issue or an answer.
	FirstFailure string
}

// Client asks one model. It is safe for concurrent use.
type Client struct {
	config Config
	api    *openai.Client
	pause  pause

	mu    sync.Mutex
	usage Usage
}

// NewClient makes no request.
func NewClient(config Config) *Client {
	config.Timeout = cmp.Or(config.Timeout, 20*time.Second)
	config.MaxTokens = cmp.Or(config.MaxTokens, 2000)
	if config.Budget == nil {
		config.Budget = &memoryBudget{used: map[string]int{}}
	}
	api := openai.DefaultConfig(config.APIKey)
	api.BaseURL = cmp.Or(strings.TrimRight(config.URL, "/"), api.BaseURL)
	api.HTTPClient = boundedHTTP{&http.Client{
		// A prompt goes to the URL that the operator set, and nowhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	return &Client{config: config, api: openai.NewClientWithConfig(api)}
}

// Usage returns the counts so far.
func (c *Client) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage
}

func (c *Client) count(change func(*Usage)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.usage)
}

// ask returns one of the question's choices, or "".
func (c *Client) ask(ctx context.Context, q question, cache Cache) (string, error) {
	if len(q.choices) == 0 {
		return "", nil
	}
	c.count(func(u *Usage) { u.Questions++ })
	choice, err := c.recallOrAsk(ctx, q, cache)
	if err != nil {
		c.count(func(u *Usage) { u.Failed, u.FirstFailure = u.Failed+1, cmp.Or(u.FirstFailure, err.Error()) })
		return "", fmt.Errorf("ask the model: %w", err)
	}
	if choice == none {
		return "", nil
	}
	return choice, nil
}

func (c *Client) recallOrAsk(ctx context.Context, q question, cache Cache) (string, error) {
	if c.config.URL == "" && c.config.APIKey == "" {
		// Whoever hosts a model and forgot its URL must not have text sent to OpenAI.
		return "", errors.New("neither TFTRIAGE_LLM_URL nor TFTRIAGE_LLM_API_KEY is set")
	}
	request, err := q.request(c.config)
	if err != nil {
		return "", err
	}
	key := cacheKey(request)
	choice, err := cache.Answer(ctx, key)
	if err != nil {
		return "", err
	}
	if choice == none || slices.Contains(q.choices, choice) {
		c.count(func(u *Usage) { u.Cached++ })
		return choice, nil
	}
	// A question that used up the bound would do so again, so it waits for other settings.
	overrun := fmt.Sprintf("over %d tokens at effort %q", c.config.MaxTokens, c.config.ReasoningEffort)
	if choice == overrun {
		return "", errOverrun
	}
	response, err := c.sendWithinBudget(ctx, request)
	if err != nil {
		return "", err
	}
	choice, err = q.verify(response)
	if errors.Is(err, errOverrun) {
		return "", errors.Join(err, cache.SaveAnswer(ctx, key, overrun))
	}
	if err != nil {
		return "", err
	}
	return choice, cache.SaveAnswer(ctx, key, choice)
}

// sendWithinBudget reserves an estimate first, so that questions asked at the
// same moment cannot together overrun the budget, and corrects it afterwards.
func (c *Client) sendWithinBudget(ctx context.Context, request openai.ChatCompletionRequest) (response openai.ChatCompletionResponse, err error) {
	const bytesPerToken = 3
	estimate := c.config.MaxTokens
	for _, message := range request.Messages {
		estimate += len(message.Content) / bytesPerToken
	}
	day := time.Now().UTC().Format(time.DateOnly)
	granted, err := c.config.Budget.ReserveTokens(ctx, day, estimate, c.config.DailyTokens)
	if err != nil {
		return response, err
	}
	if !granted {
		return response, errors.New("today's token budget is used up")
	}

	response, err = c.send(ctx, request)
	used := response.Usage.TotalTokens
	if used <= 0 {
		used = 0
		if err == nil || errors.Is(err, context.DeadlineExceeded) {
			used = estimate // A request that timed out may still be billed.
		}
	}
	c.count(func(u *Usage) { u.Tokens += used })
	return response, errors.Join(err, c.config.Budget.CorrectTokens(context.WithoutCancel(ctx), day, used-estimate))
}
