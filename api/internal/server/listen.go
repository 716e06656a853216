package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// stopTimeout is how long a stopping server waits for answers that are on their way.
const stopTimeout = 10 * time.Second

// A Listener is an open port.
type Listener struct {
	net.Listener
	tls *tls.Config
}

// Listen opens a port, with TLS if it is given a certificate.
func Listen(address, certFile, keyFile string) (*Listener, error) {
	l := new(Listener)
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
		ReadHeaderTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() {
		if l.tls != nil {
			failed <- web.ServeTLS(l.Listener, "", "")
		} else {
			failed <- web.Serve(l.Listener)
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
