package engine

import (
	"slices"

	"larpledger/projections/problem"
)

const storeRefused = "store_refused"

// checkStoring returns a problem while NATS will not store the game's commit in flight.
func (g *game) checkStoring() error {
	cause := g.ledger.Refusal()
	if cause == nil || g.aside.isSet() {
		return nil
	}
	return problem.Unavailable(storeRefused,
		"The ledger's store is refusing new events: %v. Tell a GM. Once that is mended, send this again with the same key, and it will count once.", cause)
}

// refusedGames returns the games for which checkStoring fails. It takes no game's lock.
func (e *Engine) refusedGames() []*game {
	return slices.DeleteFunc(e.loadedGames(), func(g *game) bool { return g.checkStoring() == nil })
}

func (e *Engine) checkRefusals(u *Upkeep) {
	for _, g := range e.refusedGames() {
		if cause := g.ledger.Refusal(); cause != nil {
			u.warn(storeRefused, true, "Nothing can be played in %s, because NATS refuses to store its events: %v. Play on paper, and tell whoever runs the server: it goes on by itself once that is mended.", g.id, cause)
		}
	}
}
