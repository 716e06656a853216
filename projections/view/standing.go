package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// Stands reports whether an act still has its effect, because nothing has undone or replaced it.
func (l Ledger) Stands(e *projections.Entry) bool { return l.stands(e) }

func (v Viewer) stands(e *projections.Entry) bool {
	if card := v.game.Power(e.ID); card != nil {
		return v.r.Holder(card) != nil
	}
	if move, ok := e.Data.(*events.PowerGiven); ok {
		return !v.movedBack(e, move)
	}
	return v.revokedBy(e) == 0 && v.supersededBy(e) == 0
}

// revokedBy returns the ruling that revoked e, or 0. Only a ruling can be revoked.
func (v Viewer) revokedBy(e *projections.Entry) events.Seq {
	if revocation := v.r.Revocation(e); e.Ruling() != nil && revocation != nil {
		return revocation.ID
	}
	return 0
}

// supersededBy returns the ruling that is in force in e's place, or 0. A ruling that was revoked is not also superseded.
func (v Viewer) supersededBy(e *projections.Entry) events.Seq {
	d := e.Ruling()
	if d == nil {
		if ruling := v.r.InForce(e, ""); ruling != nil && e.Kind().Result != projections.NoResult && ruling.Ruling().Kind != events.Uphold {
			return ruling.ID
		}
		return 0
	}
	target := v.game.Entry(d.Target)
	if target == nil || d.Kind == events.Revoke || d.Kind == events.Strike || v.revokedBy(e) != 0 {
		return 0
	}
	if ruling := v.r.InForce(target, d.Character); ruling != nil && ruling != e {
		return ruling.ID
	}
	return 0
}

// movedBack reports whether the card that e moved has since gone back to the character who had it.
func (v Viewer) movedBack(e *projections.Entry, move *events.PowerGiven) bool {
	giver := v.game.Character(move.Character)
	return giver != nil && slices.ContainsFunc(giver.Entries(), func(later *projections.Entry) bool {
		back, ok := later.Data.(*events.PowerGiven)
		return ok && later.ID > e.ID && v.visible(later) && back.Power == move.Power && back.To == move.Character
	})
}
