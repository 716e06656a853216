package imports

import (
	"larpledger/api/commands/spreadsheet"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/plain"
)

// A doubt is a sign that a slip may have been mistyped, though it can be recorded.
type doubt struct {
	column  spreadsheet.Column
	warning text.Text
}

// doubts returns those about a slip, which game has just recorded as e.
func (c Slips) doubts(game *projections.Game, slip spreadsheet.Slip, e *projections.Entry) []doubt {
	before := game.Now().Before(e.ID)
	var doubts []doubt
	if warning := view.TypedTwice(game, e); warning != "" {
		doubts = append(doubts, doubt{spreadsheet.SlipNumber, warning})
	}
	if c.span.LongOver(slip.When) {
		doubts = append(doubts, doubt{spreadsheet.When, text.LongAfterEnd(slip.Number)})
	}
	named := func(column spreadsheet.Column, cell string, character *projections.Character) {
		profile := before.Profile(character)
		if plain.NameOf(cell).Fit(plain.NameOf(profile.Name)) == plain.Words && plain.Key(cell) != character.ID && plain.Number(cell) != profile.Badge {
			doubts = append(doubts, doubt{column, text.TakenFor(cell, profile.Name, profile.Badge)})
		}
	}
	if d := slip.Dispute; d != nil {
		cells := []string{d.Actor, d.Opponent}
		for i, side := range []rules.Side{rules.Actor, rules.Opponent}[:len(e.Parties)] {
			named(spreadsheet.SideColumn(side, ""), cells[i], e.Parties[i])
		}
		return doubts
	}
	if slip.Contest == nil {
		named(spreadsheet.Patient, slip.Character, e.Parties[0])
		return doubts
	}
	for i, character := range e.Parties {
		side, written := rules.Actor, slip.Contest.Actor
		if i > 0 {
			side, written = rules.Opponent, slip.Contest.Opponent
		}
		named(spreadsheet.SideColumn(side, ""), written.Character, character)
		if written.Trait == "" {
			continue
		}
		sheet := view.Sheet{Name: before.Profile(character).Name, Traits: before.At(e.OccurredAt).State(character).Traits}
		if warning := sheet.NearTrait(written.Trait); warning != "" {
			doubts = append(doubts, doubt{spreadsheet.SideColumn(side, "trait"), warning})
		}
	}
	return doubts
}
