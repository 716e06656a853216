package gate

import (
	"larpledger/projections"
	"larpledger/rules"
)

// ReadsBriefing reports whether the caller may read the briefing that e wrote. A player reads only their present
// briefing, because an earlier one may have been meant for someone else. A player who is ejected reads none, because the
// GMs may be rewriting the role for its next player.
func (g Gate) ReadsBriefing(e *projections.Entry) bool {
	if g.staff || !g.Owns(g.self) {
		return g.staff
	}
	_, present := g.game.Now().Briefing(g.self)
	return e == present && g.game.Now().State(g.self).Status != rules.Ejected
}
