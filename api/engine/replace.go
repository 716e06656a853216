package engine

import (
	"context"
	"errors"
	"slices"

	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// Damaged is the code of the problem of a game that a restore may replace.
const Damaged = "game_damaged"

// Replace stops some games while the rest play on, lets fill store them anew, and loads them. Each must be
// damaged, or not be here. If prepare fails they are as they were; if fill does, they stay set aside as damaged.
func (e *Engine) Replace(ctx context.Context, games []string, prepare, fill func() error) error {
	e.replacing.Lock()
	defer e.replacing.Unlock()
	handles, err := e.holdBack(games)
	if err != nil {
		return err
	}
	if err := prepare(); err != nil {
		return errors.Join(err, e.release(ctx, handles))
	}
	if err := fill(); err != nil {
		return err
	}
	return e.release(ctx, handles)
}

// release loads whatever the store now has in place of some retired games.
func (e *Engine) release(ctx context.Context, handles []*handle) error {
	e.creating.Lock()
	defer e.creating.Unlock()
	stored, err := e.Store.Games(ctx)
	if err != nil {
		return problem.OfStore(err)
	}
	for _, h := range handles {
		if e.drop(h); slices.Contains(stored, h.id) {
			err = errors.Join(err, e.loadUnlessClosed(e.found(h.id)))
		}
	}
	return err
}

// holdBack takes the games' ids, so that nothing loads them or makes another with one.
func (e *Engine) holdBack(games []string) ([]*handle, error) {
	e.creating.Lock()
	defer e.creating.Unlock()
	for _, id := range games {
		if h := e.handle(id); h != nil {
			if err := e.loadUnlessClosed(h); err != nil {
				return nil, err
			}
			if l := h.listing(); l.State != "" && !l.Damaged() {
				return nil, problem.Conflict("id_taken", "This laptop has a game with the id %s already, so nothing was restored.", id)
			}
		}
	}
	return e.setAsideForRestore(games), nil
}

func (e *Engine) setAsideForRestore(games []string) (handles []*handle) {
	for _, id := range games {
		h := e.ensureHandle(id)
		h.retire(problem.Unavailable(Damaged, "This game is set aside until its restore is finished. If that has stopped, the admin can mend it from the list of games."))
		handles = append(handles, h)
	}
	return handles
}

// Damaged reports whether the game is set aside for something that a restore mends.
func (l Listing) Damaged() bool { return l.Problem != nil && l.Problem.Code == Damaged }

// CheckRoomFor returns a problem unless the disk can take so many bytes of ledger.
func (e *Engine) CheckRoomFor(bytes int) error { return e.disk.checkRoomFor(bytes) }

// ClearForRestore removes a game that no engine is running, all but its feed, which follows by itself.
func ClearForRestore(ctx context.Context, s *store.Store, game string) error {
	if err := secrets.Erase(ctx, s, game); err != nil {
		return err
	}
	return s.EraseLedger(ctx, game)
}
