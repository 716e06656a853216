package audit

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// checkPlace checks a new contest that says that it is in a round of a brawl.
func (a *auditor) checkPlace(d *events.ContestOpened, run []events.Event) {
	if d.Place == 0 {
		return
	}
	first, before := &run[0], 0
	if _, previous := a.game.Event(first.Seq - 1); first.Command == nil && previous != nil {
		before = previous.PlaceInRound()
	}
	switch resolved := slices.ContainsFunc(run, func(e events.Event) bool { return events.Is[*events.ContestResolved](e.Data) }); {
	case first.By.Role == events.Player || !resolved:
		a.object(first.Seq, "only a contest that a GM played at once can be in a round")
	case d.Place <= before || d.Place > projections.MaxRound || before == 0 && d.Place != 1:
		a.object(first.Seq, "contest %d cannot have the place %d in its round", first.Entry, d.Place)
	}
}
