package backup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"iter"
	"log/slog"
	"sync/atomic"
	"time"

	"larpledger/events"
	"larpledger/events/host"
	"larpledger/events/secrets"
	"larpledger/events/store"
)

const (
	// retryEvery is how often a backup that is failing, or whose games are still loading, is tried again.
	retryEvery = 250 * time.Millisecond
	// idleEvery is how often a backup that is up to date is checked while no ledger grows.
	idleEvery = time.Second
	// stopWait is how long a stopping server waits for a stick that may have hung.
	stopWait = 3 * time.Second
)

// A Ledger is a game's commits so far.
type Ledger struct {
	Game        string
	Incarnation uint64 // changes when the game is restored, because a restore numbers the slots differently
	Slots       uint64
	Head        events.Receipt
	Unloaded    bool // the game is closed and not in memory, so only the last line of its copy is checked
	// RealNames are the players' names as of Head. If RealNames is nil, the stored names are copied as they are.
	RealNames *secrets.NameSnapshot
	// Commits yields the lines in the slots from first to Slots.
	Commits func(ctx context.Context, first uint64) iter.Seq2[[]byte, error]
}

// Config says what to copy, and where.
type Config struct {
	FixedDir string              // the folder that --backup-dir gave; if empty, the admin may choose a folder
	Drives   func() []host.Drive // nil for the computer's real drives
	Store    *store.Store
	Ledgers  func() (sound []Ledger, all bool) // all is false while some games are still loading
	Grown    <-chan struct{}                   // fires after a commit to any ledger
	Held     chan<- struct{}                   // is told when a game is put on hold, unless it is full
	Log      *slog.Logger
}

// A keeper keeps a backup up to date. Only its own goroutine touches the
// folder, so a stick that hangs holds up nothing else.
type keeper struct {
	// These never change.
	config        Config
	holds         *holds
	firstDir      string // the folder that the keeper was started with
	stop, stopped chan struct{}
	tasks         chan task
	waiters       *waiters
	started       time.Time

	// The keeper's goroutine sets these, and status reads them.
	dir        atomic.Pointer[string]
	failure    atomic.Pointer[error]
	upToDateAt atomic.Pointer[time.Time] // the start of the last pass that copied everything
	sameDisk   atomic.Bool
	encrypted  atomic.Bool
	confirmed  atomic.Bool // the admin has the recovery code; once set, it stays set

	// Only the keeper's goroutine uses these.
	location location
	found    manifest // of the backup that was last opened
	key      *Key
	searched time.Time // when the drives were last searched
	passes   int
	secrets  map[string]map[string][]byte // all that the store holds, by game and key
	revision uint64                       // the store's secrets have been read up to this revision
	folders  map[string]*folderState      // by game; "" is the top folder, with the server's own secrets
}

func startKeeper(config Config, holds *holds, dir string) *keeper {
	k := &keeper{
		config: config, holds: holds, firstDir: dir, stop: make(chan struct{}), stopped: make(chan struct{}), started: time.Now(),
		tasks: make(chan task), waiters: newWaiters(), secrets: map[string]map[string][]byte{}, folders: map[string]*folderState{},
	}
	k.dir.Store(&dir)
	go k.run()
	return k
}

// finish brings the backup up to date once more, and ends the keeper. It waits only a few seconds, and reports whether the keeper finished.
func (k *keeper) finish() bool {
	close(k.stop)
	select {
	case <-k.stopped:
		return true
	case <-time.After(stopWait):
		k.config.Log.Error("the backup could not be finished in time, and may lack the last commands", "dir", k.firstDir)
		return false
	}
}

// A Status says whether a backup is working and up to date.
type Status struct {
	Dir           string // where the backup was last found
	FromFlag      bool   // --backup-dir gave the folder
	Failure       error
	Made          bool          // the backup has been up to date at some time since the keeper started
	Age           time.Duration // since the backup was last up to date, or else since the keeper started
	SameDisk      bool          // the backup is on the data folder's disk, and would be lost with it
	Behind        bool          // no command waits for the stick, until it has caught up
	Slow          bool          // the stick is too slow to wait for, or was a few seconds ago
	Encrypted     bool          // the backup has format 2
	CodeConfirmed bool          // the admin has typed the recovery code back, or gave it
}

func (k *keeper) status() Status {
	upToDateAt := k.upToDateAt.Load()
	s := Status{Dir: *k.dir.Load(), FromFlag: k.config.FixedDir != "", Made: upToDateAt != nil, Age: time.Since(*cmp.Or(upToDateAt, &k.started)), SameDisk: k.sameDisk.Load()}
	s.Behind, s.Slow = k.waiters.status()
	s.Encrypted, s.CodeConfirmed = k.encrypted.Load(), k.confirmed.Load()
	if failure := k.failure.Load(); failure != nil {
		s.Failure = *failure
	}
	return s
}

func (k *keeper) run() {
	defer close(k.stopped)
	defer k.waiters.stop()
	if last := loadDataFile[location](k.config.Store, locationFile); k.config.FixedDir != "" && last.Dir == k.firstDir {
		k.location = last
	}
	for stopping := false; ; {
		select {
		case <-k.config.Grown: // this pass copies those commits
		default:
		}
		upToDateBefore := k.upToDateAt.Load()
		err := k.waiters.serve(func() error { return k.recordOutcome(k.pass(context.Background())) })
		if stopping {
			return
		}
		pause, grown := idleEvery, k.config.Grown
		if k.upToDateAt.Load() == upToDateBefore {
			pause = retryEvery
		}
		if err != nil {
			grown = nil
		}
		select {
		case <-time.After(pause):
		case <-grown:
		case <-k.waiters.wanted:
		case t := <-k.tasks:
			k.runTask(context.Background(), t)
		case <-k.stop:
			stopping = true
		}
	}
}

// recordOutcome notes how a pass ended, and returns its error.
func (k *keeper) recordOutcome(err error) error {
	switch before := k.failure.Swap(&err); {
	case err != nil && (before == nil || *before == nil):
		k.config.Log.Error("the backup is failing; play goes on", "dir", k.firstDir, "error", err)
	case err == nil && before != nil && *before != nil:
		k.config.Log.Info("the backup works again", "dir", k.firstDir)
	}
	return err
}

// pass brings the backup up to date. One game's trouble does not stop the rest.
func (k *keeper) pass(ctx context.Context) error {
	began := time.Now()
	held := k.holds.all() // read first, so that a ledger that was listed before its hold ended is not compared again
	// The ledgers are listed before open reads the secrets, so the secrets include all that these commits rely on.
	ledgers, all := k.config.Ledgers()
	root, err := k.open(ctx)
	if err != nil {
		return err
	}
	defer root.Close()
	files, err := k.secretsIn(ctx, root)
	if err != nil {
		// Nothing can be copied, but the ledgers can still show that another laptop has played on.
		for _, ledger := range ledgers {
			if _, onHold := held[ledger.Game]; !onHold {
				_, _ = k.checkCopy(ctx, root, ledger)
			}
		}
		return err
	}
	k.encrypted.Store(k.found.V == encryptedFormat)
	err = k.copySecrets(ctx, files, "", secrets.BackupIDKey, secrets.RecoveryKey)
	k.passes++
	for i, ledger := range ledgers {
		if _, onHold := held[ledger.Game]; onHold {
			continue
		}
		// Each pass also checks one game that has not changed, in case another program has changed its copy.
		if i == k.passes%len(ledgers) || !k.hasCopied(ledger) {
			failure := k.copyGame(ctx, files, ledger)
			k.folder(ledger.Game).upToDate, err = failure == nil, cmp.Or(err, failure)
		}
	}
	if err == nil && all {
		k.upToDateAt.Store(&began)
	}
	return err
}

// establishID returns the id that a store's backups carry. It makes the id on first use.
func establishID(ctx context.Context, s *store.Store) (string, error) {
	id, err := s.Establish(ctx, secrets.BackupIDKey, []byte(rand.Text()))
	return string(id), err
}

// establishManifest returns the manifest of a store's new backups. It makes the store's id and key on first use.
func establishManifest(ctx context.Context, s *store.Store) (manifest, error) {
	id, err := establishID(ctx, s)
	if err != nil {
		return manifest{}, err
	}
	key, err := KeyOf(ctx, s)
	if err != nil {
		return manifest{}, err
	}
	return manifestFor(id, key), nil
}

func (k *keeper) readSecrets(ctx context.Context) error {
	if k.key == nil {
		if _, err := establishManifest(ctx, k.config.Store); err != nil {
			return err
		}
	}
	changed, revision, err := k.config.Store.SecretsAfter(ctx, k.revision)
	if err != nil {
		return err
	}
	if stored := changed[secrets.RecoveryKey]; stored != nil {
		if k.key, err = decodeKey(stored); err != nil {
			return err
		}
		k.confirmed.CompareAndSwap(false, k.key.Confirmed)
	}
	if k.key == nil {
		return errors.New("the recovery key is not stored yet") // a cluster's replica may be behind
	}
	k.revision = revision
	for key, value := range changed {
		game, _ := secrets.SplitKey(key)
		if k.secrets[game] == nil {
			k.secrets[game] = map[string][]byte{}
		}
		k.secrets[game][key], k.folder(game).upToDate = value, false
	}
	return nil
}
