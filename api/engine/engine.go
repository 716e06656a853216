// Package engine runs games: it loads their ledgers, knows their callers,
// commits their commands and keeps their time.
//
// A token identifies a [Caller] in a game, who can [Read] views, [Send] commands and
// [Caller.Watch] for changes. Each game has one writer, which decides whatever
// commands are waiting and stores their events as one commit.
//
// Package gate decides what a caller may see. A game's secrets, its peers on other
// servers and its feed each have a package of their own. All that the engine does
// differently on a cluster is behind the interface in deployment.go.
package engine

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"larpledger/events/backup"
	"larpledger/events/host"
	"larpledger/events/login"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// Config is what an engine runs on.
type Config struct {
	Store      *store.Store
	AdminToken string
	Log        *slog.Logger
	Metrics    prometheus.Registerer
	Clock      func() time.Time
	Uptime     func() time.Duration // if set, it is used to notice when Clock jumps
	BackupDir  string               // if empty, the admin may choose a folder
	Drives     func() []host.Drive  // nil for the computer's real drives
	Restoring  []string             // the games whose restore is unfinished; they are set aside from the start
	Throwaway  bool                 // the games are not kept, so nobody is asked for a backup
}

// An Engine runs every game in a store.
type Engine struct {
	// These are set by Start, and never change.
	Store      *store.Store
	AdminToken string
	Backups    *backup.Manager
	throwaway  bool
	deployment deployment
	log        *slog.Logger
	clock      *clock
	disk       disk
	metrics    *metrics
	lifetime   context.Context // ends at Stop
	stop       context.CancelFunc

	// These are safe for any goroutine.
	running     sync.WaitGroup
	ready       atomic.Bool        // every open game has been loaded or set aside
	grown       chan struct{}      // wakes the backup after a commit
	held        chan struct{}      // fires when the backup has put a game on hold
	codeGuesses login.Guesses[int] // by badge
	OnBattery   atomic.Bool        // set by whoever watches the laptop's power, so that staff are warned

	// A goroutine that takes more than one of the locks below takes them in this order.
	// The first three are held while waiting for the store, and play takes none of those.
	replacing     sync.Mutex // held while a game is deleted, restored or unloaded
	creating      sync.Mutex // held while a game is made or its handle is replaced, so that two games cannot get one id
	readingLogins sync.Mutex // guards every handle's logins, so that only one closed game is folded at a time

	mu           sync.RWMutex // guards the fields below; never held while waiting for anything
	handles      map[string]*handle
	deleted      map[string]bool // by id, whether the last handle that was dropped was of a deleted game
	incarnations uint64          // how many handles there have been
}

// Start returns an engine, and loads the open games in the background.
func Start(ctx context.Context, config Config) (*Engine, error) {
	e := &Engine{
		Store: config.Store, AdminToken: config.AdminToken, log: config.Log, throwaway: config.Throwaway,
		clock: newClock(config.Clock, config.Uptime), disk: disk{config.Store}, handles: map[string]*handle{}, grown: make(chan struct{}, 1),
		deleted: map[string]bool{}, held: make(chan struct{}, 1),
	}
	e.deployment = clusterServer{}
	if e.Store.SoleWriter() {
		e.deployment = loneServer{}
		e.Store.Guard(e.disk.checkRoom) // the secrets share the ledgers' disk, and must not use up its reserve
	}
	e.metrics = newMetrics(e, config.Metrics)
	e.lifetime, e.stop = context.WithCancel(context.WithoutCancel(ctx))
	e.setAsideForRestore(config.Restoring)
	if err := e.discover(ctx); err != nil {
		e.stop()
		return nil, err
	}
	e.Backups = backup.Start(backup.Config{
		FixedDir: config.BackupDir, Drives: config.Drives, Store: e.Store, Ledgers: e.ledgers, Grown: e.grown, Held: e.held, Log: e.log,
	})
	e.running.Go(e.keepLoading)
	e.running.Go(e.keepTime)
	return e, nil
}

// Clock returns the time by the server's clock.
func (e *Engine) Clock() time.Time { return e.clock.now() }

// Stop ends the writers, and returns once they have saved their marks and the backup is up to date.
func (e *Engine) Stop() {
	e.replacing.Lock() // a deletion or a restore that is under way is finished first
	defer e.replacing.Unlock()
	e.stop()
	e.running.Wait()
	e.Backups.Close()
}

// Ready returns a problem until every open game is loaded or set aside, and while NATS does
// not answer. A lone server must also be able to store every game's events and real names.
func (e *Engine) Ready(ctx context.Context) error {
	if !e.ready.Load() {
		return problem.Unavailable("loading", "The games are still being loaded.")
	}
	if err := e.deployment.checkGames(e); err != nil {
		return err
	}
	return problem.OfStore(e.Store.Ping(ctx))
}
