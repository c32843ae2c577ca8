package webhook

import (
	"bufio"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestRequestsHeldOpenMakeWayForDeliveries(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends 200 MB")
	}
	for name, size := range map[string]int{"under 1 MiB each": 1<<20 - 1, "20 MiB each": 20 << 20} {
		t.Run(name, func(t *testing.T) {
			receiver, err := NewHandler(secret, &memoryInbox{}, slog.New(slog.DiscardHandler))
			if err != nil {
				t.Fatal(err)
			}
			server := httptest.NewServer(receiver)
			t.Cleanup(server.Close)

			const excess = 3
			count := maxUnverified/size + excess
			statuses, partial := make(chan int, count), make([]byte, size)
			for range count {
				conn := holdOpen(t, server, partial)
				go func() {
					if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil {
						response.Body.Close()
						statuses <- response.StatusCode
					}
				}()
			}
			for range excess {
				select {
				case status := <-statuses:
					if status != http.StatusRequestTimeout {
						t.Errorf("a dropped request got %d", status)
					}
				case <-time.After(20 * time.Second):
					t.Fatalf("more than %d bytes are held", maxUnverified)
				}
			}

			for _, padding := range []int{0, 2 << 20} {
				answer := httptest.NewRecorder()
				receiver.ServeHTTP(answer, delivery("issues", opened+strings.Repeat(" ", padding)))
				if answer.Code != http.StatusAccepted {
					t.Errorf("a delivery with %d bytes of padding got %d", padding, answer.Code)
				}
			}
		})
	}
}

// holdOpen sends a wrongly signed request, except for the last byte of its body.
func holdOpen(t *testing.T, server *httptest.Server, partial []byte) net.Conn {
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "POST / HTTP/1.1\r\nHost: test\r\nX-Hub-Signature-256: %s\r\nContent-Length: %d\r\n\r\n", sign("other", ""), len(partial)+1)
	_, _ = conn.Write(partial) // The server may drop it meanwhile.
	return conn
}

func TestAFinishedRequestReturnsItsMemory(t *testing.T) {
	receiver, err := NewHandler(secret, &memoryInbox{}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	tooLarge := delivery("issues", strings.Repeat(" ", maxPayload+1))
	tooLarge.ContentLength = -1
	for _, request := range []*http.Request{delivery("issues", opened), delivery("issues", opened, "X-Hub-Signature-256", sign("other", "")), tooLarge} {
		receiver.ServeHTTP(httptest.NewRecorder(), request)
	}
	if budget := &receiver.(*handler).unverified; budget.used != 0 || len(budget.bodies) != 0 {
		t.Errorf("%d bytes of %d bodies are still counted", budget.used, len(budget.bodies))
	}
}

func TestRefusedRequestsReuseTheirMemory(t *testing.T) {
	const requests, size = 50, 1 << 20
	var budget bodyBudget
	var before, after runtime.MemStats
	payload := strings.Repeat("x", size)
	runtime.ReadMemStats(&before)
	for range requests {
		if _, err := budget.read(strings.NewReader(payload), func() {}, func() error { return errUnsigned }); err == nil {
			t.Fatal("it was accepted")
		}
	}
	runtime.ReadMemStats(&after)
	// Under the race detector a pool discards a quarter of what it is given.
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > requests*size/2 {
		t.Errorf("%d bytes were allocated", allocated)
	}
}
