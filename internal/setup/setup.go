// Package setup gets a server from no credentials to a working App, and finds
// out why one does not work.
//
// Run serves GitHub's manifest flow behind a secret link, and returns once the
// new App's credentials are stored. It has a server of its own, so the running App
// has no route that could change them. Doctor compares the App on GitHub with
// app.yml, and checks what it depends on; it only reads.
package setup

import (
	"cmp"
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

// Run serves the set-up pages, whose link it writes to out, and returns settings that
// have the new App's credentials. The listening address is free again on return.
func Run(ctx context.Context, server operator.Settings, out io.Writer) (operator.Settings, error) {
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
		"If you have an App already, its credentials are not in %s: check TFTRIAGE_DATA_DIR.\n", baseURL(listener)+flow.formPath(), credentialsPath(server))

	pages := &http.Server{Handler: flow.routes(), ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute}
	defer pages.Close()
	failed := make(chan error, 1)
	go func() { failed <- pages.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	case <-flow.done:
	}
	if !flow.stop() {
		return server, cmp.Or(err, errors.New("stopped before set-up was finished: start it again; the link stays valid"))
	}
	fmt.Fprintf(out, "The App's credentials are in %s. Install it at %s\n", credentialsPath(server), installURL(flow.created.Identity))
	return WithCredentials(server)
}

func baseURL(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}
