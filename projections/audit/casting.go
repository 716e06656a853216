package audit

import (
	"maps"
	"reflect"

	"larpledger/events"
)

func (a *auditor) checkRetirement(seq events.Seq, id string, retired bool) {
	if c := a.character(seq, id); c != nil && a.game.Now().Retired(c) == retired {
		a.object(seq, "it cuts a role that was cut already, or puts back one that was not: %q", id)
	}
}

// checkBuild checks that a player changed only their attributes, within a human's budget, in a game that allows it.
func (a *auditor) checkBuild(e *events.Event, d *events.CharacterBuilt) {
	c := a.character(e.Seq, d.Character)
	if c == nil {
		return
	}
	phase, was := a.game.Phase(), a.game.Now().Profile(c)
	house := phase.House()
	withinBudget := func(points *events.Attributes) bool {
		return points != nil && fits(house, &events.Profile{Human: true, Attributes: points})
	}
	switch {
	case !phase.OpenBuilds || phase.Closed() || e.RecordedAt >= phase.StartsAt:
		a.object(e.Seq, "a player can share out points only before the start, and only while open_builds is on")
	case !withinBudget(was.Attributes) || !withinBudget(d.Attributes):
		a.object(e.Seq, "a player can share out only %d points, and only on a sheet that has no more", house.Budget)
	case d.Name != a.game.Unstruck(&was.Name) || d.Notes != a.game.Unstruck(&was.Notes) || !maps.Equal(d.Traits, was.Traits) ||
		d.Badge != was.Badge || d.Human != was.Human || d.Unlisted != was.Unlisted || d.HasPlayer != was.HasPlayer:
		a.object(e.Seq, "a player can change nothing but their attributes")
	}
}

func (a *auditor) checkEdit(e *events.Event, d *events.CharacterEdited) {
	a.checkBudget(e.Seq, &d.Profile)
	if c := a.character(e.Seq, d.Character); c != nil && e.RecordedAt >= a.game.Phase().StartsAt {
		if old := a.game.Now().Profile(c); !reflect.DeepEqual(old.Attributes, d.Attributes) || !maps.Equal(old.Traits, d.Traits) {
			a.object(e.Seq, "once the game has started, only a ruling can change attributes or Traits")
		}
	}
}
