package engine

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"larpledger/api/commands/decide"
	"larpledger/events/backup"
	"larpledger/events/secrets"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// BackupAway is the code of a refusal to go on without the backup.
const BackupAway = "backup_away"

func errDeleted(game string) *problem.Problem { return problem.NotFound("There is no game %q.", game) }

// deleted reports whether the game is only waiting to be erased.
func (a *asideReason) deleted() bool {
	p := a.get()
	return p != nil && p.Status == http.StatusNotFound
}

// Delete removes the caller's game from the store, the feed, the secrets and the backup.
// Once its tombstone is stored the game is gone. If a later step fails, the engine keeps trying to erase the rest.
func (e *Engine) Delete(ctx context.Context, c Caller, request decide.DeleteGame) error {
	e.replacing.Lock()
	defer e.replacing.Unlock()
	if _, err := c.checkDeletion(request); err != nil {
		return err
	}
	if err := e.CheckBackupOf(ctx, c.game.id); err != nil {
		return err
	}
	h := e.handle(c.game.id)
	if err := c.storeTombstone(ctx, request); err != nil {
		return err
	}
	h.retire(errDeleted(h.id))
	e.deployment.awaitWriters()
	return e.erase(ctx, h)
}

// CheckBackupOf returns a problem if there is a backup, and a game could not or must not be removed from it now.
func (e *Engine) CheckBackupOf(ctx context.Context, game string) error {
	switch err := e.Backups.CanRemove(ctx, game); {
	case errors.Is(err, backup.ErrAhead):
		return problem.Conflict(Outdated, "The backup has events of this game that this server lacks, and deleting would destroy them. To delete only this server's copy, stop the backup first.")
	case err != nil:
		return problem.Conflict(BackupAway, "The game cannot be deleted while its backup is out of reach, or a restore would bring it back. Plug its stick in first.").Because(err)
	}
	return nil
}

// checkDeletion returns a problem unless the caller may delete the game now, and the last slot that this was decided on.
func (c Caller) checkDeletion(request decide.DeleteGame) (slot uint64, err error) {
	g := c.game
	if err := g.refresh(g.lifetime); err != nil && !g.aside.isSet() {
		return 0, err
	}
	g.mu.RLock()
	defer g.mu.RUnlock()
	return g.slot(), cmp.Or(c.check(), request.Check(g.fold, c.Author))
}

// storeTombstone races the game's writers for the next slot, and decides again after each loss.
func (c Caller) storeTombstone(ctx context.Context, request decide.DeleteGame) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	for {
		slot, err := c.checkDeletion(request)
		if err != nil {
			return err
		}
		err = c.game.ledger.Delete(ctx, slot+1)
		if errors.Is(err, store.ErrTaken) {
			// The slot may hold the tombstone of an earlier try.
			if _, err = c.game.ledger.Commit(ctx, slot+1); err == nil {
				continue
			}
		}
		if errors.Is(err, store.ErrDeleted) {
			return c.game.fail(err)
		} else if err != nil {
			return errUnknownOutcome()
		}
		return nil
	}
}

// finishDeletions erases the games whose deletion was cut off.
func (e *Engine) finishDeletions() {
	for _, h := range e.allHandles() {
		if !h.aside.deleted() || !e.replacing.TryLock() {
			continue
		}
		h.retire(h.aside.get())
		var err error
		if e.deployment.mayErase(h) {
			err = e.erase(e.lifetime, h)
		} else {
			err = e.eraseOwnCopy(e.lifetime, h)
		}
		e.replacing.Unlock()
		// Staff already get a warning about a stick that is away.
		if err != nil && e.lifetime.Err() == nil && problem.From(err).Code != BackupAway {
			e.log.Warn("a deleted game could not be erased yet; trying again", "game", h.id, "error", err)
		}
	}
}

// erase removes what is left of a deleted game, whose handle must be retired. The caller must hold e.replacing.
func (e *Engine) erase(ctx context.Context, h *handle) error {
	e.Backups.Release(ctx, h.id)
	for _, step := range []func() error{
		func() error { return e.Store.Feed(h.id).Erase(ctx) },
		func() error { return secrets.Erase(ctx, e.Store, h.id) },
		func() error { return e.eraseOwnCopy(ctx, h) },
		func() error { return e.Store.EraseLedger(ctx, h.id) },
	} {
		// Another server may have finished first, and the id may be a new game's by now.
		if ledger, err := e.deletedLedger(ctx, h); ledger == nil {
			return problem.OfStore(err)
		}
		if err := step(); err != nil {
			return problem.OfStore(err)
		}
	}
	e.drop(h)
	return nil
}

// eraseOwnCopy removes a deleted game from this server's backup.
func (e *Engine) eraseOwnCopy(ctx context.Context, h *handle) error {
	ledger, err := e.deletedLedger(ctx, h)
	if ledger == nil || e.Backups.Status().Dir == "" {
		return err
	}
	first, err := ledger.Commit(ctx, 1)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	if err := e.Backups.Remove(ctx, h.id, first); err != nil {
		return problem.Conflict(BackupAway, "The game is deleted, but is still in the backup, which is out of reach. It is removed from there as soon as it can be.").Because(err)
	}
	return nil
}

// deletedLedger returns a deleted game's ledger. If the ledger has been erased, it drops the handle and returns nil.
func (e *Engine) deletedLedger(ctx context.Context, h *handle) (*store.Ledger, error) {
	ledger, err := e.Store.Ledger(ctx, h.id, false)
	var deleted bool
	if err == nil {
		deleted, err = ledger.Deleted(ctx)
	}
	switch {
	case deleted:
		return ledger, nil
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return nil, err
	}
	h.retire(h.aside.get())
	e.drop(h)
	return nil, nil
}

// Discard erases a game so damaged that not even its first commit can be read, and so no tombstone can be
// added. None is needed: wherever the erasure is cut off, what is left still counts as damaged.
func (e *Engine) Discard(ctx context.Context, game string) error {
	return e.Replace(ctx, []string{game}, func() error { return e.CheckBackupOf(ctx, game) }, func() error {
		err := errors.Join(e.Store.Feed(game).Erase(ctx), secrets.Erase(ctx, e.Store, game))
		if err == nil {
			err = e.Backups.Remove(ctx, game, nil)
		}
		if err == nil {
			err = e.Store.EraseLedger(ctx, game)
		}
		if err != nil {
			return problem.Conflict("delete_failed", "The game could not all be deleted: %v. Try again.", err)
		}
		return nil
	})
}
