package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"larpledger/events/durable"
	"larpledger/events/host"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// An embedded store is made of these files and folders, in its data folder.
const (
	StreamsFolder = server.JetStreamStoreDir
	marksFolder   = "heads"
	secretsFolder = "secrets"
	lockFile      = "lock"
)

// RemoveFiles removes an embedded store that is not open, and leaves any other files in its data folder.
func RemoveFiles(ctx context.Context, dir string) error {
	return durable.At(dir).RemoveAll(ctx, StreamsFolder, marksFolder, secretsFolder, lockFile)
}

// measureEvery spares a busy writer a system call for every command.
const measureEvery = time.Millisecond

// embedded is the [backend] of a lone server: a NATS server inside this process, with its files in a data folder.
type embedded struct {
	// These are set while the store is opened, and never change afterwards.
	dir    string
	lock   *flock.Flock
	server *server.Server

	mu       sync.Mutex // guards the fields below
	space    host.Space
	measured time.Time
}

// embed starts the embedded server, and opens the marks and the secrets beside its files.
func (s *Store) embed(ctx context.Context, options Options) (err error) {
	e := &embedded{dir: options.Dir}
	s.backend = e
	if e.lock, err = lockFolder(e.dir); err != nil {
		return err
	}
	if s.marks, err = openFileMarks(filepath.Join(e.dir, marksFolder)); err != nil {
		return err
	}
	if err := e.sweepErased(ctx, s.marks); err != nil {
		return err
	}
	password := rand.Text()
	if err := e.start(options, password); err != nil {
		return fmt.Errorf("starting the embedded NATS server: %w", err)
	}
	inProcess := nats.InProcessServer(e.server)
	if s.ledgers, err = dial("", inProcess, nats.UserInfo(ledgersAccount, password)); err != nil {
		return err
	}
	if s.commits, err = dial("", inProcess, nats.UserInfo(ledgersAccount, password)); err != nil {
		return err
	}
	if s.feeds, err = dial("", inProcess, nats.UserInfo(feedsAccount, password)); err != nil {
		return err
	}
	s.secrets, err = s.openSecretFiles(ctx, filepath.Join(e.dir, secretsFolder))
	return err
}

func (*embedded) soleWriter() bool  { return true }
func (e *embedded) dataDir() string { return e.dir }

// An embedded server has no other nodes, no elections, and no other server to tell or to race with.

func (*embedded) missingNodes() int                                        { return 0 }
func (*embedded) announceCommit(*Ledger, uint64)                           {}
func (*embedded) renewLease(context.Context, *Ledger) error                { return nil }
func (*embedded) retryNotFound(_ context.Context, read func() error) error { return read() }

func (*embedded) retryThroughElection(ctx context.Context, _ time.Duration, request func(context.Context) error) error {
	return request(ctx)
}

func (e *embedded) room() Room {
	e.mu.Lock()
	defer e.mu.Unlock()
	if time.Since(e.measured) > measureEvery {
		e.space, _ = host.SpaceAt(e.dir) // a disk that cannot be measured has a zero Space
		e.measured = time.Now()
	}
	return Room{Space: e.space}
}

// removeLeftovers is needed because JetStream only renames a stream's folder, and
// removes it later. JetStream also leaves the folder of a stream that it could not open.
func (e *embedded) removeLeftovers(ctx context.Context, account, stream string) error {
	return durable.At(e.streamsOf(account)).RemoveAll(ctx, stream, "."+stream)
}

func (e *embedded) streamsOf(account string) string {
	return filepath.Join(e.dir, StreamsFolder, account, "streams")
}

// sweepErased removes the ledgers that JetStream was deleting when it was cut off. JetStream deletes a
// stream's settings (meta.inf) first. Without the sweep, the next game with the same id would find the old messages.
func (e *embedded) sweepErased(ctx context.Context, marks marks) error {
	streams := e.streamsOf(ledgersAccount)
	folders, _ := os.ReadDir(streams) // a new store has no such folder
	for _, folder := range folders {
		game, isLedger := strings.CutPrefix(folder.Name(), ledgerStream(""))
		if _, err := os.Stat(filepath.Join(streams, folder.Name(), "meta.inf")); !isLedger || !errors.Is(err, os.ErrNotExist) {
			continue
		}
		if mark, err := marks.read(ctx, game); err != nil || mark != nil {
			continue // a game that has a mark is damaged, not deleted, and may yet be saved
		}
		if err := durable.At(streams).RemoveAll(ctx, folder.Name()); err != nil {
			return fmt.Errorf("removing what is left of the deleted game %s: %w", game, err)
		}
	}
	return nil
}

// lockFolder keeps a second server out: NATS itself would let both write.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	if files, err := os.ReadDir(dir); err == nil && len(files) == 0 {
		_ = os.Chmod(dir, 0o700) // not every file system has permissions, and the files are private in any case
	}
	lock := lockOf(dir)
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("locking the data folder: %w", err)
	case !locked:
		return nil, fmt.Errorf("the data folder %s is in use by another larpledger: stop that one, or give this one another --data", dir)
	}
	return lock, nil
}

func lockOf(dir string) *flock.Flock { return flock.New(filepath.Join(dir, lockFile)) }

// InUse reports whether a server has a data folder open. To find out, InUse takes the
// folder's lock for a moment, and no server can start on the folder during that moment.
func InUse(dir string) bool {
	lock := lockOf(dir)
	locked, err := lock.TryLock()
	defer lock.Close()
	return err == nil && !locked
}

func (e *embedded) stop() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
	if e.lock != nil {
		_ = e.lock.Unlock() // the lock ends with the process in any case
	}
}
