package engine

import (
	"context"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/projections/problem"
)

// This file keeps a game up with what other servers commit to it. On a store
// that is not shared, there is never anything to catch up with.

// listenToPeers has the writer woken by other servers' commits.
func (w *writer) listenToPeers(ctx context.Context) {
	g := w.game
	if !g.store.Shared() {
		return
	}
	err := g.peers.Listen(ctx, func() uint64 {
		g.mu.RLock()
		defer g.mu.RUnlock()
		return g.slot()
	})
	if err != nil {
		g.log.Warn("other servers' commits will be seen late", "error", err)
	}
}

// catchUp folds in what other servers have committed, and reports whether there was anything.
func (w *writer) catchUp(ctx context.Context) (advanced bool, err error) {
	g := w.game
	from := g.head()
	if advanced, err = g.readNewCommits(ctx); err == nil {
		err = g.secrets.RealNames.Refresh(ctx, g.fold)
	}
	g.watchers.wake(g.fold, from)
	if err != nil {
		return advanced, g.fail(err)
	}
	return advanced, nil
}

// catchUpOrWarn is catchUp for when no caller waits to hear of a failure.
func (w *writer) catchUpOrWarn(ctx context.Context) {
	g := w.game
	if !g.store.Shared() {
		return
	}
	if _, err := w.catchUp(ctx); err != nil && ctx.Err() == nil && !g.aside.isSet() {
		g.log.Warn("could not catch up", "error", err)
	}
}

// refreshSecrets learns what other servers have stored that a command may be decided on.
func (g *game) refreshSecrets(ctx context.Context, r *request) error {
	// A local command always stores something, and reads no real name. So play itself never waits here.
	if _, local := r.command.(decide.Local); local || !g.store.Shared() {
		return nil
	}
	err := g.secrets.RealNames.Refresh(ctx, g.fold)
	if _, inLedger := g.fold.CommandWithID(r.id); err == nil && r.id != "" && !inLedger {
		err = g.secrets.NoOpKeys.Reload(ctx)
	}
	return problem.OfStore(err)
}

// confirmCurrent reports whether a batch that stores nothing was decided on the
// whole ledger. It has no commit to lose a race with, so the store is asked. Once
// since each request arrived is enough: beside a busy server, more would never end.
func (w *writer) confirmCurrent(ctx context.Context, b *batch) (current bool, err error) {
	w.game.peers.EndTurn()
	if !w.game.store.Shared() || !slices.ContainsFunc(b.requests, func(r *request) bool { return !r.caughtUp }) {
		return true, nil
	}
	advanced, err := w.catchUp(ctx)
	for _, r := range slices.Concat(b.requests, w.waiting) {
		r.caughtUp = err == nil
	}
	return !advanced, err
}

// refresh returns once this server has all that any other had committed.
func (g *game) refresh(ctx context.Context) error {
	if !g.store.Shared() {
		return nil
	}
	err := g.submit(ctx, new(request))
	if err != nil && problem.From(err).Code == outcomeUnknown {
		return problem.Unavailable("behind", "This server cannot tell yet whether it has the whole ledger. Try again.")
	}
	return err
}

// refreshAll gives this server the games that others have made or reopened, and
// all that they had committed to them.
func (e *Engine) refreshAll(ctx context.Context) error {
	if !e.Store.Shared() {
		return nil
	}
	if err := e.discover(ctx); err != nil {
		return problem.OfStore(err)
	}
	for _, h := range e.allHandles() {
		err := e.loadUnlessClosed(h)
		if g := h.game.Load(); g != nil && g.checkStoring() == nil { // one game's trouble must not keep the others' players out
			err = g.refresh(ctx)
		}
		if err != nil && !h.aside.isSet() {
			return err
		}
	}
	return nil
}
