package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// An Appeal holds the extra fields of a dispute about an entry in which staff sent a step.
type Appeal struct {
	AppealOf      *Author `json:"appeal_of,omitzero" doc:"Of an appeal: whose act it is."`
	Heard         *bool   `json:"heard,omitzero" doc:"Of an appeal: someone who is no author of the act has ruled on it or given it a finding, or its player has accepted the answer."`
	Accepted      bool    `json:"accepted,omitzero" doc:"Of an appeal: its player has confirmed the ruling that answers it."`
	RuledByAuthor bool    `json:"ruled_by_author,omitzero" doc:"For staff: an author of the act has ruled on the appeal."`
	Own           bool    `json:"-"` // the caller is an author of the act
}

// IsAppeal reports whether the dispute is an appeal.
func (a Appeal) IsAppeal() bool { return a.Heard != nil }

// Unheard reports whether the dispute is an appeal that nobody has heard yet.
func (a Appeal) Unheard() bool { return a.Heard != nil && !*a.Heard }

// appealed returns the act that e appeals against, or nil if e is not an appeal.
func (v Viewer) appealed(e *projections.Entry) *projections.Entry {
	if e == nil || !e.IsDispute() {
		return nil
	}
	if act := v.game.Entry(e.Data.(*events.DisputeRaised).Target); act != nil && len(v.r.Authors(act)) > 0 {
		return act
	}
	return nil
}

// hadAHandIn reports whether someone is an author of e, or of the act that e appeals against.
func (v Viewer) hadAHandIn(e *projections.Entry, staff events.Author, reviewer string) bool {
	act := v.appealed(e)
	return v.r.Authored(e, staff, reviewer) || act != nil && v.r.Authored(act, staff, reviewer)
}

// isOwn reports whether the caller had a hand in e.
func (v Viewer) isOwn(e *projections.Entry) bool {
	return v.gate.Staff() && v.hadAHandIn(e, v.caller, v.Reviewer)
}

// appeal returns a dispute's appeal fields, which are zero if the dispute is not an appeal.
func (v Viewer) appeal(dispute *projections.Entry) (out Appeal) {
	act := v.appealed(dispute)
	if act == nil || v.hidesStaffsStep(act) {
		return out
	}
	out.Own, out.Accepted = v.isOwn(act), v.accepted(dispute, act)
	heard := out.Accepted || slices.ContainsFunc(v.r.Findings(dispute), func(finding *projections.Entry) bool {
		return finding.Finding().Judges() && !v.r.Authored(act, finding.By, finding.Finding().Reviewer)
	})
	for _, ruling := range v.r.Rulings(dispute) {
		own := v.r.Authored(act, ruling.By, "")
		heard = heard || !own && v.r.Revocation(ruling) == nil
		out.RuledByAuthor = out.RuledByAuthor || own && v.gate.Staff()
	}
	if out.Heard = &heard; v.gate.Sees(act) && v.gate.SeesAuthor(act) {
		out.AppealOf = v.author(v.conduct(act).By)
	}
	return out
}

// AppealsToHear returns the unheard appeals against some entries, but for those in which the caller had a hand.
func (l Ledger) AppealsToHear(entries []events.Seq) (appeals []events.Seq) {
	for _, e := range l.game.Disputes() {
		if act := l.appealed(e); act != nil && slices.Contains(entries, act.ID) && l.visible(e) && l.appeal(e).Unheard() && !l.isOwn(e) {
			appeals = append(appeals, e.ID)
		}
	}
	return appeals
}

// hidesStaffsStep reports whether the caller must not learn that staff sent a step of e. That would tell that a GM plays a hidden party.
func (v Viewer) hidesStaffsStep(e *projections.Entry) bool {
	return !v.gate.SeesAuthor(e) && !v.conduct(e).Discretionary && !slices.ContainsFunc(v.r.SpokenFor(e), v.gate.Owns)
}

// accepted reports whether an appeal's player has confirmed the ruling that answers it, in a way that vouches for every author of the act.
func (v Viewer) accepted(appeal, act *projections.Entry) bool {
	answer, raiser := v.r.Answer(appeal), v.game.Character(appeal.Data.(*events.DisputeRaised).Character)
	return answer != nil && raiser != nil &&
		!slices.ContainsFunc(append(v.r.Authors(act), answer.By), func(by events.Author) bool { return !v.r.Vouches(answer, raiser, by) })
}
