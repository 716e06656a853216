package decide

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// ByServer is the author of the events that the server records by itself, such as scheduled ticks.
var ByServer = events.Author{Role: events.Server, ID: "server"}

var serverOnly = Roles{events.Server}

// NextDue returns when the next scheduled tick or dose falls due, or zero if none will.
func NextDue(game *projections.Game) events.Time {
	tick, dose := game.Phase().NextTick(), game.NextDose()
	return min(cmp.Or(tick, dose), cmp.Or(dose, tick))
}

// Due returns the server's command that must come before any other, or nil. Ticks and doses
// are recorded in the order in which they fall due, and a dose goes before a tick of the same moment.
func Due(game *projections.Game, now events.Time) Command {
	switch due := NextDue(game); {
	case due == 0 || due > now || game.Phase().Held(now):
		return nil
	case due == game.NextDose():
		return DueDoses{}
	}
	return DueTick{}
}

// DueDoses records the doses that have fallen due, up to the next scheduled tick.
type DueDoses struct{}

// dosesAtOnce keeps one command far below the size limit of a stored message.
const dosesAtOnce = 1000

// Terms implements [Command]. A ruling in a closed game can bring back a condition whose doses were never recorded.
func (DueDoses) Terms() Terms { return Terms{Kind: "due_doses", Roles: serverOnly, AfterClose: true} }

func (DueDoses) decide(t *turn) error {
	due := t.Game.DosesDue(min(t.Now, cmp.Or(t.phase.NextTick(), t.Now)))
	t.recordDoses(due[:min(len(due), dosesAtOnce)])
	return nil
}

// recordDoses records doses as the server's entries, whoever sent the command.
func (t *turn) recordDoses(doses []projections.Dose) {
	sender := t.By
	t.By = ByServer
	for _, dose := range doses {
		t.begin(dose.Due, &dose.DoseTaken)
	}
	t.By = sender
}

// DueTick records the next scheduled tick, if it has fallen due.
type DueTick struct{}

// tickIsDue reports whether a [DueTick] must come before any other command.
func tickIsDue(phase *projections.Phase, now events.Time) bool {
	due := phase.NextTick()
	return due != 0 && due <= now && !phase.Held(now)
}

// Terms implements [Command].
func (DueTick) Terms() Terms { return Terms{Kind: "due_tick", Roles: serverOnly} }

func (DueTick) decide(t *turn) error {
	if due := t.phase.NextTick(); tickIsDue(t.phase, t.Now) {
		t.begin(due, &events.HealingTicked{Scheduled: true, Healed: t.Game.Tick(due)})
	}
	return nil
}

// Lapse ends the challenges that have waited too long.
type Lapse struct{}

// maxLapses keeps one command far below the size limit of a stored message.
const maxLapses = 1000

// LapseIsDue reports whether a [Lapse] has anything to record.
func LapseIsDue(game *projections.Game, now events.Time) bool {
	return !game.Phase().Held(now) && len(pendingUntil(game, now)) > 0
}

// Terms implements [Command].
func (Lapse) Terms() Terms { return Terms{Kind: "lapse", Roles: serverOnly} }

func (Lapse) decide(t *turn) error {
	overdue := pendingUntil(t.Game, t.Now)
	for _, id := range overdue[:min(len(overdue), maxLapses)] {
		t.extend(id, t.Game.Now().Contest(t.Game.Entry(id)).LapsesAt, &events.ContestLapsed{})
	}
	return nil
}

// pendingUntil returns the pending contests that lapse by a time, in order.
func pendingUntil(game *projections.Game, at events.Time) []events.Seq {
	return pendingIDs(game, func(e *projections.Entry) bool { return new(game.Now().Contest(e)).LapsedBy(at) })
}

// pendingIDs returns the pending contests that pass a test, in order.
func pendingIDs(game *projections.Game, keep func(*projections.Entry) bool) []events.Seq {
	var ids []events.Seq
	for e := range game.Pending() {
		if keep(e) {
			ids = append(ids, e.ID)
		}
	}
	slices.Sort(ids)
	return ids
}
