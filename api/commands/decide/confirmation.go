package decide

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// maxConfirmed is the most entries that one command confirms.
const maxConfirmed = 1000

// Confirm is a player's word that some entries tell what happened.
type Confirm struct {
	Entries []events.Seq `json:"entries,omitzero" required:"true" maxItems:"1000" doc:"Entries that concern you. One that you have confirmed already is passed over."`
}

// Terms implements [Command].
func (Confirm) Terms() Terms {
	confirmed := kindOf[*events.EntriesConfirmed]()
	return Terms{Kind: "confirm", Roles: confirmed.Senders, WhilePaused: confirmed.WhilePaused, AfterClose: true}
}

// Touches implements [Local].
func (Confirm) Touches(_ *projections.Game, by events.Author) []string { return []string{by.ID} }

// Confirm says whether the caller can confirm some entries.
func (o Options) Confirm(entries []events.Seq) Offer { return o.try(Confirm{Entries: entries}) }

func (c Confirm) decide(t *turn) error {
	self, now := t.gate.Self(), t.Game.Now()
	switch {
	case self == nil:
		return problem.Forbidden("Only a player can confirm what happened to their character.")
	case len(c.Entries) == 0:
		return problem.Missing("entries", "say which entries are right")
	case len(c.Entries) > maxConfirmed:
		return problem.Invalid("entries", "can name at most %d entries at once", maxConfirmed)
	}
	var fresh []events.Seq
	for _, id := range slices.Compact(slices.Sorted(slices.Values(c.Entries))) {
		switch e := t.gate.Entry(id); {
		case e == nil:
			return problem.NoMatch("entries", "there is no entry %d", id)
		case !now.Confirmable(e, self):
			return problem.Invalid("entries", "must be things that have happened, and entry %d is still waiting or is itself a confirmation", id)
		case !now.Confirmed(e, self):
			fresh = append(fresh, id)
		}
	}
	if len(fresh) > 0 {
		t.begin(t.Now, &events.EntriesConfirmed{Entries: fresh})
	}
	return nil
}
