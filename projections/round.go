package projections

import "larpledger/events"

// MaxRound is how many contests one round of a brawl may have.
const MaxRound = 50

// PlaceInRound returns where a GM listed e in a round of a brawl, from 1. It returns 0 for any other entry.
func (e *Entry) PlaceInRound() int {
	if !e.IsContest() {
		return 0
	}
	return e.Data.(*events.ContestOpened).Place
}

// KnockedOut reports whether e left c unconscious, and c was conscious before.
func (r Reading) KnockedOut(c *Character, e *Entry) bool {
	return r.StateAfter(c, e).Health.Unconscious() && !r.StateBefore(c, e).Health.Unconscious()
}
