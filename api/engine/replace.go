package engine

import (
	"context"
	"errors"
	"slices"

	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// Damaged is the problem code of a game that is set aside until a restore replaces it.
const Damaged = "game_damaged"

// Replace stops some games while the other games play on. It calls prepare, then calls fill to store the
// games again, and then loads them. Each game must be damaged or outdated, or not be on this server. If prepare fails, the
// games are left as they were. If fill fails, they stay set aside as damaged.
func (e *Engine) Replace(ctx context.Context, games []string, prepare, fill func() error) error {
	e.replacing.Lock()
	defer e.replacing.Unlock()
	handles, err := e.reserveIDs(games)
	if err != nil {
		return err
	}
	if err := prepare(); err != nil {
		return errors.Join(err, e.release(ctx, handles))
	}
	e.Backups.Release(ctx, games...)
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
			err = errors.Join(err, e.loadUnlessClosed(e.handleOfStored(h.id)))
		}
	}
	return err
}

// reserveIDs sets games aside for a restore, so that nothing loads them or makes a new game with one of their ids.
func (e *Engine) reserveIDs(games []string) ([]*handle, error) {
	e.creating.Lock()
	defer e.creating.Unlock()
	for _, id := range games {
		if h := e.handle(id); h != nil {
			if err := e.loadUnlessClosed(h); err != nil {
				return nil, err
			}
			if l := h.listing(); l.State != "" && !l.Mendable() {
				return nil, problem.Conflict("id_taken", "This laptop has a game with the id %s already, so nothing was restored.", id)
			}
		}
	}
	return e.setAsideForRestore(games), nil
}

func (e *Engine) setAsideForRestore(games []string) (handles []*handle) {
	for _, id := range games {
		h := e.handleOfNew(id)
		h.retire(problem.Unavailable(Damaged, "This game is set aside until its restore is finished. If that has stopped, the admin can mend it from the list of games."))
		handles = append(handles, h)
	}
	return handles
}

// Damaged reports whether the game is set aside because its ledger or its secrets are damaged.
func (l Listing) Damaged() bool { return l.Problem != nil && l.Problem.Code == Damaged }

// Outdated reports whether the game is set aside because the backup has play that this server lacks.
func (l Listing) Outdated() bool { return l.Problem != nil && l.Problem.Code == Outdated }

// DeletedElsewhere reports whether the game is set aside because the backup records its deletion.
func (l Listing) DeletedElsewhere() bool {
	return l.Problem != nil && l.Problem.Code == DeletedElsewhere
}

// OnHold reports whether the game is whole, and waits for the admin because of what another laptop did.
func (l Listing) OnHold() bool { return l.Outdated() || l.DeletedElsewhere() }

// Mendable reports whether a restore may replace the game.
func (l Listing) Mendable() bool { return l.Damaged() || l.Outdated() }

// CheckRoomFor returns a problem unless the disk can take so many bytes of ledger.
func (e *Engine) CheckRoomFor(bytes int) error { return e.disk.checkRoomFor(bytes) }

// ClearForRestore erases a game's ledger and secrets. No engine may be running the game. The feed is left, since it is rebuilt from the ledger.
func ClearForRestore(ctx context.Context, s *store.Store, game string) error {
	if err := secrets.Erase(ctx, s, game); err != nil {
		return err
	}
	return s.EraseLedger(ctx, game)
}
