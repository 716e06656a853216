// Package sop plays SOP LARP, by Kirt A. Dankmyer (1996): attributes, cards,
// wounds and healing. docs/rules.md marks where the rulebook is silent.
package sop

import (
	"fmt"
	"iter"
	"strings"
)

// MaxAttribute is the most that any character can have in one attribute.
const MaxAttribute = 100

// An Attribute names one of a character's numbers.
type Attribute string

// The rulebook's attributes.
const (
	Warfare   Attribute = "warfare"
	Strength  Attribute = "strength"
	Endurance Attribute = "endurance"
	Psyche    Attribute = "psyche"
)

// Attributes holds a value for each attribute.
type Attributes struct {
	Warfare, Strength, Endurance, Psyche int
	Extra                                Extras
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
	value, _ := a.Extra.Of(name)
	return value
}

// Points returns the sum of the attributes, which is what they cost of a human's budget.
func (a Attributes) Points() (sum int) {
	for _, value := range a.All() {
		sum += value
	}
	return sum
}

// All yields each attribute with its value: the rulebook's in their order, and then the extra ones that a holds.
func (a Attributes) All() iter.Seq2[Attribute, int] {
	return func(yield func(Attribute, int) bool) {
		for _, named := range Rulebook.Attributes {
			if !yield(named.ID, a.Of(named.ID)) {
				return
			}
		}
		a.Extra.All()(yield)
	}
}

// String writes a for logs and tests, as in "{0 3 2 0 magic:2}".
func (a Attributes) String() string {
	var extra strings.Builder
	for id, value := range a.Extra.All() {
		fmt.Fprintf(&extra, " %s:%d", id, value)
	}
	return fmt.Sprintf("{%d %d %d %d%s}", a.Warfare, a.Strength, a.Endurance, a.Psyche, &extra)
}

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
