package projections

import (
	"larpledger/events"
	"larpledger/rules"
)

// circumstances are what conditions and a GM's modifier do to one side of a contest.
type circumstances struct {
	modifiers events.Modifiers
	helpless  bool
}

// circumstances returns one side's circumstances at a position. Each rule set's judge asks here,
// so a draw, its odds, a correction and an audit all count the same things.
func (r Reading) circumstances(p *Play, side rules.Side, at position) (c circumstances) {
	if given := p.Modified.Of(side); given.Amount != 0 {
		c.modifiers = append(c.modifiers, events.Modifier{Amount: given.Amount})
	}
	if holder := r.game.byID[p.side(side).Character]; holder != nil {
		for _, condition := range r.conditionsAt(holder, at) {
			if c.helpless = c.helpless || condition.Helpless; condition.Modifier != 0 {
				c.modifiers = append(c.modifiers, events.Modifier{Amount: condition.Modifier, Condition: condition.Entry.ID})
			}
		}
	}
	return c
}
