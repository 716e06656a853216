package engine

import (
	"context"

	"larpledger/projections/problem"
)

// These are the problem codes of a game that is on hold, as when the stick comes
// back from a spare laptop. The game is set aside, so that nobody adds to the older ledger.
const (
	// Outdated says that the backup has play that this server lacks.
	Outdated = "backup_ahead"
	// DeletedElsewhere says that the backup records the game's deletion.
	DeletedElsewhere = "deleted_elsewhere"
)

// holdOn returns why a game is on hold, or nil.
func (e *Engine) holdOn(game string) *problem.Problem {
	switch hold, held := e.Backups.HoldOn(game); {
	case !held:
		return nil
	case hold.Deletion != "":
		return problem.Unavailable(DeletedElsewhere, "Play is on hold, because the backup says that this game was deleted. "+
			"The admin can delete it here too, or keep it, from the list of games on this laptop itself.")
	case hold.NeedsNewer:
		return problem.Unavailable(Outdated, "Play is on hold, because this game was continued on another laptop. Taking that play back needs a newer larpledger.")
	}
	return problem.Unavailable(Outdated, "Play is on hold, because this game was continued on another laptop. "+
		"The backup has that play. The admin can take it back from the list of games, on this laptop itself.")
}

// applyHolds sets aside each game that the backup has put on hold.
func (e *Engine) applyHolds() {
	if !e.replacing.TryLock() {
		return
	}
	defer e.replacing.Unlock()
	for _, h := range e.allHandles() {
		if p := e.holdOn(h.id); p != nil && !h.aside.isSet() {
			e.log.Error("a game is on hold, because of what another laptop left in the backup", "game", h.id, "code", p.Code)
			h.retire(p)
		}
	}
}

// KeepOwnPlay goes on with this server's ledger of a game that is on hold. For any other game it does nothing.
// It works without the stick, which may be lost. If that stick turns up, the game is put on hold again.
func (e *Engine) KeepOwnPlay(ctx context.Context, game string) {
	e.replacing.Lock()
	defer e.replacing.Unlock()
	h := e.handle(game)
	if h == nil || !h.listing().OnHold() {
		return
	}
	if err := e.Backups.Overrule(ctx, game); err != nil {
		e.log.Warn("a game's hold is ended without its backup", "game", game, "error", err)
	}
	h.retire(h.aside.get())
	e.Backups.Release(ctx, game)
	e.creating.Lock()
	defer e.creating.Unlock()
	e.renew(game)
}

// DeleteHereToo deletes a game that is on hold because it was deleted on another laptop.
func (e *Engine) DeleteHereToo(ctx context.Context, game string) error {
	e.replacing.Lock()
	defer e.replacing.Unlock()
	h := e.handle(game)
	if h == nil || h.aside.deleted() {
		return nil // an earlier request has done it
	}
	if !h.listing().DeletedElsewhere() {
		return problem.Conflict("plan_changed", "This game is no longer on hold, so it was not deleted. Reload the page.")
	}
	if err := e.CheckBackupOf(ctx, game); err != nil {
		return err
	}
	ledger, err := e.Store.Ledger(ctx, game, false)
	if err != nil {
		return problem.OfStore(err)
	}
	length, err := ledger.Length(ctx)
	if err == nil {
		err = ledger.Delete(ctx, length+1)
	}
	if err != nil {
		return problem.OfStore(err)
	}
	h.retire(errDeleted(game))
	e.deployment.awaitWriters()
	return e.erase(ctx, h)
}
