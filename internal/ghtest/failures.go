package ghtest

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// FailureKind is a way for a request to go wrong.
type FailureKind int

// The kinds of failure. The last two happen after the request took effect.
const (
	noFailure FailureKind = iota
	// ServerError answers 502, or the Failure's Status.
	ServerError
	// PrimaryLimit answers 403, or Status, with no quota left until Wait has passed.
	PrimaryLimit
	// SecondaryLimit answers 403, or Status, with Wait as Retry-After unless that is zero.
	SecondaryLimit
	// TooQuick answers 422, as GitHub does to content that comes too fast.
	TooQuick
	// Hang never answers.
	Hang
	// LostResponse drops the connection.
	LostResponse
	// ErrorAfterWrite answers 502, or Status.
	ErrorAfterWrite
)

func (k FailureKind) letsThrough() bool {
	return k == noFailure || k == LostResponse || k == ErrorAfterWrite
}

// Failure makes chosen requests go wrong.
type Failure struct {
	Kind FailureKind
	// Method and the end of the path, such as "/comments", choose the requests.
	// Empty matches all.
	Method, PathSuffix string
	// Query, such as "per_page=100", chooses those whose query holds it.
	Query string
	// Skip lets that many pass first. Times is how many then fail: zero means
	// one, and a negative number all until ClearFailures.
	Skip, Times int
	Status      int
	Wait        time.Duration
}

type failures struct {
	planned []*Failure
	share   float64
	random  *rand.Rand
}

// Inject schedules a failure.
func (s *Server) Inject(failure Failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure.Times = cmp.Or(failure.Times, 1)
	s.failures.planned = append(s.failures.planned, &failure)
}

// InjectRandom makes a share of all requests fail, half of them after taking
// effect. One failure in fifty is a rate limit of a second, and none hangs.
func (s *Server) InjectRandom(seed uint64, share float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures.share, s.failures.random = share, rand.New(rand.NewPCG(seed, seed))
}

// ClearFailures ends planned and random failures.
func (s *Server) ClearFailures() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = failures{}
}

func (f Failure) chooses(r Request) bool {
	return (f.Method == "" || f.Method == r.Method) && strings.HasSuffix(r.Path, f.PathSuffix) && strings.Contains(r.URI, f.Query)
}

func (f *failures) next(r Request) Failure {
	for _, failure := range f.planned {
		if failure.Times == 0 || !failure.chooses(r) {
			continue
		}
		if failure.Skip > 0 {
			failure.Skip--
			continue
		}
		failure.Times--
		return *failure
	}
	if f.random == nil || f.random.Float64() >= f.share {
		return Failure{}
	}
	switch n := f.random.IntN(100); {
	case n == 0:
		return Failure{Kind: SecondaryLimit, Wait: time.Second}
	case n == 1:
		return Failure{Kind: SecondaryLimit, Wait: time.Second, Status: http.StatusTooManyRequests}
	case n < 50:
		return Failure{Kind: ServerError}
	case n < 75:
		return Failure{Kind: LostResponse}
	default:
		return Failure{Kind: ErrorAfterWrite}
	}
}

func (f Failure) answer(c *call) {
	switch f.Kind {
	case ServerError, ErrorAfterWrite:
		c.fail(cmp.Or(f.Status, http.StatusBadGateway), "Server Error")
	case TooQuick:
		c.reply(http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{
			{"resource": "IssueComment", "code": "abuse", "field": "base", "message": "was submitted too quickly"},
		}})
	case PrimaryLimit:
		c.reportQuota(defaultQuota, 0, time.Now().Add(f.Wait))
		c.fail(cmp.Or(f.Status, http.StatusForbidden), "API rate limit exceeded")
	case SecondaryLimit:
		c.reportQuota(defaultQuota, defaultQuota-1, time.Now().Add(time.Hour))
		if f.Wait > 0 {
			c.recorder.Header().Set("Retry-After", strconv.Itoa(int(f.Wait.Seconds())))
		}
		c.reply(cmp.Or(f.Status, http.StatusForbidden), object{
			"message":           "You have exceeded a secondary rate limit.",
			"documentation_url": "https://docs.github.com/rest/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits",
		})
	}
}
