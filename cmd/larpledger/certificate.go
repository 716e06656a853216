package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/url"
	"time"

	"larpledger/api/certificate"
	"larpledger/events/durable"
)

const handshakeTimeout = 30 * time.Second

// certificateCommand saves whichever certificate it is shown. On the server's own machine, nobody can put another in its place.
type certificateCommand struct {
	Server string `default:"https://localhost:8080" placeholder:"URL" help:"Where the server is (${default}). Across a network, an impostor could answer."`
	Output string `short:"o" type:"path" placeholder:"FILE" help:"Save it here, in place of standard output."`
}

// Validate is called by kong.
func (c *certificateCommand) Validate() error { return checkWebAddress("--server", c.Server) }

func (c *certificateCommand) Run(ctx context.Context) error {
	shown, err := c.fetch(ctx)
	if err != nil {
		return fmt.Errorf("no certificate from %s; is the server running there, without --plain-http? %w", c.Server, err)
	}
	return writeOutput(ctx, c.Output, durable.Bytes(certificate.Encode(shown)))
}

// fetch takes an http:// address too, since the server's port speaks both.
func (c *certificateCommand) fetch(ctx context.Context) ([]byte, error) {
	u, err := url.Parse(c.Server)
	if err != nil {
		return nil, err
	}
	dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: handshakeTimeout}, Config: &tls.Config{InsecureSkipVerify: true}}
	conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), u.Scheme)))
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.(*tls.Conn).ConnectionState().PeerCertificates[0].Raw, nil
}
