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
	passEvery = 250 * time.Millisecond
	// restEvery is how long a whole backup is left while no ledger grows.
	restEvery = time.Second
	// stopWait is how long a stopping server waits for a stick that may have hung.
	stopWait = 3 * time.Second
)

// A Ledger is a game's commits so far.
type Ledger struct {
	Game     string
	Life     uint64 // changes when the game is restored, since that fills its slots anew
	Slots    uint64
	Head     events.Receipt
	Unloaded bool // closed and not loaded, so its copy is checked only by its last line
	// RealNames go with Head. If it is nil, the store's are copied as they are.
	RealNames *secrets.NameSnapshot
	// Commits yields the lines in the slots from first to Slots.
	Commits func(ctx context.Context, first uint64) iter.Seq2[[]byte, error]
}

// Config says what to copy, and where.
type Config struct {
	Dir     string
	Chosen  bool // Dir is from [Prepare], and is looked for on the Drives when it is not there
	Drives  func() []host.Drive
	DataDir string // empty on outside servers
	Store   *store.Store
	Ledgers func() (sound []Ledger, all bool) // all is false while some are loading
	Grown   <-chan struct{}                   // fires after a commit to any of them
	Log     *slog.Logger
}

// A Keeper keeps a backup up to date. Only its own goroutine touches the
// folder, so a stick that hangs holds up nothing else.
type Keeper struct {
	// These never change.
	config        Config
	stop, stopped chan struct{}
	errands       chan errand
	started       time.Time

	// Its goroutine sets these, for Status to read.
	dir      atomic.Pointer[string]
	failure  atomic.Pointer[error]
	whole    atomic.Pointer[time.Time] // the start of the last pass that copied everything
	sameDisk atomic.Bool

	// Only its goroutine sees these.
	location location
	searched time.Time // when the drives last were
	passes   int
	secrets  map[string]map[string][]byte // all that the store holds, by game and key
	revision uint64                       // that secrets has been read up to
	folders  map[string]*folder           // by game; "" is the server's
}

// A folder is what a keeper knows to be in one folder of the backup.
type folder struct {
	life    uint64
	tail    tail
	secrets map[string][]byte
	names   *secrets.NameSnapshot
	whole   bool // it was at its last look, and the game's secrets have not changed since
}

// Keep starts a keeper.
func Keep(config Config) *Keeper {
	k := &Keeper{
		config: config, stop: make(chan struct{}), stopped: make(chan struct{}), started: time.Now(),
		errands: make(chan errand), secrets: map[string]map[string][]byte{}, folders: map[string]*folder{},
	}
	k.dir.Store(&config.Dir)
	go k.run()
	return k
}

// Stop brings the backup up to date once more, and ends the keeper. It reports whether that was done in time.
func (k *Keeper) Stop() bool {
	close(k.stop)
	select {
	case <-k.stopped:
		return true
	case <-time.After(stopWait):
		k.config.Log.Error("the backup could not be finished in time, and may lack the last commands", "dir", k.config.Dir)
		return false
	}
}

// A Status says how a backup stands.
type Status struct {
	Dir      string // where it was last found
	Failure  error
	Made     bool          // it has been whole since the server started
	Age      time.Duration // since it last was, or since the start
	SameDisk bool          // it would be lost with the data folder
}

// Status never waits.
func (k *Keeper) Status() Status {
	whole := k.whole.Load()
	s := Status{Dir: *k.dir.Load(), Made: whole != nil, Age: time.Since(*cmp.Or(whole, &k.started)), SameDisk: k.sameDisk.Load()}
	if failure := k.failure.Load(); failure != nil {
		s.Failure = *failure
	}
	return s
}

func (k *Keeper) run() {
	defer close(k.stopped)
	k.loadLocation()
	for playing := false; ; {
		select {
		case <-k.config.Grown:
			playing = true
		default:
		}
		wholeBefore := k.whole.Load()
		k.recordOutcome(k.pass(context.Background()))
		pause, grown := restEvery, k.config.Grown
		if playing || k.whole.Load() == wholeBefore {
			pause, grown = passEvery, nil // many commits then share one write
		}
		playing = false
		select {
		case <-time.After(pause):
		case <-grown:
			playing = true
		case e := <-k.errands:
			k.runErrand(context.Background(), e)
		case <-k.stop:
			k.recordOutcome(k.pass(context.Background()))
			return
		}
	}
}

func (k *Keeper) recordOutcome(err error) {
	switch before := k.failure.Swap(&err); {
	case err != nil && (before == nil || *before == nil):
		k.config.Log.Error("the backup is failing; play goes on", "dir", k.config.Dir, "error", err)
	case err == nil && before != nil && *before != nil:
		k.config.Log.Info("the backup works again", "dir", k.config.Dir)
	}
}

// pass brings the backup up to date. One game's trouble does not stop the rest.
func (k *Keeper) pass(ctx context.Context) error {
	began := time.Now()
	// The secrets are read second, so they include all that these commits rely on.
	ledgers, all := k.config.Ledgers()
	root, err := k.open(ctx)
	if err != nil {
		return err
	}
	defer root.Close()
	err = k.copySecrets(root, "", secrets.BackupIDKey)
	k.passes++
	for i, ledger := range ledgers {
		// A game with no news is looked at in its turn, in case its copy was changed behind our back.
		if i == k.passes%len(ledgers) || !k.hasCopied(ledger) {
			failure := k.copyGame(ctx, root, ledger)
			k.folder(ledger.Game).whole, err = failure == nil, cmp.Or(err, failure)
		}
	}
	if err == nil && all {
		k.whole.Store(&began)
	}
	return err
}

// StoreID returns the id that a store's backups carry, and makes it if need be.
func StoreID(ctx context.Context, s *store.Store) (string, error) {
	id, err := s.Establish(ctx, secrets.BackupIDKey, []byte(rand.Text()))
	return string(id), err
}

func (k *Keeper) readSecrets(ctx context.Context) error {
	if k.storeID() == "" {
		if _, err := StoreID(ctx, k.config.Store); err != nil {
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
		k.secrets[game][key], k.folder(game).whole = value, false
	}
	return nil
}

// hasCopied reports whether the backup lacks nothing of a game, without asking the disk.
func (k *Keeper) hasCopied(ledger Ledger) bool {
	f := k.folder(ledger.Game)
	return f.whole && f.life == ledger.Life && f.tail.slots == ledger.Slots && (f.names == ledger.RealNames || !k.hasNames(ledger))
}

// hasNames reports whether a game has real names to copy along with its ledger.
func (k *Keeper) hasNames(ledger Ledger) bool {
	return ledger.RealNames != nil && k.secrets[ledger.Game][secrets.RealNamesKey(ledger.Game)] != nil
}

func (k *Keeper) folder(game string) *folder {
	if k.folders[game] == nil {
		k.folders[game] = &folder{secrets: map[string][]byte{}}
	}
	return k.folders[game]
}

// lookAt finds where a game's copy ends, unless it is as it was left.
func (k *Keeper) lookAt(ctx context.Context, root *os.Root, ledger Ledger) (err error) {
	if f := k.folder(ledger.Game); f.life != ledger.Life || !f.tail.unchanged(root, ledger.Game) {
		clear(f.secrets)
		f.life, f.names, f.whole = ledger.Life, nil, false
		f.tail, err = findTail(ctx, root, ledger)
	}
	return err
}

// copyGame writes nothing until it knows that the copy is of this very ledger.
func (k *Keeper) copyGame(ctx context.Context, root *os.Root, ledger Ledger) error {
	if err := k.lookAt(ctx, root, ledger); err != nil {
		return err
	}
	f := k.folder(ledger.Game)
	if f.tail.conflict != nil {
		return f.tail.conflict
	}
	namesApart := ""
	if ledger.RealNames != nil {
		namesApart = secrets.RealNamesKey(ledger.Game)
	}
	if err := k.copySecrets(root, ledger.Game, namesApart); err != nil {
		return err
	}
	if ledger.RealNames == f.names || !k.hasNames(ledger) {
		return k.extend(ctx, root, ledger)
	}
	return k.extendWithNames(ctx, root, ledger)
}

func (k *Keeper) extend(ctx context.Context, root *os.Root, ledger Ledger) error {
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

// extendWithNames changes the real names as the store does: staged before the
// commits, and settled after. So a copy that is cut off has both or neither.
func (k *Keeper) extendWithNames(ctx context.Context, root *os.Root, ledger Ledger) error {
	f, key := k.folder(ledger.Game), secrets.RealNamesKey(ledger.Game)
	if f.tail.slots < ledger.Slots {
		copied, _ := readSecret(root, key) // one that is missing or damaged has no names to keep
		staged, err := ledger.RealNames.StagedOver(copied)
		if err == nil {
			err = k.writeSecret(root, key, staged)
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
		err = k.writeSecret(root, key, settled)
	}
	if err == nil {
		f.names = ledger.RealNames
	}
	return err
}

func (k *Keeper) writeSecret(root *os.Root, key string, value []byte) error {
	err := replace(root, secretPath(key), withChecksum(value))
	if err == nil {
		k.config.Log.Debug("backed up", "step", "a secret", "key", key)
	}
	return err
}

// copySecrets copies the secrets of a game, or of the server, except for one key.
func (k *Keeper) copySecrets(root *os.Root, game, except string) error {
	copied := k.folder(game).secrets
	for key, value := range k.secrets[game] {
		if old, ok := copied[key]; key != except && (!ok || !bytes.Equal(old, value)) {
			if err := k.writeSecret(root, key, value); err != nil {
				return err
			}
			copied[key] = value
		}
	}
	return nil
}
