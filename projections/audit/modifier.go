package audit

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// checkModifiers checks the modifiers that a new contest was given, if it was given any, and
// adds them to play. It returns the contest's other events.
func (a *auditor) checkModifiers(play *projections.Play, run []events.Event) []events.Event {
	if play.Modified = second[*events.ContestModified](run); play.Modified == nil {
		return run
	}
	e, most := &run[1], a.game.Phase().Rules().MaxModifier
	actor, opponent := play.Modified.Actor.Amount, play.Modified.Opponent.Amount
	switch {
	case !a.game.Permits(e):
		a.object(e.Seq, "only a GM can give a modifier")
	case min(actor, opponent) < -most || max(actor, opponent) > most:
		a.object(e.Seq, "a modifier is from %d to %d", -most, most)
	case opponent != 0 && play.Opponent.Character == "":
		a.object(e.Seq, "contest %d has no opponent to give a modifier to", e.Entry)
	}
	return slices.Concat(run[:1], run[2:])
}
