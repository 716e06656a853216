package audit

import (
	"slices"

	"larpledger/events"
)

// checkPIN checks the PIN that a new contest names, if it names one, and returns the contest's other events.
func (a *auditor) checkPIN(d *events.ContestOpened, run []events.Event) []events.Event {
	first := &run[0]
	var consent events.Consent
	for i := range run {
		if resolved, ok := run[i].Data.(*events.ContestResolved); ok {
			consent = resolved.Consent
		}
	}
	used := second[*events.PINUsed](run)
	if used == nil {
		// An earlier release named no PIN, but it cannot add to a ledger in which one is named.
		if consent == events.ConsentPIN && a.game.HasBouts() {
			a.object(first.Seq, "contest %d was played with a PIN, and does not say with which", first.Entry)
		}
		return run
	}
	seq, position := run[1].Seq, used.Position
	switch owner := a.game.Character(d.Opponent.Character); {
	case first.By.Role != events.Player || owner == nil || !d.Actor.OwnDamage() || !d.Opponent.OwnDamage() || consent != "" && consent != events.ConsentPIN:
		a.object(seq, "contest %d cannot have been sent with a PIN", first.Entry)
	case !a.game.PINWorks(owner, position, &d.Actor, first.RecordedAt):
		a.object(seq, "PIN %d of %q is not unused, and has no open bout against %q", position, owner.ID, d.Actor.Character)
	}
	return slices.Concat(run[:1], run[2:])
}

func (a *auditor) checkCrossedOff(e *events.Event, d *events.PINCrossedOff) {
	if e.By.Role != events.Player {
		a.object(e.Seq, "only a player can cross off a PIN")
	} else if c := a.character(e.Seq, e.By.ID); c != nil && !slices.Contains(a.game.Now().UnusedPINs(c), d.Position) {
		a.object(e.Seq, "%q has no unused PIN %d", c.ID, d.Position)
	}
}
