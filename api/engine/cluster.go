package engine

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events/store"
	"larpledger/projections/problem"
)

// leftBehindAfter is how long another server is given to finish a deletion that it began.
const leftBehindAfter = 10 * time.Second

// clusterServer is the [deployment] of a server that shares its store with other
// servers. Any of them may make, change or delete a game at any time.
type clusterServer struct{}

// mustPoll is true because a peer's notice may be lost, and no peer tells of a login that it has seen or of a change to a feed.
func (clusterServer) mustPoll() bool { return true }

// checkGames never fails. One game's trouble in a shared store is every server's
// trouble, and a proxy that dropped every server would stop the other games too.
func (clusterServer) checkGames(*Engine) error { return nil }

func (clusterServer) awaitWriters() { time.Sleep(store.DeletionGrace) }

func (clusterServer) mayErase(h *handle) bool { return time.Since(*h.retired.Load()) > leftBehindAfter }

func (clusterServer) discover(ctx context.Context, e *Engine) error { return e.discover(ctx) }

func (clusterServer) lookUp(ctx context.Context, e *Engine, id string) (*handle, error) {
	if !decide.ValidID(id) {
		return nil, nil
	}
	switch _, err := e.Store.Ledger(ctx, id, false); {
	case err == nil || errors.Is(err, store.ErrDamaged):
		return e.handleOfStored(id), nil
	case errors.Is(err, store.ErrNotFound):
		return nil, nil
	default:
		return nil, problem.OfStore(err)
	}
}

// canStayUnloaded asks the store every time, since another server may have reopened the game.
func (clusterServer) canStayUnloaded(e *Engine, h *handle) (bool, error) {
	closed, err := e.closedAtMark(h)
	if errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNotFound) {
		return false, nil // loading the game finds out what is wrong
	}
	// Loading after any other failure would bring every closed game into memory at each election.
	return closed, problem.OfStore(err)
}

// refresh sends the writer a request with no command, which is answered once confirmCurrent has passed.
func (clusterServer) refresh(ctx context.Context, g *game) error {
	err := g.submit(ctx, new(request))
	if err != nil && problem.From(err).Code == outcomeUnknown {
		return problem.Unavailable("behind", "This server cannot tell yet whether it has the whole ledger. Try again.")
	}
	return err
}

func (c clusterServer) refreshAll(ctx context.Context, e *Engine) error {
	if err := e.discover(ctx); err != nil {
		return problem.OfStore(err)
	}
	for _, h := range e.allHandles() {
		err := e.loadUnlessClosed(h)
		if g := h.game.Load(); g != nil && g.checkStoring() == nil { // one game's trouble must not keep the other games' players out
			err = c.refresh(ctx, g)
		}
		if err != nil && !h.aside.isSet() {
			return err
		}
	}
	return nil
}

// refreshAfterMiss refreshes the game if the read could not find something, which another server may just have added.
func (c clusterServer) refreshAfterMiss(g *game, miss error) error {
	if status := problem.From(miss).Status; status != http.StatusNotFound && status != http.StatusUnprocessableEntity {
		return miss
	}
	return c.refresh(g.lifetime, g)
}

func (clusterServer) listen(ctx context.Context, w *writer) {
	g := w.game
	if err := g.peers.Listen(ctx, g.lastSlot); err != nil {
		g.log.Warn("other servers' commits will be seen late", "error", err)
	}
}

func (clusterServer) catchUp(ctx context.Context, w *writer) {
	g := w.game
	if _, err := w.catchUp(ctx); err != nil && ctx.Err() == nil && !g.aside.isSet() {
		g.log.Warn("could not catch up", "error", err)
	}
}

func (clusterServer) refreshSecrets(ctx context.Context, g *game, r *request) error {
	// A local command always stores something, and reads no real name. So contests and other play never wait here.
	if _, local := r.command.(decide.Local); local {
		return nil
	}
	err := g.secrets.RealNames.Refresh(ctx, g.fold)
	if _, inLedger := g.fold.CommandWithID(r.id); err == nil && r.id != "" && !inLedger {
		err = g.secrets.NoOpKeys.Reload(ctx)
	}
	return problem.OfStore(err)
}

// confirmCurrent asks the store, because a batch that stores nothing has no commit to lose a race with. It is
// enough to catch up once after each request arrived. Beside a busy server, waiting to be fully up to date might never end.
func (clusterServer) confirmCurrent(ctx context.Context, w *writer, b *batch) (current bool, err error) {
	w.game.peers.EndTurn()
	if !slices.ContainsFunc(b.requests, func(r *request) bool { return !r.caughtUp }) {
		return true, nil
	}
	advanced, err := w.catchUp(ctx)
	for _, r := range slices.Concat(b.requests, w.waiting) {
		r.caughtUp = err == nil
	}
	return !advanced, err
}
