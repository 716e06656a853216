package demo

import (
	"larpledger/api/commands/decide"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// calls leaves each sort of call on the desk: a GM's note, a call that a GM has taken,
// a call that waits, and a request for a killing blow.
func (h *harbour) calls() {
	h.at(3, 9, 40)
	h.do("cleo", decide.MakeCall{Text: "The key to the customs house is with the door warden. Give it to nobody before noon."})
	dealtWith := h.do("joey", decide.MakeCall{Place: "The quay", Text: "Is the crate really locked?"})
	h.do("ann", decide.ClaimCall{Call: dealtWith})
	h.do("ann", decide.ClearCall{Call: dealtWith})

	h.at(3, 9, 50)
	h.do("ben", decide.ClaimCall{Call: h.do("mother-tide", decide.MakeCall{Place: "The lighthouse stairs", Text: "We are ready for the ritual."})})
	h.do("li-wei", decide.MakeCall{Place: "The tavern, by the piano"})

	h.do("the-purser", decide.Damage{Amount: new(2), Cause: "Slipped on the gangplank"})
	blow := h.do("the-golem", decide.Contest{
		Actor:    decide.Side{Action: "It raises a foot", Attribute: sop.Strength, Weapon: sop.Fists},
		Opponent: &decide.Opponent{Side: decide.Side{Character: "the-purser"}},
	})
	h.do("the-golem", decide.MakeCall{Place: "The customs house", Text: text.KillingBlow, Target: blow})
}
