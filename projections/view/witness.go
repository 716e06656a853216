package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Witness is a party to an entry whose player's word on it matters, or has been given.
type Witness struct {
	Name      string
	SpokenFor bool
	Speaker   string // the member of staff who sent the character's part; empty if another player used its PIN
	Cost      bool   // staff's judgement left the character worse off
	Word      Word
	// SawLogin names the entry's authors who have had the character's login in hand. A confirmation does not count for them.
	SawLogin []text.Text
}

// witnesses returns the witnesses of e. Only staff get any.
func (v Viewer) witnesses(e *projections.Entry) (witnesses []Witness) {
	if !v.gate.Staff() || kindOf(e) == KindNotice {
		return nil
	}
	spokenFor, cost := v.r.SpokenFor(e), v.whomItCost(e)
	for _, c := range e.Parties {
		w := Witness{Name: v.nameOf(c.ID), SpokenFor: slices.Contains(spokenFor, c), Cost: slices.Contains(cost, c), Word: v.wordOf(c, e)}
		if !w.SpokenFor && !w.Cost && w.Word != Confirmed {
			continue
		}
		if speaker, byStaff := v.speakerFor(c, e); w.SpokenFor && byStaff {
			w.Speaker = v.author(speaker).Name
		}
		for _, author := range v.r.Authors(e) {
			if w.Word == Confirmed && !v.r.Vouches(e, c, author) {
				w.SawLogin = append(w.SawLogin, v.author(author).Called())
			}
		}
		witnesses = append(witnesses, w)
	}
	return witnesses
}

// speakerFor returns the member of staff who sent c's part in e, and false if none did.
func (v Viewer) speakerFor(c *projections.Character, e *projections.Entry) (events.Author, bool) {
	if !e.IsContest() {
		return e.By, e.By.Moderates()
	}
	contest := v.r.Contest(e)
	return v.r.StaffFor(e, contest.SideOf(c.ID))
}
