// Package launch is what the larpledger command runs: the server, and the tools
// that read a ledger file. Its workings are the packages under internal.
package launch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"larpledger/api/server"
	"larpledger/api/venue"
	"larpledger/cmd/larpledger/desktop"
	"larpledger/events/host"
	"larpledger/events/store"
)

// Options are the flags of "larpledger serve".
type Options struct {
	Listen        string
	PublicURL     string
	AdminToken    string
	MetricsListen string
	TLSCert       string
	TLSKey        string
	BackupDir     string
	Store         store.Options

	Out io.Writer // for the addresses and the login link
	Log *slog.Logger

	uptime   func() time.Duration // only beside the real clock
	launched bool                 // by [Launch]
}

// Serve runs the server until ctx ends.
func Serve(ctx context.Context, options Options) error {
	options.uptime = host.Uptime
	n, err := start(ctx, options, time.Now)
	if err != nil {
		return err
	}
	defer n.close()
	return n.run(ctx, n.greetAdmin)
}

// A node is a server with its port open.
type node struct {
	*server.Server
	options  Options
	listener *server.Listener
	urls     []string // where it could be reached at the start, the likeliest first
	here     venue.Here
	takeDown func() // its signpost
}

// start opens the port and the store.
func start(ctx context.Context, options Options, clock func() time.Time) (*node, error) {
	listener, listenErr := server.Listen(options.Listen, options.TLSCert, options.TLSKey)
	own := func() []string { return venue.URLs(listener.Scheme(), listener.Addr()) }
	n := &node{
		options: options, listener: listener, urls: []string{strings.TrimRight(options.PublicURL, "/")},
		here: venue.Here{Public: options.PublicURL, Own: own, Launched: options.launched}, takeDown: func() {},
	}
	if listenErr == nil && options.PublicURL == "" {
		n.urls = own()
	}
	// The store is opened even so: a second server is better told of the folder than of the port.
	var err error
	n.Server, err = server.Start(ctx, server.Config{
		Store: options.Store, AdminToken: options.AdminToken, PublicURL: n.urls[0], Log: options.Log, Clock: clock,
		Uptime: options.uptime, BackupDir: options.BackupDir, Venue: n.here,
	})
	if err := cmp.Or(err, listenErr); err != nil {
		n.close()
		return nil, err
	}
	n.takeDown = n.putUpSignpost()
	return n, nil
}

func (n *node) close() {
	n.takeDown()
	if n.Server != nil {
		n.Close()
	}
	if n.listener != nil {
		n.listener.Close()
	}
}

// run lets greet tell of the server, and then serves until ctx ends, with some chores beside it.
func (n *node) run(ctx context.Context, greet func() error, chores ...func(context.Context)) error {
	out := n.options.Out
	handlers := map[*server.Listener]http.Handler{n.listener: n.Handler}
	if n.options.MetricsListen != "" {
		metrics, err := server.Listen(n.options.MetricsListen, "", "")
		if err != nil {
			return err
		}
		defer metrics.Close()
		mux := http.NewServeMux()
		mux.Handle("GET /metrics", n.Metrics)
		handlers[metrics] = mux
	}
	if err := cmp.Or(announce(out, n.urls), greet()); err != nil {
		return err
	}
	if n.options.launched {
		fmt.Fprintln(out, "Leave this window open, and the laptop's lid too: nobody can play without them.")
	}
	fmt.Fprintln(out, "Press Ctrl-C to stop.")
	serving, ctx := errgroup.WithContext(ctx)
	defer context.AfterFunc(ctx, n.takeDown)() // the port closes long before the store
	for l, handler := range handlers {
		serving.Go(func() error { return l.Serve(ctx, handler, n.options.Log) })
	}
	watch := func(ctx context.Context) { watchAddress(ctx, out, n.Engine, n.here) }
	for _, chore := range append(chores, watch) {
		serving.Go(func() error {
			chore(ctx)
			return nil
		})
	}
	return serving.Wait()
}

func announce(out io.Writer, urls []string) error {
	code, err := desktop.QR(out, urls[0])
	if err != nil {
		return fmt.Errorf("making a QR code of the address: %w", err)
	}
	fmt.Fprintf(out, "larpledger is at %s\n\n%s\n", urls[0], code)
	if len(urls) > 1 {
		fmt.Fprintf(out, "It is also at %s\n", strings.Join(urls[1:], " and "))
	}
	return nil
}

// greetAdmin says where things are kept, and how to log in.
func (n *node) greetAdmin() error {
	options, url := n.options, n.urls[0]
	if options.Store.URLs == "" {
		fmt.Fprintf(options.Out, "Games are kept in %s\n", options.Store.Dir)
	}
	if dir := n.Engine.Backup().Dir; dir != "" {
		fmt.Fprintf(options.Out, "The backup is kept in %s\n", dir)
	} else if options.Store.URLs == "" && !options.launched {
		fmt.Fprintln(options.Out, "There is no backup. To keep one on a USB stick, add --backup-dir.")
	}
	if options.AdminToken != "" {
		fmt.Fprintf(options.Out, "The admin logs in with the token that you gave, at %s/login#TOKEN\n", url)
	} else {
		fmt.Fprintf(options.Out, "The admin's login link, which is for you alone:\n\n  %s/login#%s\n\n", url, n.Engine.AdminToken)
	}
	return nil
}
