package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"larpledger/api/certificate"
	"larpledger/api/pages"
	"larpledger/api/server"
	"larpledger/cmd/larpledger/desktop"
	"larpledger/events/backup"
	"larpledger/events/store"
)

// An instance is a server with its port open. The commands start, serve and demo each run one.
type instance struct {
	*server.Server
	flags    serveCommand
	config   server.Config
	listener *server.Listener
	domain   *certificate.Domain // nil without --domain
	urls     []string            // where the server could be reached when it started, the likeliest first
}

// open opens the port and the store. It fills in the parts of config that come from the flags.
func (c serveCommand) open(ctx context.Context, config server.Config) (*instance, error) {
	s := &instance{flags: c, urls: []string{strings.TrimRight(c.PublicURL, "/")}}
	config.PublicURL = s.urls[0]
	var listenErr, err error
	if s.listener, listenErr = server.Listen(c.Listen); listenErr == nil && c.PublicURL == "" {
		s.urls, config.PublicURL = s.announcedURLs(), s.ownURLs()[0]
	}
	config.AdminToken, config.BackupDir, config.RecoveryCode, config.PlainHTTP = c.AdminToken, c.BackupDir, c.RecoveryCode, c.PlainHTTP
	config.Venue.Public, config.Venue.Own, config.Venue.SelfMade = c.PublicURL, s.ownURLs, c.selfMade()
	config.Store = store.Options{
		Dir: c.Data, FeedListen: c.NATSListen, FeedPassword: c.FeedPassword,
		URLs: c.NATS, Replicas: c.Replicas, CredsFile: c.NATSCreds, CAFile: c.NATSCA, CertFile: c.NATSCert, KeyFile: c.NATSKey,
	}
	s.config = config
	// The store is opened even if the port is taken. When a second server is started by
	// mistake, "the data folder is in use" explains more than "the port is taken".
	s.Server, err = server.Start(ctx, config)
	if err = cmp.Or(err, listenErr); err == nil {
		err = s.setUpTLS(ctx)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.writeAddressFile()
	return s, nil
}

func (s *instance) close() {
	if s.Server != nil {
		s.removeAddressFile()
		s.Close()
	}
	if s.listener != nil {
		s.listener.Close()
	}
}

// serve prints the server's address, calls greet, and then serves until ctx ends.
// Each background task runs meanwhile in a goroutine of its own.
func (s *instance) serve(ctx context.Context, greet func() error, background ...func(context.Context)) error {
	handlers := map[*server.Listener]http.Handler{s.listener: s.Handler}
	if s.flags.MetricsListen != "" {
		metrics, err := server.Listen(s.flags.MetricsListen)
		if err != nil {
			return err
		}
		defer metrics.Close()
		mux := http.NewServeMux()
		mux.Handle("GET /metrics", s.Metrics)
		handlers[metrics] = mux
	}
	if err := cmp.Or(s.printAddress(), greet()); err != nil {
		return err
	}
	if s.config.Venue.Launched {
		fmt.Println("Leave this window open, and the laptop's lid too: nobody can play without them.")
	}
	fmt.Println("Press Ctrl-C to stop.")
	serving, ctx := errgroup.WithContext(ctx)
	defer context.AfterFunc(ctx, s.removeAddressFile)() // the port closes long before the store does
	for listener, handler := range handlers {
		serving.Go(func() error { return listener.Serve(ctx, handler, s.config.Log) })
	}
	if s.domain != nil {
		background = append(background, s.watchDomain, s.servePort80)
	}
	for _, task := range append(background, s.watchAddress) {
		serving.Go(func() error {
			task(ctx)
			return nil
		})
	}
	return serving.Wait()
}

func (s *instance) printAddress() error {
	code, err := desktop.QR(os.Stdout, s.urls[0])
	if err != nil {
		return fmt.Errorf("making a QR code of the address: %w", err)
	}
	fmt.Printf("larpledger is at %s\n\n%s\n", s.urls[0], code)
	if len(s.urls) > 1 {
		fmt.Printf("It is also at %s\n", strings.Join(s.urls[1:], " and "))
	}
	return nil
}

// greetAdmin says where the games and the backup are kept, and how the admin logs in.
func (s *instance) greetAdmin() error {
	hasDataDir := s.Engine.Store.HasDataDir()
	if hasDataDir {
		fmt.Printf("Games are kept in %s\n", s.flags.Data)
	}
	if dir := s.Engine.Backup().Dir; dir != "" {
		fmt.Printf("The backup is kept in %s\n", dir)
	} else if hasDataDir && !s.config.Venue.Launched {
		fmt.Println("There is no backup. To keep one on a USB stick, add --backup-dir.")
	}
	if s.flags.AdminToken != "" {
		fmt.Printf("The admin logs in with the token that you gave, at %s\n", s.loginLink("TOKEN"))
	} else {
		fmt.Printf("The admin's login link, which is for you alone:\n\n  %s\n\n", s.loginLink(s.Engine.AdminToken))
	}
	s.explainLoginURL()
	if s.flags.RecoveryCode == "" && (hasDataDir || s.flags.BackupDir != "") {
		s.printRecoveryCode()
	}
	return nil
}

// printRecoveryCode does not stop the server if the code cannot be stored, as on a full disk.
func (s *instance) printRecoveryCode() {
	key, err := backup.KeyOf(context.Background(), s.Engine.Store)
	if err != nil {
		s.config.Log.Error("the recovery code could not be made", "error", err)
		return
	}
	fmt.Printf("The backup's recovery code, which a spare laptop asks for. Write it down, unless this is the spare:\n\n  %s\n\n", key.Code)
}

// loginURL is the address in the login links that are printed. They are mostly opened on this machine, where they need no warning.
func (s *instance) loginURL() string {
	if s.flags.PublicURL != "" || s.flags.TLSCert != "" {
		return s.urls[0]
	}
	return s.localURL()
}

func (s *instance) loginLink(token string) string { return s.loginURL() + pages.LoginPath(token) }

func (s *instance) explainLoginURL() {
	if local := s.loginURL(); local != s.urls[0] {
		fmt.Printf("On another device, put %s in place of %s.\n", s.urls[0], local)
	}
}
