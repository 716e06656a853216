package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// NeedsRemedy reports whether the act was found improper, and has been neither undone nor marked as dealt with.
func (r Ruling) NeedsRemedy() bool { return r.Outcome == events.Improper && r.Stands && !r.DealtWith }

// dealtWith reports whether an act was marked as dealt with after the last finding of improper that counts. all has every finding about the act.
func (v Viewer) dealtWith(all []*projections.Entry) (marked bool) {
	for _, finding := range slices.SortedFunc(slices.Values(all), projections.ByWhenMade) {
		switch outcome := finding.Finding().Outcome; {
		case outcome == events.DealtWith:
			marked = true
		case outcome == events.Improper && v.counts(finding, all):
			marked = false
		}
	}
	return marked
}

// movedBack reports whether the card that e moved has since gone back to the character who had it.
func (v Viewer) movedBack(e *projections.Entry, move *events.PowerGiven) bool {
	giver := v.game.Character(move.Character)
	return giver != nil && slices.ContainsFunc(giver.Entries(), func(later *projections.Entry) bool {
		back, ok := later.Data.(*events.PowerGiven)
		return ok && later.ID > e.ID && v.visible(later) && back.Power == move.Power && back.To == move.Character
	})
}

// A WayBack is the move that undoes a card's move.
type WayBack struct {
	Power   events.Seq
	From    string // the id of the card's holder
	ToBadge int
}

// wayBack returns nil to a player, or if the card is no longer with the character that it was moved to.
func (v Viewer) wayBack(move *events.PowerGiven) *WayBack {
	card, giver := v.game.Power(move.Power), v.game.Character(move.Character)
	if !v.gate.Staff() || card == nil || giver == nil || v.r.Holder(card) != v.game.Character(move.To) {
		return nil
	}
	return &WayBack{move.Power, move.To, v.r.Profile(giver).Badge}
}
