package engine

import (
	"iter"
	"sync"
	"time"

	"larpledger/projections"
)

// A replica is a second fold of a game, which only reports read, so that play need not wait for them.
// It is made from the store when it is first needed, and stands still while it is read.
type replica struct {
	mu     sync.Mutex // held for a whole report: one at a time leaves the other cores to play
	fold   *projections.Game
	slot   uint64 // the last that is folded in
	readAt time.Time
}

// advance folds in a game's commits up to a slot. It needs r.mu.
func (r *replica) advance(g *game, slot uint64) error {
	if r.fold == nil {
		r.fold, r.slot = projections.New(), 0
	}
	if slot == r.slot {
		return nil
	}
	next, stop := iter.Pull2(g.ledger.Commits(g.lifetime, r.slot+1, slot))
	defer stop()
	for command, err := range r.fold.Chain().Commands(&commitReader{next: next}) {
		if err != nil {
			r.fold = nil // it may end inside a slot
			return err
		}
		r.fold.Apply(command)
	}
	r.slot = slot
	return nil
}

// dropIfUnread gives r's memory back once reports have stopped. It never waits for one.
func (r *replica) dropIfUnread(now time.Time) {
	if !r.mu.TryLock() {
		return
	}
	defer r.mu.Unlock()
	if now.Sub(r.readAt) >= unloadAfter {
		r.fold = nil
	}
}
