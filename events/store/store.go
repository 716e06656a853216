// Package store keeps ledgers, their feeds and their secrets on NATS JetStream, which runs
// inside this process or on a cluster. A ledger is a stream of commits. A commit is one
// message that holds whole lines of the ledger, and the store does not parse those lines.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// maxPayload is the size of message that the largest command needs.
const maxPayload = 8 << 20

// noDuplicateWindow is the shortest time for which JetStream can be told to look for duplicate messages.
// We need no such check, and a long window slows each start, because JetStream rereads every message in the window.
const noDuplicateWindow = 100 * time.Millisecond

// Options say where a store is: embedded in Dir, or on the servers at URLs.
type Options struct {
	Dir          string
	FeedListen   string // where the embedded server lets the user "feed" read the feeds
	FeedPassword string

	URLs      string // comma-separated
	Replicas  int
	CredsFile string
	CAFile    string
	CertFile  string // with KeyFile, for mutual TLS
	KeyFile   string

	Log *slog.Logger
}

// A Store is an open connection to JetStream. Any goroutine may use it: its
// fields are set by [Open], and never change.
type Store struct {
	ledgers  jetstream.JetStream
	commits  jetstream.JetStream // a connection of its own when embedded, so that play does not queue behind an export
	feeds    jetstream.JetStream // in an account of its own when embedded
	replicas int
	backend  backend
	secrets  secretKeeper
	marks    marks
	log      *slog.Logger

	checkRoom func() error // see [Store.Guard]
}

// Open starts or connects to JetStream.
func Open(ctx context.Context, options Options) (*Store, error) {
	options.Log = cmp.Or(options.Log, slog.Default())
	s := &Store{replicas: max(options.Replicas, 1), log: options.Log, checkRoom: func() error { return nil }}
	open := s.embed
	if options.URLs != "" {
		open = s.connect
	}
	if err := open(ctx, options); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func dial(urls string, options ...nats.Option) (jetstream.JetStream, error) {
	conn, err := nats.Connect(urls, append(options, nats.Name("larpledger"), nats.MaxReconnects(-1))...)
	if err != nil {
		return nil, err
	}
	return jetstream.New(conn)
}

// Close disconnects, and stops the embedded server.
func (s *Store) Close() {
	for _, js := range []jetstream.JetStream{s.ledgers, s.commits, s.feeds} {
		if js != nil {
			js.Conn().Close()
		}
	}
	s.backend.stop()
}

// Ping returns an error unless JetStream answers.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.ledgers.AccountInfo(ctx)
	return err
}

// Games returns the id of every game that has a ledger or a mark, sorted. A game with only a mark has lost its ledger.
func (s *Store) Games(ctx context.Context) (games []string, err error) {
	err = s.backend.retryThroughElection(ctx, slowTimeout, func(ctx context.Context) (err error) {
		games, err = s.marks.games(ctx)
		names := s.ledgers.StreamNames(ctx)
		for name := range names.Name() {
			if game, ok := strings.CutPrefix(name, ledgerStream("")); ok {
				games = append(games, game)
			}
		}
		return errors.Join(err, names.Err())
	})
	if err != nil {
		return nil, fmt.Errorf("listing the games: %w", err)
	}
	slices.Sort(games)
	return slices.Compact(games), nil
}

// lostRace reports whether a publish was refused because another message had already taken its place in the stream.
func lostRace(err error) bool {
	return hasCode(err, jetstream.JSErrCodeStreamWrongLastSequence) || hasCode(err, jetstream.JSErrCodeStreamWrongLastSequenceConstant)
}
