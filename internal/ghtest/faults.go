package ghtest

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// FaultKind is a way for a request to go wrong.
type FaultKind int

// The kinds of fault. The last two happen after the request took effect.
const (
	noFault FaultKind = iota
	// ServerError answers 502, or the Fault's Status.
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

func (k FaultKind) letsThrough() bool {
	return k == noFault || k == LostResponse || k == ErrorAfterWrite
}

// Fault makes chosen requests go wrong.
type Fault struct {
	Kind FaultKind
	// Method and the end of the path, such as "/comments", choose the requests.
	// Empty matches all.
	Method, PathSuffix string
	// Query, such as "per_page=100", chooses those whose query holds it.
	Query string
	// Skip lets that many pass first. Times is how many then fail: zero means
	// one, and a negative number all until ClearFaults.
	Skip, Times int
	Status      int
	Wait        time.Duration
}

type faults struct {
	planned []*Fault
	share   float64
	random  *rand.Rand
}

// Inject plans a fault.
func (s *Server) Inject(fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fault.Times = cmp.Or(fault.Times, 1)
	s.faults.planned = append(s.faults.planned, &fault)
}

// InjectRandom makes a share of all requests fail, half of them after taking
// effect. One fault in fifty is a rate limit of a second, and none hangs.
func (s *Server) InjectRandom(seed uint64, share float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults.share, s.faults.random = share, rand.New(rand.NewPCG(seed, seed))
}

// ClearFaults ends planned and random faults.
func (s *Server) ClearFaults() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = faults{}
}

func (f Fault) chooses(r Request) bool {
	return (f.Method == "" || f.Method == r.Method) && strings.HasSuffix(r.Path, f.PathSuffix) && strings.Contains(r.URI, f.Query)
}

func (f *faults) next(r Request) Fault {
	for _, fault := range f.planned {
		if fault.Times == 0 || !fault.chooses(r) {
			continue
		}
		if fault.Skip > 0 {
			fault.Skip--
			continue
		}
		fault.Times--
		return *fault
	}
	if f.random == nil || f.random.Float64() >= f.share {
		return Fault{}
	}
	switch n := f.random.IntN(100); {
	case n == 0:
		return Fault{Kind: SecondaryLimit, Wait: time.Second}
	case n == 1:
		return Fault{Kind: SecondaryLimit, Wait: time.Second, Status: http.StatusTooManyRequests}
	case n < 50:
		return Fault{Kind: ServerError}
	case n < 75:
		return Fault{Kind: LostResponse}
	default:
		return Fault{Kind: ErrorAfterWrite}
	}
}

func (f Fault) answer(c *call) {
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
