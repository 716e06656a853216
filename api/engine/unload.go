package engine

import (
	"time"

	"larpledger/projections/problem"
)

// unloadAfter is how long a closed game, a replica or a public copy stays in memory once nobody reads it.
const unloadAfter = 5 * time.Minute

// noteUse puts off the game's unloading.
func (g *game) noteUse() { g.usedAt.Store(g.clock.now().UnixMilli()) }

// canUnload reports whether the game is closed, has had no reader for a while, and has no work left.
func (g *game) canUnload() bool {
	if g.clock.now().Sub(time.UnixMilli(g.usedAt.Load())) < unloadAfter || g.watchers.countStreams() > 0 || g.feed.Lag() > 0 || !g.isMarked() {
		return false
	}
	g.mu.RLock()
	defer g.mu.RUnlock()
	return g.fold.Phase().Closed()
}

// freeMemory drops the replicas, the public copies and the closed games that nobody reads.
func (e *Engine) freeMemory() {
	for _, h := range e.allHandles() {
		if g := h.game.Load(); g != nil {
			g.replica.dropIfUnread(e.Clock())
			g.publicCopy.dropIfUnread(e.Clock())
			e.unloadIfIdle(h, g)
		}
	}
}

// unloadIfIdle drops a closed game from memory by giving it a fresh handle, as a restart would. The fresh
// handle is put in place first, so that a caller who arrives while the old handle stops is not turned away.
func (e *Engine) unloadIfIdle(h *handle, g *game) {
	if !g.canUnload() || !e.replacing.TryLock() {
		return
	}
	defer e.replacing.Unlock()
	e.creating.Lock()
	defer e.creating.Unlock()
	if h.aside.isSet() {
		return
	}
	e.renew(h.id)
	h.retire(problem.Unavailable("loading", "The game is being loaded again. Try again in a moment."))
}
