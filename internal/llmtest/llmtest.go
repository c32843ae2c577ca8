// Package llmtest is a fake chat-completions endpoint. It answers from a script,
// and fails the test on a request that the real API would refuse.
package llmtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"
)

// Tokens is the usage that each answer reports.
const Tokens = 150

// Server is the fake endpoint.
type Server struct {
	// URL ends in /v1.
	URL string

	mu       sync.Mutex
	script   []http.HandlerFunc
	requests []Request
}

// Request is one that the Server received.
type Request struct {
	At            time.Time
	Authorization string
	Body          string
}

// Start starts a Server that gives the replies in order, and then repeats the last.
func Start(t *testing.T, replies ...http.HandlerFunc) *Server {
	s := &Server{script: replies}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if err := checkShape(r, body); err != nil {
			t.Errorf("the API would refuse this request: %v\n%s", err, body)
		}
		s.mu.Lock()
		reply := s.script[min(len(s.requests), len(s.script)-1)]
		s.requests = append(s.requests, Request{time.Now(), r.Header.Get("Authorization"), string(body)})
		s.mu.Unlock()
		reply(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Requests returns those received so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Pick is a well-formed answer.
func Pick(choice, quote string) http.HandlerFunc {
	content, _ := json.Marshal(map[string]string{"choice": choice, "quote": quote})
	return Completion("content", string(content), "stop")
}

// Completion is a response whose message has one field: "content" or "refusal".
func Completion(field, text, finishReason string) http.HandlerFunc {
	quoted, _ := json.Marshal(text)
	return Status(http.StatusOK, "", fmt.Sprintf(`{"id": "c1", "object": "chat.completion", "created": 1, "model": "m",
		"choices": [{"index": 0, "finish_reason": %q, "message": {"role": "assistant", %q: %s}}],
		"usage": {"prompt_tokens": %d, "completion_tokens": 10, "total_tokens": %d}}`, finishReason, field, quoted, Tokens-10, Tokens))
}

// Status is any response, with a Retry-After header unless that is empty.
func Status(code int, retryAfter, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if retryAfter != "" {
			w.Header().Set("Retry-After", retryAfter)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body) // The client may be gone.
	}
}

// Hang answers nothing until the client gives up.
func Hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// chatRequest has the documented fields that we use, and is decoded strictly.
type chatRequest struct {
	Model               string
	Messages            []struct{ Role, Content string }
	Stream              bool
	MaxCompletionTokens int    `json:"max_completion_tokens"`
	MaxTokens           int    `json:"max_tokens"`
	ReasoningEffort     string `json:"reasoning_effort"`
	Temperature         float64
	ResponseFormat      struct {
		Type       string
		JSONSchema struct {
			Name   string
			Strict bool
			Schema struct {
				Type       string
				Properties map[string]struct {
					Type string
					Enum []string
				}
				Required             []string
				AdditionalProperties *bool
			}
		} `json:"json_schema"`
	} `json:"response_format"`
}

var schemaName = regexp.MustCompile(`^[\w-]{1,64}$`)

func checkShape(r *http.Request, body []byte) error {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Content-Type") != "application/json" {
		return fmt.Errorf("%s %s is not a JSON POST to /v1/chat/completions", r.Method, r.URL)
	}
	var request chatRequest
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil {
		return err
	}
	for _, message := range request.Messages {
		if !slices.Contains([]string{"system", "user"}, message.Role) || message.Content == "" {
			return errors.New("a message needs a role and content")
		}
	}
	format := request.ResponseFormat
	schema := format.JSONSchema.Schema
	switch {
	case request.Model == "" || len(request.Messages) == 0:
		return errors.New("model and messages are required")
	case request.Stream:
		return errors.New("the fake does not stream")
	case format.Type != "json_schema" || !format.JSONSchema.Strict || !schemaName.MatchString(format.JSONSchema.Name):
		return errors.New("the response format is not a named, strict schema")
	case schema.Type != "object" || schema.AdditionalProperties == nil || *schema.AdditionalProperties:
		return errors.New("strict mode needs an object with additionalProperties false")
	case !slices.Equal(slices.Sorted(maps.Keys(schema.Properties)), slices.Sorted(slices.Values(schema.Required))):
		return errors.New("strict mode needs every property to be required")
	}
	return nil
}
