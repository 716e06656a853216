package projections

import (
	"errors"

	"larpledger/events"
)

// ErrRetired says that a side of a contest is a role that had been cut by then.
var ErrRetired = errors.New("one of the two roles has been cut from the game")

func (g *Game) setRetired(e *Entry, at events.Time) {
	for _, c := range e.Parties {
		c.retirements.add(g, e.ID, at)
	}
}

// Retired reports whether c's role is cut. A role that has been put back counts as never cut.
func (r Reading) Retired(c *Character) bool {
	cutAt := c.retirements.knownTo(r).value
	return cutAt != 0 && cutAt <= r.at
}

// checkNotRetired refuses a contest with a role that was cut by the contest's time. So
// a slip from before the cut can still be typed in afterwards.
func (g *Game) checkNotRetired(p *Play) error {
	for _, side := range [...]*events.Side{p.Actor, p.Opponent} {
		if c := g.byID[side.Character]; c != nil && g.Now().At(p.At).Retired(c) {
			return ErrRetired
		}
	}
	return nil
}
