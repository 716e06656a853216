// Package sop plays SOP LARP, by Kirt A. Dankmyer (1996): attributes, cards,
// wounds and healing. docs/rules.md marks where the rulebook is silent.
package sop

// The bounds on a new character.
const (
	HumanBudget  = 5   // points in all, for a human
	MaxAttribute = 100 // in each attribute, for a character who is not human
)

// An Attribute names one of a character's four numbers.
type Attribute string

// The attributes.
const (
	Warfare   Attribute = "warfare"
	Strength  Attribute = "strength"
	Endurance Attribute = "endurance"
	Psyche    Attribute = "psyche"
)

// AllAttributes lists them.
var AllAttributes = []Attribute{Warfare, Strength, Endurance, Psyche}

// Attributes holds a value for each attribute.
type Attributes struct {
	Warfare, Strength, Endurance, Psyche int
}

// Of returns the value of one attribute, or 0 if name is not an attribute.
func (a Attributes) Of(name Attribute) int {
	switch name {
	case Warfare:
		return a.Warfare
	case Strength:
		return a.Strength
	case Endurance:
		return a.Endurance
	case Psyche:
		return a.Psyche
	}
	return 0
}

// Points returns the sum of the attributes, which is what they cost of a human's budget.
func (a Attributes) Points() int { return a.Warfare + a.Strength + a.Endurance + a.Psyche }

// A Weapon is a class of weapon. The empty Weapon is none, and does no harm.
type Weapon string

// The weapons.
const (
	Fists   Weapon = "fists"
	Other   Weapon = "other" // a knife, a club
	Sword   Weapon = "sword"
	Firearm Weapon = "firearm"
)

// Damage returns what w deals unless the players agree otherwise.
func (w Weapon) Damage() int {
	switch w {
	case Fists, Other:
		return 1
	case Sword, Firearm:
		return 2
	}
	return 0
}

// Suits reports whether a is the attribute that w is usually wielded with.
func (w Weapon) Suits(a Attribute) bool {
	if w == Fists {
		return a == Strength
	}
	return w != "" && a == Warfare
}
