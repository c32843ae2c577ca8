// Package setup gets a server from no credentials to a working App, and finds
// out why one does not work.
//
// Run serves GitHub's manifest flow behind a one-time link, and returns once the
// new App's credentials are stored. It has a server of its own, so the App never
// has a set-up route. Doctor compares the App on GitHub with app.yml, and checks
// what it depends on; it only reads.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/tftriage/tftriage/internal/operator"
)

// Run returns settings that have the App's credentials: those in the environment,
// those that an earlier set-up stored, or else new ones from the set-up page,
// whose link it writes to out. The listening address is free again on return.
func Run(ctx context.Context, server operator.Settings, out io.Writer) (operator.Settings, error) {
	server, err := withStoredCredentials(server)
	if err != nil {
		return server, err
	}
	if server.HasCredentials() {
		return server, server.CheckCredentials()
	}
	// GitHub gives the credentials once, so find out now whether they can be kept.
	if err := checkWritable(server.DataDir); err != nil {
		return server, err
	}
	flow, err := newFlow(server)
	if err != nil {
		return server, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", server.Listen)
	if err != nil {
		return server, fmt.Errorf("TFTRIAGE_LISTEN: %w", err)
	}
	// With port 0, the App keeps the port that the link had.
	server.Listen = listener.Addr().String()
	fmt.Fprintf(out, "No GitHub App is set up yet. Open this link to create one, and show it to nobody:\n\n    %s\n\n"+
		"From another machine, put this server's public address in place of the link's start.\n"+
		"If you have an App already, its credentials are not in %s: check TFTRIAGE_DATA_DIR.\n", link(listener, flow.token), credentialsPath(server))

	if err := serveUntil(ctx, listener, flow.routes(), flow.done); err != nil {
		return server, err
	}
	fmt.Fprintf(out, "The App's credentials are in %s. Install it at %s\n", credentialsPath(server), installURL(flow.created.Identity))
	return withStoredCredentials(server)
}

func link(listener net.Listener, token string) string {
	address := listener.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port)) + "/setup/" + token
}

func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler, done <-chan struct{}) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return errors.New("stopped before set-up was finished")
	case <-done:
	}
	// The last page is written by now. A browser's spare connections would hold
	// Shutdown up for seconds, so its error is expected.
	grace, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = server.Shutdown(grace)
	return nil
}
