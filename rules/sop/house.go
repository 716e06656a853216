package sop

import (
	"slices"

	"larpledger/rules/plain"
)

// The bounds on a game's own rules.
const (
	MaxExtraAttributes = 4
	MaxMoves           = 12
	MaxBudget          = 800
)

// A House is the numbers and words that a game plays by. A game with no house rules plays by [Rulebook].
// Its slices may be shared, so do not change them.
type House struct {
	Budget     int     // how many points a human has to share out
	Most       int     // the most points that a human can have in one attribute
	Attributes []Named // the rulebook's four, then any more
	Healing    HealingTable
	Moves      []Move
}

// Rulebook is SOP as it is written.
var Rulebook = House{
	Budget: 5, Most: 5,
	Attributes: []Named{{ID: Warfare, Name: "Warfare"}, {ID: Strength, Name: "Strength"}, {ID: Endurance, Name: "Endurance"}, {ID: Psyche, Name: "Psyche"}},
	Healing:    HealingTable{{0, 0.5}, {1, 1}, {3, 2}, {6, 3}, {11, 4}, {21, 5}, {31, 6}, {50, 7}},
	Moves: []Move{
		usualMove("punch", "Punch", "I punch you", Strength, Fists),
		usualMove("knife", "Knife", "I stab you", Warfare, Other),
		usualMove("sword", "Sword", "I swing my sword", Warfare, Sword),
		usualMove("gun", "Gun", "I shoot you", Warfare, Firearm),
		usualMove("dodge", "Dodge", "I dodge", Warfare, ""),
		usualMove("wits", "Wits", "I outwit you", Psyche, ""),
	},
}

// A Named is an attribute with what a game calls it.
type Named struct {
	ID   Attribute
	Name string
	Own  bool // a GM typed Name, so it is never translated
}

// A Move is an attribute and a damage under one name, so that a player can declare both with one tap.
type Move struct {
	Name      string
	Attribute Attribute
	Damage    int

	// Only the rulebook's moves have these. A contest stores such a move as its Action and Weapon.
	Key    string // never changes, whatever the language
	Action string
	Weapon Weapon
}

func usualMove(key, name, action string, a Attribute, w Weapon) Move {
	return Move{Name: name, Attribute: a, Damage: w.Damage(), Key: key, Action: action, Weapon: w}
}

// Own reports whether a GM made m. If so, its name is never translated.
func (m Move) Own() bool { return m.Key == "" }

// IDs lists the attributes' ids, in order.
func (h House) IDs() []Attribute {
	ids := make([]Attribute, len(h.Attributes))
	for i, a := range h.Attributes {
		ids[i] = a.ID
	}
	return ids
}

// Has reports whether the game has an attribute.
func (h House) Has(id Attribute) bool {
	return slices.ContainsFunc(h.Attributes, func(a Named) bool { return a.ID == id })
}

// Attribute returns an attribute with its name. An attribute that the game lacks is called by its id.
func (h House) Attribute(id Attribute) Named {
	for _, a := range h.Attributes {
		if a.ID == id {
			return a
		}
	}
	return Named{id, string(id), true}
}

// Extra returns the attributes that the rulebook lacks.
func (h House) Extra() []Named { return h.Attributes[len(Rulebook.Attributes):] }

// OwnMoves reports whether the game has replaced the rulebook's moves.
func (h House) OwnMoves() bool { return slices.ContainsFunc(h.Moves, Move.Own) }

// Move returns the move with a name, in any letter case.
func (h House) Move(name string) (Move, bool) {
	// A button sends the exact name, which is far quicker to find.
	if i := slices.IndexFunc(h.Moves, func(m Move) bool { return m.Name == name }); i >= 0 {
		return h.Moves[i], true
	}
	key := plain.Key(name)
	for _, m := range h.Moves {
		if plain.Key(m.Name) == key {
			return m, true
		}
	}
	return Move{}, false
}

// Allows reports whether a human can be cast with a.
func (h House) Allows(a Attributes) bool {
	for _, value := range a.All() {
		if value < 0 || value > h.Most { // this also keeps the sum from overflowing
			return false
		}
	}
	return a.Points() <= h.Budget
}

// Lacks returns an attribute in which a has points although the game has no such attribute, or "".
func (h House) Lacks(a Attributes) Attribute {
	for id, value := range a.Extra.All() {
		if value != 0 && !h.Has(id) {
			return id
		}
	}
	return ""
}

// Fill returns a with a 0 for each extra attribute that it has no points in, so that a sheet shows every attribute.
func (h House) Fill(a Attributes) Attributes {
	for _, extra := range h.Extra() {
		a.Extra = a.Extra.With(extra.ID, a.Of(extra.ID))
	}
	return a
}

// Range returns the lowest and the highest value that a has in the game's attributes.
func (h House) Range(a Attributes) (lowest, highest int) {
	lowest = MaxAttribute
	for _, named := range h.Attributes {
		lowest, highest = min(lowest, a.Of(named.ID)), max(highest, a.Of(named.ID))
	}
	return lowest, highest
}
