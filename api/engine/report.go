package engine

import "larpledger/projections/view"

// In a game of up to smallGame events, every report is too brief for play to notice.
const smallGame = 10_000

// Report is [Read] for a look that may go through the whole ledger: the game's writer does not wait for it. look sees the game
// at one moment, no earlier than the call. look must not scan printed codes, because scanning reads the game's own fold.
func Report[T any](c Caller, look func(view.Viewer) (T, error)) (T, error) {
	if !c.game.needsReplica() {
		return Read(c, look)
	}
	return readCaughtUp(c, look, readReplica)
}

// needsReplica reports whether a report could hold up play, and so is worth a second fold's memory.
func (g *game) needsReplica() bool {
	g.mu.RLock()
	defer g.mu.RUnlock()
	return g.fold.Chain().Head.Seq > smallGame && !g.fold.Phase().Closed()
}

func readReplica[T any](c Caller, look func(view.Viewer) (T, error)) (seen T, err error) {
	g, r := c.game, &c.game.replica
	r.mu.Lock()
	defer r.mu.Unlock()
	r.readAt = g.clock.now()

	var slot uint64
	outside, err := read(c, func(view.Viewer) (view.Outside, error) {
		slot = g.slot()
		return g.outside(), nil
	})
	if err != nil {
		return seen, err
	}
	if err := r.advance(g, slot); err != nil {
		g.log.Warn("the store cannot be read, so play waits for a report", "error", err)
		return read(c, look)
	}
	outside.LoggedIn = func(character string) bool { return g.loggedInAt(r.fold, character) }
	return look(view.New(r.fold, c.Author, outside))
}
