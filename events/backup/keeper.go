package backup

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"iter"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"larpledger/events"
	"larpledger/events/host"
	"larpledger/events/secrets"
	"larpledger/events/store"
)

const (
	// passEvery is how often the backup is brought up to date during play.
	passEvery = 250 * time.Millisecond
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
	started       time.Time

	// The keeper's goroutine sets these, and status reads them.
	dir        atomic.Pointer[string]
	failure    atomic.Pointer[error]
	upToDateAt atomic.Pointer[time.Time] // the start of the last pass that copied everything
	sameDisk   atomic.Bool

	// Only the keeper's goroutine uses these.
	location location
	searched time.Time // when the drives were last searched
	passes   int
	secrets  map[string]map[string][]byte // all that the store holds, by game and key
	revision uint64                       // the store's secrets have been read up to this revision
	folders  map[string]*folderState      // by game; "" is the top folder, with the server's own secrets
}

// A folderState is what a keeper knows to be in one folder of the backup.
type folderState struct {
	incarnation uint64
	tail        tail
	secrets     map[string][]byte
	names       *secrets.NameSnapshot
	upToDate    bool // the last copy succeeded, and the game's secrets have not changed since
}

func startKeeper(config Config, holds *holds, dir string) *keeper {
	k := &keeper{
		config: config, holds: holds, firstDir: dir, stop: make(chan struct{}), stopped: make(chan struct{}), started: time.Now(),
		tasks: make(chan task), secrets: map[string]map[string][]byte{}, folders: map[string]*folderState{},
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
	Dir      string // where the backup was last found
	FromFlag bool   // --backup-dir gave the folder
	Failure  error
	Made     bool          // the backup has been up to date at some time since the keeper started
	Age      time.Duration // since the backup was last up to date, or else since the keeper started
	SameDisk bool          // the backup is on the data folder's disk, and would be lost with it
}

func (k *keeper) status() Status {
	upToDateAt := k.upToDateAt.Load()
	s := Status{Dir: *k.dir.Load(), FromFlag: k.config.FixedDir != "", Made: upToDateAt != nil, Age: time.Since(*cmp.Or(upToDateAt, &k.started)), SameDisk: k.sameDisk.Load()}
	if failure := k.failure.Load(); failure != nil {
		s.Failure = *failure
	}
	return s
}

func (k *keeper) run() {
	defer close(k.stopped)
	k.loadLocation()
	for playing := false; ; {
		select {
		case <-k.config.Grown:
			playing = true
		default:
		}
		upToDateBefore := k.upToDateAt.Load()
		k.recordOutcome(k.pass(context.Background()))
		pause, grown := idleEvery, k.config.Grown
		if playing || k.upToDateAt.Load() == upToDateBefore {
			pause, grown = passEvery, nil // many commits then share one write
		}
		playing = false
		select {
		case <-time.After(pause):
		case <-grown:
			playing = true
		case e := <-k.tasks:
			k.runTask(context.Background(), e)
		case <-k.stop:
			k.recordOutcome(k.pass(context.Background()))
			return
		}
	}
}

func (k *keeper) recordOutcome(err error) {
	switch before := k.failure.Swap(&err); {
	case err != nil && (before == nil || *before == nil):
		k.config.Log.Error("the backup is failing; play goes on", "dir", k.firstDir, "error", err)
	case err == nil && before != nil && *before != nil:
		k.config.Log.Info("the backup works again", "dir", k.firstDir)
	}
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
	err = k.copySecrets(ctx, root, "", secrets.BackupIDKey)
	k.passes++
	for i, ledger := range ledgers {
		if _, onHold := held[ledger.Game]; onHold {
			continue
		}
		// Each pass also checks one game that has not changed, in case another program has changed its copy.
		if i == k.passes%len(ledgers) || !k.hasCopied(ledger) {
			failure := k.copyGame(ctx, root, ledger)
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

func (k *keeper) readSecrets(ctx context.Context) error {
	if k.storeID() == "" {
		if _, err := establishID(ctx, k.config.Store); err != nil {
			return err
		}
	}
	changed, revision, err := k.config.Store.SecretsAfter(ctx, k.revision)
	if err != nil {
		return err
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

// hasCopied reports whether the backup has all of a game, as far as the keeper remembers. It does not read the stick.
func (k *keeper) hasCopied(ledger Ledger) bool {
	f := k.folder(ledger.Game)
	return f.upToDate && f.incarnation == ledger.Incarnation && f.tail.slots == ledger.Slots && (f.names == ledger.RealNames || !k.hasNames(ledger))
}

// hasNames reports whether a game has real names to copy along with its ledger.
func (k *keeper) hasNames(ledger Ledger) bool {
	return ledger.RealNames != nil && k.secrets[ledger.Game][secrets.RealNamesKey(ledger.Game)] != nil
}

func (k *keeper) folder(game string) *folderState {
	if k.folders[game] == nil {
		k.folders[game] = &folderState{secrets: map[string][]byte{}}
	}
	return k.folders[game]
}

// findCopyEnd finds where the copy of a game's ledger ends, unless the file is as the keeper left it.
func (k *keeper) findCopyEnd(ctx context.Context, root *os.Root, ledger Ledger) (err error) {
	if f := k.folder(ledger.Game); f.incarnation != ledger.Incarnation || !f.tail.unchanged(root, ledger.Game) {
		clear(f.secrets)
		f.incarnation, f.names, f.upToDate = ledger.Incarnation, nil, false
		f.tail, err = findTail(ctx, root, ledger)
	}
	return err
}

// copyGame brings a game's folder up to date. It writes nothing until it knows that the copy is of this very ledger.
func (k *keeper) copyGame(ctx context.Context, root *os.Root, ledger Ledger) error {
	if err := k.findCopyEnd(ctx, root, ledger); err != nil {
		return err
	}
	f := k.folder(ledger.Game)
	switch {
	case f.tail.hold != nil:
		k.hold(ctx, ledger.Game, *f.tail.hold)
		return nil
	case f.tail.conflict != nil:
		return f.tail.conflict
	}
	namesApart := ""
	if ledger.RealNames != nil {
		namesApart = secrets.RealNamesKey(ledger.Game)
	}
	if err := k.copySecrets(ctx, root, ledger.Game, namesApart); err != nil {
		return err
	}
	if ledger.RealNames == f.names || !k.hasNames(ledger) {
		return k.extend(ctx, root, ledger)
	}
	return k.extendWithNames(ctx, root, ledger)
}

func (k *keeper) extend(ctx context.Context, root *os.Root, ledger Ledger) error {
	tail := &k.folder(ledger.Game).tail
	if tail.slots >= ledger.Slots {
		return nil
	}
	err := tail.extend(ctx, root, ledger)
	if err == nil {
		k.config.Log.Debug("backed up", "step", "a ledger")
	}
	return err
}

// extendWithNames copies new commits together with a change to the real names. As in the store, the change is
// staged before the commits and settled after them. So a copy that is cut off has both the commits and the names, or neither.
func (k *keeper) extendWithNames(ctx context.Context, root *os.Root, ledger Ledger) error {
	f, key := k.folder(ledger.Game), secrets.RealNamesKey(ledger.Game)
	if f.tail.slots < ledger.Slots {
		copied, _ := readSecret(root, key) // a file that is missing or damaged has no names to keep
		staged, err := ledger.RealNames.StagedOver(copied)
		if err == nil {
			err = k.writeSecret(ctx, root, key, staged)
		}
		if err == nil {
			err = k.extend(ctx, root, ledger)
		}
		if err != nil {
			return err
		}
	}
	settled, err := ledger.RealNames.Settled()
	if err == nil {
		err = k.writeSecret(ctx, root, key, settled)
	}
	if err == nil {
		f.names = ledger.RealNames
	}
	return err
}

func (k *keeper) writeSecret(ctx context.Context, root *os.Root, key string, value []byte) error {
	err := replace(ctx, root, secretPath(key), withChecksum(value))
	if err == nil {
		k.config.Log.Debug("backed up", "step", "a secret", "key", key)
	}
	return err
}

// copySecrets copies the secrets of a game, or of the server, except for one key.
func (k *keeper) copySecrets(ctx context.Context, root *os.Root, game, except string) error {
	copied := k.folder(game).secrets
	for key, value := range k.secrets[game] {
		if old, ok := copied[key]; key != except && (!ok || !bytes.Equal(old, value)) {
			if err := k.writeSecret(ctx, root, key, value); err != nil {
				return err
			}
			copied[key] = value
		}
	}
	return nil
}
