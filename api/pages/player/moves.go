package player

import (
	"maps"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A move is a side of a contest that takes one tap.
type move struct {
	Key, Label, Icon string
	Hint             string
	Damage           int
	side             decide.Side
}

// The keys that are not among sopMoves.
const (
	ownMove      = "own"      // described in the form's other fields
	proposedMove = "proposed" // whatever the actor proposed, or an obstacle takes
	traitMove    = "trait:"   // before the Trait's name
)

// noTrait is sent as a name, because an empty one would accept the Trait that was proposed.
const noTrait = "No Trait"

var sopMoves = []move{
	sopMove("Punch", "fist", "I punch you", sop.Strength, sop.Fists),
	sopMove("Knife", "knife", "I stab you", sop.Warfare, sop.Other),
	sopMove("Sword", "sword", "I swing my sword", sop.Warfare, sop.Sword),
	sopMove("Gun", "crosshair", "I shoot you", sop.Warfare, sop.Firearm),
	sopMove("Dodge", "wind", "I dodge", sop.Warfare, decide.NoWeapon),
	sopMove("Wits", "brain", "I outwit you", sop.Psyche, decide.NoWeapon),
}

func sopMove(label, icon, action string, attribute sop.Attribute, weapon sop.Weapon) move {
	side := decide.Side{Action: action, Attribute: attribute, Weapon: weapon}
	return move{Key: strings.ToLower(label), Label: label, Icon: icon, Hint: string(attribute), Damage: weapon.Damage(), side: side}
}

// choices are what one side of a contest can pick from.
type choices struct {
	Prefix   string // of its fields' names, as the command's problems give them
	Moves    []move
	Powers   []view.Power
	Conceal  bool      // it may be played under a label
	Proposed *int      // the damage in a challenge, which stands whichever move is picked
	Last     view.Side // in the round before, which the form starts from
}

// Card returns the power card that is picked at first, or 0.
func (c choices) Card() events.Seq { return stillHeld(c.Last, c.Powers) }

// Repeats reports whether a move is that of the round before.
func (c choices) Repeats(m move) bool {
	return c.Last.Action != "" && m.side.Action == c.Last.Action || m.Key == traitMove+c.Last.Trait
}

func choicesOf(prefix string, sheet view.Sheet, can decide.Options, last round) choices {
	c := choices{Prefix: prefix, Last: last.Mine}
	if sheet.Health != nil {
		c.Moves, c.Conceal = sopMoves, can.Conceal(sheet.ID).OK
		c.Powers = slices.DeleteFunc(slices.Clone(sheet.Powers), view.Power.UsedUp)
		return c
	}
	for _, name := range slices.Sorted(maps.Keys(sheet.Traits)) {
		c.Moves = append(c.Moves, move{Key: traitMove + name, Label: name, Hint: text.Rated(sheet.Traits[name]).String()})
	}
	c.Moves = append(c.Moves, move{Key: traitMove + noTrait, Label: noTrait, Hint: text.Rated(flip.DefaultRating).String()})
	return c
}

// readSide returns the side whose fields start with prefix.
func readSide(f *pages.Fields, prefix string) decide.Side {
	var side decide.Side
	key := f.Text(prefix + "move")
	trait, isTrait := strings.CutPrefix(key, traitMove)
	switch i := slices.IndexFunc(sopMoves, func(m move) bool { return m.Key == key }); {
	case i >= 0:
		side = sopMoves[i].side
	case isTrait:
		side = decide.Side{Trait: trait, Action: f.Text(prefix + "action")}
	case key == ownMove:
		side = decide.Side{
			Action: f.Text(prefix + "action"), Trait: f.Text(prefix + "trait"), Damage: f.Number(prefix + "damage"),
			Attribute: sop.Attribute(f.Text(prefix + "attribute")), Weapon: sop.Weapon(f.Text(prefix + "weapon")),
		}
	case key != proposedMove:
		f.Fail(problem.Missing(prefix+"move", "pick an action"))
	}
	side.Power, side.As = f.Seq(prefix+"power"), f.Text(prefix+"as")
	return side
}

// repeat returns what a side declared, as far as its opponent may propose it.
func repeat(s *view.Side) decide.Side {
	return decide.Side{
		Character: s.Character, Action: s.Action, Attribute: s.Attribute, Trait: s.Trait, Weapon: s.Weapon, Damage: pages.AgreedDamage(*s),
	}
}
