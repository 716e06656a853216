package events

import "larpledger/rules"

// ContestModified follows a [ContestOpened] in which a GM gave either side a modifier. It is a separate
// event so that an earlier release refuses the ledger, instead of playing the contest without it.
type ContestModified struct {
	Actor    GivenModifier `json:"actor,omitzero"`
	Opponent GivenModifier `json:"opponent,omitzero"`
}

// A GivenModifier is what a GM adds to one side of one contest, such as for being outnumbered or behind cover.
type GivenModifier struct {
	Amount int    `json:"amount"`
	Why    string `json:"why,omitzero"`
}

// Of returns what one side was given. m may be nil.
func (m *ContestModified) Of(side rules.Side) GivenModifier {
	switch {
	case m == nil:
		return GivenModifier{}
	case side == rules.Actor:
		return m.Actor
	}
	return m.Opponent
}

// A Modifier is one amount that counted in a side's total, or in its rating.
type Modifier struct {
	Amount    int `json:"amount"`
	Condition Seq `json:"condition,omitzero"` // 0 for the modifier that a GM gave in this contest
}

// Modifiers are all the modifiers that counted for one side.
type Modifiers []Modifier

// Sum returns what the modifiers add up to.
func (all Modifiers) Sum() (sum int) {
	for _, m := range all {
		sum += m.Amount
	}
	return sum
}
