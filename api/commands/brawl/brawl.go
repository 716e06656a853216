// Package brawl turns two sides of fighters into one round of contests after another.
//
// A [Brawl] is only a GM's plan: who is on which side, and what each will do. It is kept outside
// the ledger. What happened is read from the ledger, so a round is stored by one command alone.
package brawl

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// MaxFighters is how many can be in one brawl. Each has one contest in a round.
const MaxFighters = decide.MaxRound

// A Brawl is the plan of a fight between two sides.
type Brawl struct {
	ID       string    `json:"id"`
	Fighters []Fighter `json:"fighters"` // in the order in which they joined
	// Numbers is the modifier that a GM chose for the larger side, or nil for the one that the rules offer.
	Numbers *int `json:"numbers,omitzero"`
}

// A Side is one of a brawl's two sides.
type Side string

// The sides.
const (
	A Side = "A"
	B Side = "B"
)

// Sides lists both sides.
var Sides = []Side{A, B}

// Other returns the side that s fights.
func (s Side) Other() Side {
	if s == A {
		return B
	}
	return A
}

// A Fighter is a character in a brawl.
type Fighter struct {
	Character string     `json:"character"`
	Side      Side       `json:"side"`
	Joined    events.Seq `json:"joined"`        // the ledger's head at the time
	Left      bool       `json:"left,omitzero"` // a fighter who leaves is kept, so that their rounds are still found
	Move      Move       `json:"move"`
}

// A Move is what a fighter attacks and defends with, whom they attack, and under what name.
type Move struct {
	Name      string        `json:"name,omitzero"` // of one of the game's own moves, in place of an attribute and a weapon
	Attribute sop.Attribute `json:"attribute,omitzero"`
	Weapon    sop.Weapon    `json:"weapon,omitzero"`
	Trait     string        `json:"trait,omitzero"`
	Target    string        `json:"target,omitzero"` // if it is nobody who stands on the other side, [Brawl.Lineup] picks another
	Holds     bool          `json:"holds,omitzero"`  // the fighter only defends
	Power     events.Seq    `json:"power,omitzero"`  // a power card to show
	As        *string       `json:"as,omitzero"`     // a label, or "" to fight by name. If it is nil, [Brawl.Lineup] hides whoever may be hiding
}

// Present returns the fighters who have not left, whether or not they have fallen.
func (b Brawl) Present() []Fighter {
	return slices.DeleteFunc(slices.Clone(b.Fighters), func(f Fighter) bool { return f.Left })
}

// Fighter returns the fighter that a character is or was, or nil.
func (b Brawl) Fighter(character string) *Fighter {
	if i := slices.IndexFunc(b.Fighters, func(f Fighter) bool { return f.Character == character }); i >= 0 {
		return &b.Fighters[i]
	}
	return nil
}

// Recruits returns characters as they would join a side now.
func Recruits(game *projections.Game, side Side, characters []string) (recruits []Fighter) {
	for _, id := range characters {
		recruits = append(recruits, Fighter{Character: id, Side: side, Joined: game.Chain().Head.Seq, Move: startingMove(game, id)})
	}
	return recruits
}

// fits reports whether m can be played under an SOP game's house rules. A game that has its own moves has no weapons.
func (m Move) fits(house sop.House) bool {
	if house.OwnMoves() {
		_, has := house.Move(m.Name)
		return has && m.Attribute == "" && m.Weapon == ""
	}
	return m.Name == "" && house.Has(m.Attribute)
}

// startingMove returns a character's best Trait, or their best attribute and their fists. Among a game's own moves
// it prefers one that deals damage, then one that uses their best attribute, and then the least damage, since they may not have a gun.
func startingMove(game *projections.Game, character string) Move {
	state, house := game.Now().State(game.Character(character)), game.Phase().House()
	if !game.Phase().Rules().Attributes {
		return Move{Trait: bestTrait(state.Traits)}
	}
	byAttribute := func(a, b sop.Attribute) int { return state.Health.Current().Of(a) - state.Health.Current().Of(b) }
	if !house.OwnMoves() {
		return Move{Attribute: slices.MaxFunc(house.IDs(), byAttribute), Weapon: sop.Fists}
	}
	return Move{Name: slices.MaxFunc(house.Moves, func(a, b sop.Move) int {
		return cmp.Or(min(a.Damage, 1)-min(b.Damage, 1), byAttribute(a.Attribute, b.Attribute), b.Damage-a.Damage)
	}).Name}
}

// bestTrait returns "" if no Trait is better than having none.
func bestTrait(traits flip.Traits) (best string) {
	rating := flip.DefaultRating
	for _, name := range slices.Sorted(maps.Keys(traits)) {
		if traits[name] > rating {
			best, rating = name, traits[name]
		}
	}
	return best
}

// Join adds fighters. A fighter who is in the brawl already, or has left it, takes the new side and keeps their move.
func (b *Brawl) Join(recruits []Fighter) error {
	for _, recruit := range recruits {
		if known := b.Fighter(recruit.Character); known != nil {
			known.Side, known.Left = recruit.Side, false
		} else {
			b.Fighters = append(b.Fighters, recruit)
		}
	}
	if n := len(b.Present()); n > MaxFighters {
		return problem.Conflict("limit_reached", "A brawl can have %d fighters at most, and this would make %d. Take out the fallen, or start another brawl.", MaxFighters, n)
	}
	return nil
}

// Leave takes characters out of the brawl.
func (b *Brawl) Leave(characters []string) {
	for _, id := range characters {
		if f := b.Fighter(id); f != nil {
			f.Left = true
		}
	}
}

// Version changes whenever the plan does. A board compares versions, because no event tells it of a changed plan.
func (b Brawl) Version() (string, error) {
	plan, err := json.Marshal(b)
	return fmt.Sprintf("%.8x", sha256.Sum256(plan)), err
}
