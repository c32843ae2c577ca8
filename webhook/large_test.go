package webhook

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestOnlyAFewLargePayloadsAreHeldAtOnce(t *testing.T) {
	receiver, err := NewHandler(secret, &memoryInbox{}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	want := func(ctx context.Context, size, status int) {
		t.Helper()
		answer := httptest.NewRecorder()
		receiver.ServeHTTP(answer, delivery("ping", strings.Repeat(" ", size)).WithContext(ctx))
		if answer.Code != status {
			t.Errorf("%d bytes got %d, want %d", size, answer.Code, status)
		}
	}
	for range largePayloads + 1 {
		want(t.Context(), 2*smallPayload, http.StatusNoContent)
	}
	if !receiver.(*handler).large.TryAcquire(largePayloads) {
		t.Fatal("a place was not given back")
	}
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	want(impatient, 2*smallPayload, http.StatusServiceUnavailable)
	want(t.Context(), smallPayload-1, http.StatusNoContent)
}
