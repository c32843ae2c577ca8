package ghtest

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// deliveryTimeout is how long GitHub waits for an answer.
const deliveryTimeout = 10 * time.Second

// hook is the App's webhook.
type hook struct {
	url      string
	echo     bool
	attempts []attempt
}

// attempt is one delivery of a Webhook.
type attempt struct {
	id      int64
	webhook Webhook
	at      time.Time
	status  int
}

// SetWebhookURL says where Deliver sends, such as "http://127.0.0.1:3000/webhook".
func (s *Server) SetWebhookURL(url string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hook.url = url
}

// EchoWrites has the App's own writes delivered back to it, as GitHub does.
func (s *Server) EchoWrites() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hook.echo = true
}

func (s *Server) echo(w Webhook) {
	if s.hook.echo {
		s.background.Go(func() { s.Deliver(w) })
	}
}

// Deliver sends a signed webhook to the webhook URL, and returns the answer's
// status, or 0 if there was none. Like GitHub, it logs the attempt and never retries.
func (s *Server) Deliver(w Webhook) int {
	s.mu.Lock()
	url := s.hook.url
	s.mu.Unlock()
	status := s.post(url, w)
	s.LogDelivery(w, status, time.Now())
	return status
}

// LogDelivery logs an attempt without sending anything, as if it had got that status.
func (s *Server) LogDelivery(w Webhook, status int, at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// GitHub's ids of attempts are too large for a float64.
	s.hook.attempts = append(s.hook.attempts, attempt{id: 1<<61 + s.nextID(), webhook: w, at: at.UTC(), status: status})
}

func (s *Server) post(url string, w Webhook) int {
	request, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(w.Payload))
	if err != nil {
		return 0
	}
	mac := hmac.New(sha256.New, []byte(s.WebhookSecret))
	mac.Write(w.Payload)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-GitHub-Event", w.Event)
	request.Header.Set("X-GitHub-Delivery", w.GUID)
	request.Header.Set("X-Hub-Signature-256", "sha256="+hex.EncodeToString(mac.Sum(nil)))
	response, err := (&http.Client{Transport: s.http.Client().Transport, Timeout: deliveryTimeout}).Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // Only so that the connection is kept.
	return response.StatusCode
}

func (s *Server) getHookConfig(c *call) {
	c.reply(http.StatusOK, object{"url": s.hook.url, "content_type": "json", "secret": "********", "insecure_ssl": "0"})
}

func (s *Server) listDeliveries(c *call) {
	end, err := strconv.Atoi(c.query("cursor"))
	if err != nil || end < 0 || end > len(s.hook.attempts) {
		end = len(s.hook.attempts)
	}
	start := max(end-c.pageSize(), 0)
	if start > 0 {
		c.linkNext("cursor", strconv.Itoa(start))
	}
	page := objects(s.hook.attempts[start:end], attempt.object)
	slices.Reverse(page)
	c.reply(http.StatusOK, page)
}

func (s *Server) redeliver(c *call) {
	i := slices.IndexFunc(s.hook.attempts, func(a attempt) bool { return a.id == c.number("id") })
	if i < 0 {
		c.invalid()
		return
	}
	w := s.hook.attempts[i].webhook
	s.background.Go(func() { s.Deliver(w) })
	c.reply(http.StatusAccepted, object{})
}

func (a attempt) object() object {
	w := a.webhook
	return object{
		"id": a.id, "guid": w.GUID, "event": w.Event, "action": orNull(w.Action), "delivered_at": a.at,
		"status_code": a.status, "status": cmp.Or(http.StatusText(a.status), "failed to connect to host"),
		"redelivery": false, "duration": 0.1, "installation_id": orNull(w.installationID), "repository_id": orNull(w.repoID),
	}
}
