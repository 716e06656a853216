// Package server puts one larpledger together: its store, its engine and its HTTP handlers.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/ledgerfile"
	"larpledger/api/pages/player"
	"larpledger/api/pages/printing"
	"larpledger/api/pages/sample"
	"larpledger/api/pages/setup"
	"larpledger/api/pages/stick"
	"larpledger/api/restore"
	"larpledger/api/routes"
	"larpledger/api/ticket"
	"larpledger/api/upload"
	"larpledger/api/venue"
	"larpledger/events/backup"
	"larpledger/events/host"
	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/text"
)

const readyTimeout = 2 * time.Second

// Config is what a server is made of.
type Config struct {
	Store      store.Options
	AdminToken string // if empty, one is made once and kept in the store
	PublicURL  string // where phones reach it
	PlainHTTP  bool   // the server is behind a proxy that does the TLS
	Venue      venue.Here
	Log        *slog.Logger
	Clock      func() time.Time
	Uptime     func() time.Duration // if set, it is used to notice when Clock jumps
	BackupDir  string
	// RecoveryCode opens the backup's secrets. If it is empty, one is made once and kept in the store.
	RecoveryCode string
	Drives       func() []host.Drive // nil for the machine's own
	Sample       pages.Sample        // nil if none is offered
	SampleOf     string              // if this server plays the sample, the address of the real games on the laptop
	Languages    *text.Languages     // nil for the program's own
}

// A Server answers HTTP once it is given a listener.
type Server struct {
	Engine  *engine.Engine
	Handler *echo.Echo
	Metrics http.Handler // /metrics with no login, for a listener of its own
}

// Start opens the store and starts the games.
func Start(ctx context.Context, config Config) (*Server, error) {
	config.Store.Log = config.Log
	if config.Store.URLs != "" {
		config.Store.Dir = ""
	} else if err := restore.Finished(config.Store.Dir); err != nil {
		return nil, err
	}
	opened, err := store.Open(ctx, config.Store)
	if err != nil {
		return nil, err
	}
	s, err := startOn(ctx, opened, config)
	if err != nil {
		opened.Close()
	}
	return s, err
}

func startOn(ctx context.Context, opened *store.Store, config Config) (*Server, error) {
	if config.AdminToken == "" {
		kept, err := opened.Establish(ctx, secrets.AdminTokenKey, []byte(rand.Text()))
		if err != nil {
			return nil, err
		}
		config.AdminToken = string(kept)
	}
	if err := backup.GiveCode(ctx, opened, config.RecoveryCode); err != nil {
		return nil, err
	}
	restoring, err := restore.Resume(ctx, opened, config.Clock, config.Log)
	if err != nil {
		return nil, err
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	games, err := engine.Start(ctx, engine.Config{
		Store: opened, AdminToken: config.AdminToken, Log: config.Log, Metrics: registry, Clock: config.Clock,
		Uptime: config.Uptime, BackupDir: config.BackupDir, Drives: config.Drives, Restoring: restoring, Throwaway: config.SampleOf != "",
	})
	if err != nil {
		return nil, err
	}
	s := &Server{Engine: games, Metrics: promhttp.HandlerFor(registry, promhttp.HandlerOpts{})}
	s.Handler = s.handler(config)
	return s, nil
}

// Close stops the games and closes the store.
func (s *Server) Close() {
	s.Engine.Stop()
	s.Engine.Store.Close()
}

func (s *Server) handler(config Config) *echo.Echo {
	e := echo.New()
	config.Venue.Proxied = config.PlainHTTP
	e.GET("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.GET("/readyz", s.ready)
	e.GET("/metrics", s.metricsForAdmin)
	uploads := new(upload.Limiter)
	languages := cmp.Or(config.Languages, new(text.OurLanguages()))
	routes.Mount(e, s.Engine, uploads, *languages, config.Log)
	shared := pages.Config{
		Engine: s.Engine, PublicURL: config.PublicURL, Venue: config.Venue, Log: config.Log, Uploads: uploads, Tickets: ticket.Folder(config.Store.Dir),
		Sample: config.Sample, SampleOf: config.SampleOf, Languages: languages,
	}
	site := pages.Mount(e, shared,
		player.Section,
		gm.Section,
		printing.Section(config.Venue),
		setup.Section(config.Venue),
		sample.Section,
		auditor.Section,
		stick.Section(restore.NewRecovery(s.Engine)),
		ledgerfile.Section(config.Store.Dir),
	)
	e.Pre(door{config.Venue, s.Engine, site, config.Log}.guard, finishCommands)
	e.HTTPErrorHandler = func(err error, c echo.Context) {
		if r := c.Request(); isAPI(r) || isProbe(r) || isMetrics(r) {
			routes.Fail(c, config.Log, err)
		} else {
			site.NotFound(err, c)
		}
	}
	return e
}

// finishCommands lets a command that has arrived run to its end, even if its phone hangs up or the server is stopping.
func finishCommands(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if r := c.Request(); r.Method == http.MethodPost {
			c.SetRequest(r.WithContext(context.WithoutCancel(r.Context())))
		}
		return next(c)
	}
}

func (s *Server) ready(c echo.Context) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), readyTimeout)
	defer cancel()
	if err := s.Engine.Ready(ctx); err != nil {
		return err
	}
	return c.String(http.StatusOK, "ready\n")
}

func (s *Server) metricsForAdmin(c echo.Context) error {
	if err := s.Engine.NeedAdmin(c.Request().Context(), routes.Bearer(c.Request())); err != nil {
		return err
	}
	s.Metrics.ServeHTTP(c.Response(), c.Request())
	return nil
}
