package store

import (
	"context"
	"time"

	"larpledger/events/host"
)

// A backend is where JetStream runs: [embedded] in this process, or on a [cluster]
// of outside NATS servers. [Open] picks one. The rest of the package works the same on both.
type backend interface {
	// soleWriter is [Store.SoleWriter].
	soleWriter() bool
	// dataDir is [Store.DataDir].
	dataDir() string
	// room is [Store.Room].
	room() Room
	// missingNodes is [Store.MissingNodes].
	missingNodes() int
	// retryNotFound is [Store.RetryNotFound].
	retryNotFound(ctx context.Context, read func() error) error

	// retryThroughElection makes a request that is safe to repeat. The request does not
	// fail only because a node was lost: it is repeated, with a timeout for each
	// try, for as long as electing a leader may take.
	retryThroughElection(ctx context.Context, timeout time.Duration, request func(context.Context) error) error
	// renewLease returns nil only if the ledger's stream cannot have been replaced by that of a new game with the same id.
	renewLease(ctx context.Context, l *Ledger) error
	// announceCommit tells any other servers that a slot is filled. The notice may be lost.
	announceCommit(l *Ledger, slot uint64)
	// removeLeftovers removes whatever JetStream has left of a deleted stream on this server's disk.
	removeLeftovers(ctx context.Context, account, stream string) error
	// stop ends the backend's goroutines, and releases what it holds.
	stop()
}

// SoleWriter reports whether nothing but this Store writes to its ledgers and secrets. If so,
// what this process has read or written stays current, and need never be read again.
func (s *Store) SoleWriter() bool { return s.backend.soleWriter() }

// DataDir returns the folder on this computer that holds the store, or "" if the store is kept elsewhere.
func (s *Store) DataDir() string { return s.backend.dataDir() }

// HasDataDir reports whether the games are kept on this computer. Only then has the
// server a folder for files of its own, and drives from which the admin can back up and restore.
func (s *Store) HasDataDir() bool { return s.DataDir() != "" }

// Room is how much a store can hold: its disk, or its NATS account's share of a cluster's disks.
type Room struct {
	host.Space      // zero if it is not known
	Unlimited  bool // the account has no limit, so there is nothing to measure against
}

// Room returns the latest measurement of the store's room. It never waits for the network.
func (s *Store) Room() Room { return s.backend.room() }

// MissingNodes returns how many fewer NATS nodes are answering than a ledger has replicas.
func (s *Store) MissingNodes() int { return s.backend.missingNodes() }

// RetryNotFound reads something that is known to have been stored, and returns
// [ErrNotFound] only if that thing is really lost. read may be called many times.
func (s *Store) RetryNotFound(ctx context.Context, read func() error) error {
	return s.backend.retryNotFound(ctx, read)
}
