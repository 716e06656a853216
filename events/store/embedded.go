package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"larpledger/events/durable"
	"larpledger/events/host"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// The embedded server has three accounts. The feeds are apart from the ledgers, because NATS
// cannot limit a user to the streams whose names have a prefix. The feeds' readers are apart from
// the feeds, because NATS checks no permission on a reply subject: a reader in the feeds' account could
// have an answer sent into a feed. The names "ledgers" and "feeds" are folders on disk, so they must not change.
const embeddedAccounts = `accounts {
	ledgers { jetstream: enabled, users: [{user: ledgers}] }
	feeds {
		jetstream: enabled
		users: [{user: feeds}]
		exports: [
			{stream: "larp.>"}, {stream: "_INBOX.>"}
			{service: "$JS.API.>", response_type: stream, response_threshold: "1h"}
			{service: "$JS.ACK.>"}, {service: "$JS.FC.>"}
		]
	}
	readers {
		users: [{user: feed, permissions: {
			subscribe: ["larp.>", "_INBOX.>"]
			publish: [
				"$JS.API.INFO", "$JS.API.STREAM.NAMES", "$JS.API.STREAM.LIST", "$JS.API.STREAM.INFO.*",
				"$JS.API.STREAM.MSG.GET.*", "$JS.API.CONSUMER.>", "$JS.ACK.>", "$JS.FC.>"
			]
		}}]
		imports: [
			{stream: {account: feeds, subject: "larp.>"}}, {stream: {account: feeds, subject: "_INBOX.>"}}
			{service: {account: feeds, subject: "$JS.API.>"}}
			{service: {account: feeds, subject: "$JS.ACK.>"}}, {service: {account: feeds, subject: "$JS.FC.>"}}
		]
	}
}`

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
	if s.marks, err = openFileMarks(filepath.Join(e.dir, "heads")); err != nil {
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
	if s.ledgers, err = dial("", inProcess, nats.UserInfo("ledgers", password)); err != nil {
		return err
	}
	if s.commits, err = dial("", inProcess, nats.UserInfo("ledgers", password)); err != nil {
		return err
	}
	if s.feeds, err = dial("", inProcess, nats.UserInfo("feeds", password)); err != nil {
		return err
	}
	s.secrets, err = s.openSecretFiles(ctx, filepath.Join(e.dir, "secrets"))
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
	return filepath.Join(e.dir, "jetstream", account, "streams")
}

// sweepErased removes the ledgers that JetStream was deleting when it was cut off. JetStream deletes a
// stream's settings (meta.inf) first. Without the sweep, the next game with the same id would find the old messages.
func (e *embedded) sweepErased(ctx context.Context, marks marks) error {
	streams := e.streamsOf("ledgers")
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

func lockOf(dir string) *flock.Flock { return flock.New(filepath.Join(dir, "lock")) }

// InUse reports whether a server has a data folder open. To find out, InUse takes the
// folder's lock for a moment, and no server can start on the folder during that moment.
func InUse(dir string) bool {
	lock := lockOf(dir)
	locked, err := lock.TryLock()
	defer lock.Close()
	return err == nil && !locked
}

func (e *embedded) start(options Options, password string) error {
	settings, err := serverSettings(options, password)
	if err != nil {
		return err
	}
	if e.server, err = server.NewServer(settings); err != nil {
		return err
	}
	log := &serverLog{log: options.Log}
	e.server.SetLogger(log, false, false)
	e.server.Start() // returns once the streams are recovered
	for !e.server.ReadyForConnections(50 * time.Millisecond) {
		if log.fatal.Load() != nil || !e.server.Running() {
			break
		}
	}
	if fatal := log.fatal.Load(); fatal != nil {
		return errors.New(*fatal)
	}
	return nil
}

func serverSettings(options Options, password string) (*server.Options, error) {
	settings := new(server.Options)
	if err := settings.ProcessConfigString(embeddedAccounts); err != nil {
		return nil, err
	}
	settings.ServerName, settings.NoSigs, settings.MaxPayload = "larpledger", true, maxPayload
	settings.JetStream, settings.StoreDir = true, options.Dir
	settings.SyncAlways = true // by default NATS acknowledges a message before the message is on disk
	// By default the limit is set once, from what is free at the start, so freeing space later would not help.
	settings.JetStreamMaxStore = 1 << 60
	settings.DontListen = options.FeedListen == ""
	for _, user := range settings.Users {
		user.Password = password
		if user.Username == "feed" && options.FeedPassword != "" {
			user.Password = options.FeedPassword
		}
	}
	if settings.DontListen {
		return settings, nil
	}
	host, port, err := net.SplitHostPort(options.FeedListen)
	if settings.Host = host; err == nil {
		settings.Port, err = strconv.Atoi(port)
	}
	if err != nil {
		return nil, fmt.Errorf("%q is not an address like :4222", options.FeedListen)
	}
	return settings, nil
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

// serverLog passes on what the embedded server says when something is wrong.
type serverLog struct {
	log   *slog.Logger
	fatal atomic.Pointer[string]
}

func (l *serverLog) Noticef(string, ...any) {}
func (l *serverLog) Debugf(string, ...any)  {}
func (l *serverLog) Tracef(string, ...any)  {}

func (l *serverLog) Warnf(format string, args ...any) {
	l.log.Debug("nats", "warning", fmt.Sprintf(format, args...))
}

func (l *serverLog) Errorf(format string, args ...any) {
	l.log.Error("nats", "error", fmt.Sprintf(format, args...))
}

func (l *serverLog) Fatalf(format string, args ...any) {
	l.fatal.CompareAndSwap(nil, new(fmt.Sprintf(format, args...)))
}
