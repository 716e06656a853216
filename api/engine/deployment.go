package engine

import (
	"context"

	"larpledger/projections/problem"
)

// A deployment is all that the engine does differently when other servers write to its
// store. [Start] picks [loneServer] or [clusterServer], and nothing else asks which it is.
//
// A ledger's correctness depends on none of these methods: a commit that was decided on
// an old state loses the race for its slot, and is decided again. The methods keep
// reads, refusals and logins from going by an old state.
type deployment interface {
	// Any goroutine may call these.

	// refresh returns once the game has every event that any server had committed before the call.
	refresh(ctx context.Context, g *game) error
	// refreshAll is refresh for every open game, including those that another server has made or reopened.
	refreshAll(ctx context.Context, e *Engine) error
	// refreshAfterMiss takes the error of a read. It returns nil if the game has been
	// refreshed and a second read might succeed, and otherwise the error for the caller.
	refreshAfterMiss(g *game, miss error) error
	// discover gives a handle to every game that another server has made.
	discover(ctx context.Context, e *Engine) error
	// lookUp is discover for one id that has no handle yet. It returns nil if there is no such game.
	lookUp(ctx context.Context, e *Engine, id string) (*handle, error)
	// canStayUnloaded reports whether a game that is not in memory is closed, and so need not be loaded yet.
	canStayUnloaded(e *Engine, h *handle) (bool, error)
	// mustPoll reports whether the store can change without this server being told, so that even an idle game must be checked.
	mustPoll() bool
	// awaitWriters returns once no server can still write to a game whose tombstone has just been stored.
	awaitWriters()
	// mayErase reports whether this server should finish a deletion that it has found unfinished.
	mayErase(h *handle) bool
	// checkGames returns a problem if some game's trouble should make this server report that it is not ready.
	checkGames(e *Engine) error

	// Only a game's writer may call these.

	// listen has the writer woken by other servers' commits, until ctx ends.
	listen(ctx context.Context, w *writer)
	// catchUp folds in what other servers have committed. It only logs a failure, since no caller is waiting.
	catchUp(ctx context.Context, w *writer)
	// refreshSecrets reads the secrets that other servers have stored, as far as deciding a request needs them.
	refreshSecrets(ctx context.Context, g *game, r *request) error
	// confirmCurrent reports whether a batch that stores nothing was decided on the whole ledger. If not, it must be decided again.
	confirmCurrent(ctx context.Context, w *writer, b *batch) (current bool, err error)
}

// loneServer is the deployment of a store's only writer. What it has in memory is always current, so it has nothing to refresh.
type loneServer struct{}

func (loneServer) refresh(context.Context, *game) error                          { return nil }
func (loneServer) refreshAll(context.Context, *Engine) error                     { return nil }
func (loneServer) refreshAfterMiss(_ *game, miss error) error                    { return miss }
func (loneServer) discover(context.Context, *Engine) error                       { return nil }
func (loneServer) lookUp(context.Context, *Engine, string) (*handle, error)      { return nil, nil }
func (loneServer) mustPoll() bool                                                { return false }
func (loneServer) awaitWriters()                                                 {}
func (loneServer) mayErase(*handle) bool                                         { return true }
func (loneServer) listen(context.Context, *writer)                               {}
func (loneServer) catchUp(context.Context, *writer)                              {}
func (loneServer) refreshSecrets(context.Context, *game, *request) error         { return nil }
func (loneServer) confirmCurrent(context.Context, *writer, *batch) (bool, error) { return true, nil }

func (loneServer) canStayUnloaded(e *Engine, h *handle) (bool, error) {
	if h.closed.Load() != nil {
		return true, nil
	}
	closed, _ := e.closedAtMark(h) // after a failure the game is loaded, which finds out what is wrong
	return closed, nil
}

// checkGames fails while any game's events or real names cannot be stored, because the fault is this computer's.
func (loneServer) checkGames(e *Engine) error {
	for _, g := range e.loadedGames() {
		if err := g.checkStoring(); err != nil {
			return err
		}
	}
	if err := e.namesFailure(); err != nil {
		return problem.Unavailable(secretsFailing, "Players' real names cannot be written.").Because(err)
	}
	return nil
}
