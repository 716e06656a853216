package engine

import (
	"iter"
	"sync"
	"time"

	"larpledger/projections"
)

// A replica is a second fold of a game, which only reports read, so that play need not wait for them.
// Without it, the longest report on a game of 50,000 contests would stop play for seconds.
// It is made from the store when it is first needed, and does not change during a report.
type replica struct {
	mu     sync.Mutex // guards the fields below; held for a whole report, so that reports use one core and leave the rest to play
	fold   *projections.Game
	slot   uint64 // the last slot that is folded in
	readAt time.Time
}

// advance folds in a game's commits up to a slot. The caller must hold r.mu.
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
			r.fold = nil // the fold may have only part of a commit
			return err
		}
		r.fold.Apply(command)
	}
	r.slot = slot
	return nil
}

// dropIfUnread frees the replica's memory once reports have stopped. It never waits for a report that is running.
func (r *replica) dropIfUnread(now time.Time) {
	if !r.mu.TryLock() {
		return
	}
	defer r.mu.Unlock()
	if now.Sub(r.readAt) >= unloadAfter {
		r.fold = nil
	}
}
