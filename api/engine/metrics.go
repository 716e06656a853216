package engine

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// metrics are the engine's Prometheus metrics. No label names a game or anyone in a game.
type metrics struct {
	commands  *prometheus.CounterVec
	commits   prometheus.Histogram
	events    map[events.Type]prometheus.Counter
	lateTicks prometheus.Counter
}

func newMetrics(e *Engine, registerer prometheus.Registerer) *metrics {
	with := promauto.With(prometheus.WrapRegistererWithPrefix("larpledger_", registerer))
	m := &metrics{
		commands: with.NewCounterVec(prometheus.CounterOpts{
			Name: "commands_total", Help: "Commands by kind and outcome: stored, repeated, previewed, refused or failed.",
		}, []string{"kind", "outcome"}),
		commits: with.NewHistogram(prometheus.HistogramOpts{
			Name: "commit_duration_seconds", Help: "How long JetStream took to acknowledge a commit.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 2, 16),
		}),
		events: map[events.Type]prometheus.Counter{},
		lateTicks: with.NewCounter(prometheus.CounterOpts{
			Name: "late_ticks_total", Help: "Ticks recorded more than five seconds after they fell due.",
		}),
	}
	m.commands.WithLabelValues("contest", "failed") // so that an alert on failures has a series from the start
	stored := with.NewCounterVec(prometheus.CounterOpts{Name: "events_total", Help: "Events that this server stored, by type."}, []string{"type"})
	for _, kind := range events.Types() {
		m.events[kind] = stored.WithLabelValues(string(kind))
	}
	gauge := func(name, help string, labels prometheus.Labels, of func(*handle) int) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels}, func() float64 {
			sum := 0
			for _, h := range e.allHandles() {
				sum += of(h)
			}
			return float64(sum)
		})
	}
	gauge("projection_lag_events", "Events that a projection has yet to take in.", prometheus.Labels{"projection": "feed"},
		ofLoaded(func(g *game) int { return int(g.feed.Lag()) }))
	gauge("open_disputes", "Disputes that wait for a GM, in the games that are loaded.", nil, ofLoaded((*game).openDisputes))
	gauge("live_connections", "Live streams that are open.", nil, ofLoaded(func(g *game) int { return g.watchers.countStreams() }))
	gauge("waiting_commands", "Commands queued for their game's writer.", nil, ofLoaded(func(g *game) int { return len(g.requests) }))
	for _, state := range []view.GameState{view.Open, view.Paused, view.Held, view.Closed, SetAside} {
		gauge("games", "Games by state.", prometheus.Labels{"state": string(state)}, func(h *handle) int {
			if h.listing().State == state {
				return 1
			}
			return 0
		})
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "missing_nats_nodes", Help: "How many fewer NATS nodes answer this server than a ledger has replicas.",
	}, func() float64 { return float64(e.Store.MissingNodes()) })
	with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "refused_ledgers", Help: "Games whose events NATS keeps refusing to store.",
	}, func() float64 { return float64(len(e.refusals())) })
	stateGauges(with, "backup", "1 for the state that the backup is in.", func() view.BackupState { return e.Backup().State },
		view.BackupNone, view.BackupReplicated, view.BackupCurrent, view.BackupBehind, view.BackupFailing)
	stateGauges(with, "disk", "1 for the state that the store's disk is in. While it is full, commands are refused.", func() view.DiskState { return e.disk.status().State },
		view.DiskOK, view.DiskLow, view.DiskFull)
	return m
}

// stateGauges adds a gauge for each of some states. The gauge of the present state is 1, and the others are 0.
func stateGauges[S ~string](with promauto.Factory, name, help string, present func() S, states ...S) {
	for _, state := range states {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: prometheus.Labels{"state": string(state)}}, func() float64 {
			if present() == state {
				return 1
			}
			return 0
		})
	}
}

func ofLoaded(measure func(*game) int) func(*handle) int {
	return func(h *handle) int {
		if g := h.game.Load(); g != nil {
			return measure(g)
		}
		return 0
	}
}

func (g *game) openDisputes() (open int) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	v := view.New(g.fold, events.Author{Role: events.Admin}, view.Outside{})
	for _, dispute := range g.fold.Disputes() {
		if !v.Settled(dispute) {
			open++
		}
	}
	return open
}

func (m *metrics) countCommand(req Request, r *request, err error) {
	outcome := "stored"
	switch {
	case err != nil && problem.From(err).Status < http.StatusInternalServerError:
		outcome = "refused"
	case err != nil:
		outcome = "failed"
	case req.DryRun:
		outcome = "previewed"
	case r.done.Repeated:
		outcome = "repeated"
	}
	m.commands.WithLabelValues(req.Command.Terms().Kind, outcome).Inc()
}

func (m *metrics) countCommit(commands [][]events.Event, took time.Duration) {
	m.commits.Observe(took.Seconds())
	for _, command := range commands {
		for i := range command {
			m.events[command[i].Data.Type()].Inc()
		}
	}
}
