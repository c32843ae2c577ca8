// Package webhook is the HTTP edge: it verifies a delivery, hands it to an Inbox,
// and acknowledges it only once the Inbox has stored it. GitHub never retries on
// its own, so an acknowledgement is a promise. No work is done here.
package webhook

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// maxPayload is the most that GitHub sends.
	maxPayload = 25 << 20
	// A body is held before its signature can be checked, so only a few may be large at once.
	smallPayload  = 1 << 20
	largePayloads = 2
	longestWait   = 5 * time.Second
)

var deliveryID = regexp.MustCompile(`^[!-~]{1,200}$`)

// Inbox keeps events until they are worked on.
type Inbox interface {
	// Accept returns nil once the event is safe from a crash, and also when its
	// delivery was accepted before.
	Accept(ctx context.Context, event Event) error
}

type handler struct {
	secret []byte
	inbox  Inbox
	log    *slog.Logger
	large  *semaphore.Weighted
}

// NewHandler returns the receiver of a GitHub App's deliveries. It refuses an
// empty secret, with which anyone could sign one.
func NewHandler(secret string, inbox Inbox, log *slog.Logger) (http.Handler, error) {
	if secret == "" {
		return nil, errors.New("the webhook secret is empty")
	}
	return &handler{secret: []byte(secret), inbox: inbox, log: log, large: semaphore.NewWeighted(largePayloads)}, nil
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, err := h.receive(w, r)
	if err == nil {
		w.WriteHeader(status)
		return
	}
	// Until the signature is checked, the header is a stranger's text.
	delivery := deliveryID.FindString(r.Header.Get("X-GitHub-Delivery"))
	if status >= http.StatusInternalServerError {
		h.log.ErrorContext(r.Context(), "delivery not stored", "delivery", delivery, "error", err)
		http.Error(w, "the delivery could not be stored", status)
		return
	}
	h.log.WarnContext(r.Context(), "delivery refused", "delivery", delivery, "status", status, "error", err)
	http.Error(w, err.Error(), status)
}

func (h *handler) receive(w http.ResponseWriter, r *http.Request) (status int, err error) {
	errTooLarge := errors.New("the payload is over 25 MB")
	if r.ContentLength > maxPayload {
		return http.StatusRequestEntityTooLarge, errTooLarge
	}
	limited := http.MaxBytesReader(w, r.Body, maxPayload)
	body, err := io.ReadAll(io.LimitReader(limited, smallPayload))
	if err == nil && len(body) == smallPayload {
		waiting, cancel := context.WithTimeout(r.Context(), longestWait)
		defer cancel()
		if h.large.Acquire(waiting, 1) != nil {
			return http.StatusServiceUnavailable, errors.New("too many large payloads at once")
		}
		defer h.large.Release(1)
		body, err = io.ReadAll(io.MultiReader(bytes.NewReader(body), limited))
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return http.StatusRequestEntityTooLarge, errTooLarge
	}
	if err != nil {
		return http.StatusBadRequest, errors.New("the payload was cut short")
	}
	if !h.signed(body, r.Header.Get("X-Hub-Signature-256")) {
		return http.StatusUnauthorized, errors.New("X-Hub-Signature-256 is missing or does not match the webhook secret")
	}

	name, delivery := r.Header.Get("X-GitHub-Event"), r.Header.Get("X-GitHub-Delivery")
	if name == "" || !deliveryID.MatchString(delivery) {
		return http.StatusBadRequest, errors.New("X-GitHub-Event or X-GitHub-Delivery is missing or malformed")
	}
	if !slices.Contains(usedEvents, name) {
		return http.StatusNoContent, nil
	}
	data, err := payloadJSON(r.Header.Get("Content-Type"), body)
	if err != nil {
		return http.StatusBadRequest, err
	}
	event, err := parseEvent(name, delivery, data)
	if err != nil {
		return http.StatusBadRequest, err
	}
	if err := h.inbox.Accept(r.Context(), event); err != nil {
		return http.StatusServiceUnavailable, err
	}
	return http.StatusAccepted, nil
}

func (h *handler) signed(body []byte, header string) bool {
	digest, isSHA256 := strings.CutPrefix(header, "sha256=")
	signature, err := hex.DecodeString(digest)
	mac := hmac.New(sha256.New, h.secret)
	mac.Write(body)
	return isSHA256 && err == nil && hmac.Equal(signature, mac.Sum(nil))
}

func payloadJSON(contentType string, body []byte) ([]byte, error) {
	if mediaType, _, _ := mime.ParseMediaType(contentType); mediaType != "application/x-www-form-urlencoded" {
		return body, nil
	}
	form, err := url.ParseQuery(string(body))
	if err != nil || !form.Has("payload") {
		return nil, errors.New("the body is not a form with a payload field, as its Content-Type says")
	}
	return []byte(form.Get("payload")), nil
}
