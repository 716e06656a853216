package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// NeedsRemedy reports whether the act was found improper, and has been neither undone nor marked as dealt with.
func (r Ruling) NeedsRemedy() bool { return r.Outcome == events.Improper && r.Stands && !r.DealtWith }

// unremedied returns the latest finding that counts and found an act improper, if the act needs a remedy. Otherwise it returns nil.
func (v Viewer) unremedied(act judgedAct) *projections.Entry {
	line := Ruling{Reviews: Reviews{Outcome: act.outcome}, Stands: v.stands(act.entry), DealtWith: v.dealtWith(act.findings)}
	if !line.NeedsRemedy() || len(v.r.Authors(act.entry)) == 0 {
		return nil
	}
	for _, finding := range slices.Backward(act.findings) {
		if finding.Finding().Outcome == events.Improper && v.counts(finding, act.findings) {
			return finding
		}
	}
	return nil
}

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
