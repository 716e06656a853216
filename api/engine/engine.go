// Package engine runs games: it loads their ledgers, knows their callers,
// commits their commands and keeps their time.
//
// A token makes a [Caller] in a game, who can [Read] views, [Send] commands and
// [Caller.Watch] for changes. Each game has one writer, which decides whatever
// commands are waiting and stores their events as one commit.
//
// What a caller may see is for package gate to say. A game's secrets, its peers
// on other servers and its feed each have a package of their own.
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
	DataDir    string               // empty on outside servers
	BackupDir  string               // if empty, the admin may choose one
	Drives     func() []host.Drive  // nil for the machine's own
	Restoring  []string             // games whose restore is unfinished, which start set aside
}

// An Engine runs every game in a store.
type Engine struct {
	// These are set by Start, and never change.
	Store      *store.Store
	AdminToken string
	DataDir    string // empty on outside servers
	Drives     func() []host.Drive
	log        *slog.Logger
	clock      *clock
	disk       *disk
	metrics    *metrics
	backupFlag string
	lifetime   context.Context // ends at Stop
	stop       context.CancelFunc

	// These are safe for any goroutine.
	running     sync.WaitGroup
	ready       atomic.Bool                   // every open game has been loaded or set aside
	keeper      atomic.Pointer[backup.Keeper] // nil with no backup
	grown       chan struct{}                 // wakes it after a commit
	codeGuesses login.Guesses[int]            // by badge

	choosing      sync.Mutex // held while the keeper is replaced
	replacing     sync.Mutex // held while a game is deleted or restored; taken before creating
	creating      sync.Mutex // held while a game is made, so that two cannot pick one id
	readingLogins sync.Mutex // guards each handle's logins, so that one closed game is folded at a time

	mu      sync.RWMutex // guards the rest
	handles map[string]*handle
	lives   uint64 // how many handles there have been
}

// Start returns an engine, and loads the open games in the background.
func Start(ctx context.Context, config Config) (*Engine, error) {
	e := &Engine{
		Store: config.Store, AdminToken: config.AdminToken, DataDir: config.DataDir, Drives: config.Drives, log: config.Log, backupFlag: config.BackupDir,
		clock: newClock(config.Clock, config.Uptime), disk: &disk{dir: config.DataDir}, handles: map[string]*handle{}, grown: make(chan struct{}, 1),
	}
	if e.Drives == nil {
		e.Drives = host.Drives
	}
	e.Store.Guard(e.disk.checkRoom)
	e.metrics = newMetrics(e, config.Metrics)
	e.lifetime, e.stop = context.WithCancel(context.WithoutCancel(ctx))
	e.setAsideForRestore(config.Restoring)
	if err := e.discover(ctx); err != nil {
		e.stop()
		return nil, err
	}
	if e.CanChooseBackup() == nil {
		e.keepBackup(backup.Chosen(e.DataDir))
	} else {
		e.keepBackup(e.backupFlag)
	}
	e.running.Go(e.keepLoading)
	e.running.Go(e.keepTime)
	if e.Store.Shared() {
		e.running.Go(func() { e.disk.followQuota(e.lifetime, e.Store) })
	}
	return e, nil
}

// Clock returns the time by the server's clock.
func (e *Engine) Clock() time.Time { return e.clock.now() }

// Stop ends the writers, and returns once they have saved their marks and the backup is whole.
func (e *Engine) Stop() {
	e.replacing.Lock() // a deletion or a restore that is under way is finished first
	defer e.replacing.Unlock()
	e.stop()
	e.running.Wait()
	e.choosing.Lock()
	defer e.choosing.Unlock()
	if keeper := e.keeper.Swap(nil); keeper != nil {
		keeper.Stop()
	}
}

// Ready returns a problem until every open game is loaded or set aside, and while NATS does
// not answer. An embedded store must also be taking every game's events and real names.
func (e *Engine) Ready(ctx context.Context) error {
	if !e.ready.Load() {
		return problem.Unavailable("loading", "The games are still being loaded.")
	}
	// One game's trouble in a shared store is every server's, and a proxy that dropped them all would stop every game.
	if !e.Store.Shared() {
		if refused := e.refusedGames(); len(refused) > 0 {
			return refused[0].checkStoring()
		}
		if err := e.namesFailure(); err != nil {
			return problem.Unavailable(secretsFailing, "Players' real names cannot be written.").Because(err)
		}
	}
	return problem.OfStore(e.Store.Ping(ctx))
}
