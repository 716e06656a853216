package secrets

import (
	"context"
	"sync/atomic"

	"larpledger/events/store"
)

// RealNames are the names of a game's players, by character. They are kept out
// of the ledger so that they can be erased.
//
// A change has four steps. [RealNames.Stage] stores it as pending. The writer commits its command.
// [RealNames.Show] makes the new names visible, and [RealNames.Settle] erases the
// old names from the store. After a crash, the ledger says which staged changes happened.
//
// Any goroutine may call All, Snapshot and Failure; the other methods are for the game's writer.
type RealNames struct {
	stored Value[nameRecord]

	current atomic.Pointer[NameSnapshot]
	failure atomic.Pointer[error] // the last write's error

	unsettled bool // the stored record may have a change to settle; only the writer uses this
}

func newRealNames(s *store.Store, game string) *RealNames {
	n := &RealNames{stored: Value[nameRecord]{Store: s, Key: RealNamesKey(game)}}
	n.current.Store(new(NameSnapshot))
	n.failure.Store(new(error))
	return n
}

// NamesAreSettled reports whether a game has no staged change to its real names. The game need not be loaded.
func NamesAreSettled(ctx context.Context, s *store.Store, game string) (bool, error) {
	record, err := newRealNames(s, game).stored.Load(ctx)
	return err == nil && len(record.Staged) == 0, err
}

// All returns the names as they are now. The map must not be changed.
func (n *RealNames) All() map[string]string { return n.Snapshot().names }

// Snapshot returns the names as they are now, for a backup.
func (n *RealNames) Snapshot() *NameSnapshot { return n.current.Load() }

// Failure returns why the names cannot be written, until a write succeeds.
func (n *RealNames) Failure() error { return *n.failure.Load() }

// Stage stores a change as pending, before its command is committed.
func (n *RealNames) Stage(ctx context.Context, fold Fold, change NameChange) error {
	n.unsettled = true
	return n.revise(ctx, func(r *nameRecord) {
		r.settle(fold)
		r.stage(change)
	})
}

// Show makes a staged change visible, once the fold has its command. It never waits for the store.
func (n *RealNames) Show(fold Fold, change NameChange) {
	n.current.Store(n.Snapshot().with(fold, change.Names))
}

// Settle applies the staged changes to the stored record, if there may be any. Until
// Settle succeeds, names that have been replaced may still be on disk.
func (n *RealNames) Settle(ctx context.Context, fold Fold) error {
	if !n.unsettled {
		return nil
	}
	err := n.revise(ctx, func(r *nameRecord) { r.settle(fold) })
	n.unsettled = err != nil
	return err
}

// Refresh reads the names again if the fold has a change that another server made.
func (n *RealNames) Refresh(ctx context.Context, fold Fold) error {
	if fold.PlayersChanged() <= n.Snapshot().latest.Receipt.Seq {
		return nil
	}
	record, err := n.stored.Load(ctx)
	if err != nil {
		return err
	}
	n.unsettled = record.settle(fold) || n.unsettled // that server may have died before settling
	n.current.Store(n.Snapshot().with(fold, differences(n.All(), record.Names)))
	return nil
}

// open reads the names, and settles any change that a crash cut off. If the names cannot be
// written, the game opens all the same, and [RealNames.Failure] says why.
func (n *RealNames) open(ctx context.Context, fold Fold) error {
	record, err := n.stored.Load(ctx)
	if err != nil {
		return err
	}
	if len(record.Staged) > 0 {
		n.unsettled = n.revise(ctx, func(r *nameRecord) {
			if r.settle(fold); n.stored.Store.SoleWriter() {
				r.Staged = nil // no other server can still commit their commands
			}
		}) != nil
	}
	record.settle(fold)
	latest, _ := fold.Command(fold.PlayersChanged())
	n.current.Store(&NameSnapshot{names: record.Names, latest: latest})
	return nil
}

func (n *RealNames) revise(ctx context.Context, change func(*nameRecord)) error {
	err := n.stored.Revise(ctx, func(record nameRecord) (nameRecord, error) {
		change(&record)
		return record, nil
	})
	n.failure.Store(&err)
	return err
}
