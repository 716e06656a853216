package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"
)

const (
	// stopTimeout is how long a stopping server waits for answers that are on their way.
	stopTimeout = 10 * time.Second
	// A phone that takes longer than stallTimeout over stallBytes of an answer is dropped.
	stallTimeout = 30 * time.Second
	stallBytes   = 32 << 10
	// readTimeout ends a body that no handler has set a limit for.
	readTimeout = 10 * time.Minute
)

// A Listener is an open port.
type Listener struct {
	net.Listener
	tls   *tls.Config
	stall time.Duration
}

// Listen opens a port, with TLS if it is given a certificate.
func Listen(address, certFile, keyFile string) (*Listener, error) {
	l := &Listener{stall: stallTimeout}
	if certFile != "" {
		certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return nil, fmt.Errorf("reading the TLS certificate: %w", err)
		}
		l.tls = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	var err error
	if l.Listener, err = net.Listen("tcp", address); err != nil {
		return nil, fmt.Errorf("cannot listen on %s; is another program, or another larpledger, using it? %w", address, err)
	}
	return l, nil
}

// Accept implements [net.Listener].
func (l *Listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return stallLimitedConn{conn, l.stall}, nil
}

// A stallLimitedConn sets a deadline for each part of an answer, not for the whole.
// So a long export over bad wifi arrives, and a phone that stops reading is dropped.
type stallLimitedConn struct {
	net.Conn
	stall time.Duration
}

func (c stallLimitedConn) Write(p []byte) (written int, err error) {
	for part := range slices.Chunk(p, stallBytes) {
		_ = c.SetWriteDeadline(time.Now().Add(c.stall)) // on a closed connection, the write says so
		n, err := c.Conn.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// CloseWrite lets net/http get a refusal to a caller who is still sending.
func (c stallLimitedConn) CloseWrite() error { return c.Conn.(*net.TCPConn).CloseWrite() }

// Scheme returns "http" or "https".
func (l *Listener) Scheme() string {
	if l.tls != nil {
		return "https"
	}
	return "http"
}

// Serve answers requests until ctx ends. That ends live streams too, and it
// returns once the other answers have gone out.
func (l *Listener) Serve(ctx context.Context, handler http.Handler, log *slog.Logger) error {
	web := &http.Server{
		Handler: handler, TLSConfig: l.tls, BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 30 * time.Second, ReadTimeout: readTimeout, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() {
		if l.tls != nil {
			failed <- web.ServeTLS(l, "", "")
		} else {
			failed <- web.Serve(l)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if err := web.Shutdown(stopping); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return web.Close()
}
