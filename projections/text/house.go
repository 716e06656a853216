package text

import (
	"slices"

	"larpledger/rules/sop"
)

// HouseRulesChanged tells who changed a game's own rules, and what they now say apart from the moves.
func HouseRulesChanged(by Text, was, is sop.House) Text {
	var names []Text
	renamed := len(was.Attributes) != len(is.Attributes)
	for i, a := range is.Attributes {
		names, renamed = append(names, Attribute(a)), renamed || a != was.Attributes[i]
	}
	return Sentences(
		Tell("{gm} changed the house rules.", With("gm", by)),
		If(was.Budget != is.Budget || was.Most != is.Most, Count(is.Budget,
			"A human has {count} point to share out, and at most {most} in one attribute.",
			"A human has {count} points to share out, and at most {most} in one attribute.", With("most", is.Most))),
		If(renamed, Tell("The attributes are {attributes}.", With("attributes", List(names)))),
		If(!slices.Equal(was.Healing, is.Healing), Tell("The healing table has changed.")),
		If(was.OwnMoves() && !is.OwnMoves(), Tell("The moves are the rulebook’s again.")),
		If(!was.OwnMoves() && is.OwnMoves(), Tell("The game’s own moves replace the rulebook’s.")),
	)
}

// MoveChanged tells how one of a game's own moves changed. was is nil for a new move, and is for a move that has gone.
func MoveChanged(house sop.House, was, is *sop.Move) Text {
	if is == nil {
		return Tell("The move {move} has gone.", With("move", quotedMove(*was)))
	}
	move, attribute, damage := With("move", Quote(is.Name)), With("attribute", Attribute(house.Attribute(is.Attribute))), With("damage", is.Damage)
	if was == nil {
		return Tell("The new move {move} uses {attribute}, with damage {damage}.", move, attribute, damage)
	}
	if was.Attribute == is.Attribute && was.Damage == is.Damage {
		return Tell("The move {old_name} is now called {move}.", With("old_name", quotedMove(*was)), move)
	}
	return Tell("The move {move} now uses {attribute}, with damage {damage}. It used {old_attribute}, with damage {old_damage}.", move, attribute, damage,
		With("old_attribute", Attribute(house.Attribute(was.Attribute))), With("old_damage", was.Damage))
}

func quotedMove(m sop.Move) Text {
	if m.Own() {
		return Quote(m.Name)
	}
	return quoted(Move(m))
}
