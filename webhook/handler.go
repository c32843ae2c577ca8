// Package webhook is the HTTP edge: it verifies a delivery, hands it to an Inbox,
// and acknowledges it only once the Inbox has stored it, because an acknowledged
// delivery is never sent again. No work is done here.
package webhook

import (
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
)

// maxPayload is the most that GitHub sends.
const maxPayload = 25 << 20

var (
	errTooLarge = errors.New("the payload is over 25 MB")
	errUnsigned = errors.New("X-Hub-Signature-256 is missing or does not match the webhook secret")
)

var deliveryID = regexp.MustCompile(`^[!-~]{1,200}$`)

// Inbox keeps events until they are worked on.
type Inbox interface {
	// Accept returns nil once the event is safe from a crash, and also when its
	// delivery was accepted before.
	Accept(ctx context.Context, event Event) error
}

type handler struct {
	secret     []byte
	inbox      Inbox
	log        *slog.Logger
	unverified bodyBudget
}

// NewHandler returns the receiver of a GitHub App's deliveries. It refuses an
// empty secret, with which anyone could sign one.
func NewHandler(secret string, inbox Inbox, log *slog.Logger) (http.Handler, error) {
	if secret == "" {
		return nil, errors.New("the webhook secret is empty")
	}
	return &handler{secret: []byte(secret), inbox: inbox, log: log}, nil
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, err := h.receive(w, r)
	if err == nil {
		w.WriteHeader(status)
		return
	}
	// Anyone can set the header, so it is logged only if it is well-formed.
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
	body, err := h.readSigned(w, r)
	switch {
	case errors.Is(err, errTooLarge):
		return http.StatusRequestEntityTooLarge, err
	case errors.Is(err, errUnsigned):
		return http.StatusUnauthorized, err
	case errors.Is(err, errDropped):
		return http.StatusRequestTimeout, err
	case err != nil:
		return http.StatusBadRequest, errors.New("the payload was cut short")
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

// readSigned returns the body if it has the secret's signature.
func (h *handler) readSigned(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if r.ContentLength > maxPayload {
		return nil, errTooLarge
	}
	digest, isSHA256 := strings.CutPrefix(r.Header.Get("X-Hub-Signature-256"), "sha256=")
	signature, err := hex.DecodeString(digest)
	if !isSHA256 || err != nil {
		return nil, errUnsigned
	}
	mac := hmac.New(sha256.New, h.secret)
	interrupt := func() {
		// If the server cannot do this, the read ends at the server's own timeout.
		_ = http.NewResponseController(w).SetReadDeadline(time.Now())
	}
	body, err := h.unverified.read(io.TeeReader(http.MaxBytesReader(w, r.Body, maxPayload), mac), interrupt, func() error {
		if !hmac.Equal(signature, mac.Sum(nil)) {
			return errUnsigned
		}
		return nil
	})
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, errTooLarge
	}
	return body, err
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
