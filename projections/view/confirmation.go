package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// A Confirmation is the answer to a player who has confirmed some entries.
type Confirmation struct {
	Entries []events.Seq `json:"entries" nullable:"false" doc:"The entries that were named, which now all stand confirmed."`
	Stamp
}

// unconfirmed returns the characters that were spoken for in e and have not confirmed it. A player learns only of their own.
func (v Viewer) unconfirmed(e *projections.Entry) (ids []string) {
	for _, c := range v.r.SpokenFor(e) {
		if v.gate.Owns(c) && !v.r.Confirmed(e, c) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// vouchedFor reports whether what staff chose in e cost someone, and everyone whom it cost has confirmed e.
func (v Viewer) vouchedFor(e *projections.Entry) bool {
	if !slices.ContainsFunc(v.touchedBy(e), func(c *projections.Character) bool { return v.r.Confirmed(e, c) }) {
		return false // the usual case, and much quicker to find than the favours
	}
	costs := slices.DeleteFunc(v.favours(e), func(f Favour) bool { return f.Points() >= 0 })
	return len(costs) > 0 && !slices.ContainsFunc(costs, func(f Favour) bool { return !v.r.Vouches(e, f.Character, f.By) })
}
