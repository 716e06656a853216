package imports

import (
	"larpledger/api/commands/spreadsheet"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/plain"
)

// A slipWarning is a sign that a slip may have been mistyped, though it can be recorded.
type slipWarning struct {
	column spreadsheet.Column
	text   text.Text
}

// warningsFor returns the warnings about a slip, which game has just recorded as e.
func (c Slips) warningsFor(game *projections.Game, slip spreadsheet.Slip, e *projections.Entry) []slipWarning {
	before := game.Now().Before(e.ID)
	var warnings []slipWarning
	if warning := view.TypedTwice(game, e); warning != "" {
		warnings = append(warnings, slipWarning{spreadsheet.SlipNumber, warning})
	}
	if c.span.LongOver(slip.When) {
		warnings = append(warnings, slipWarning{spreadsheet.When, text.LongAfterEnd(slip.Number)})
	}
	checkName := func(column spreadsheet.Column, cell string, character *projections.Character) {
		profile := before.Profile(character)
		if plain.NameOf(cell).Fit(plain.NameOf(profile.Name)) == plain.Words && plain.Key(cell) != character.ID && plain.Number(cell) != profile.Badge {
			warnings = append(warnings, slipWarning{column, text.TakenFor(cell, profile.Name, profile.Badge)})
		}
	}
	if d := slip.Dispute; d != nil {
		cells := []string{d.Actor, d.Opponent}
		for i, side := range []rules.Side{rules.Actor, rules.Opponent}[:len(e.Parties)] {
			checkName(spreadsheet.SideColumn(side, ""), cells[i], e.Parties[i])
		}
		return warnings
	}
	if slip.Contest == nil {
		checkName(spreadsheet.Patient, slip.Character, e.Parties[0])
		return warnings
	}
	for i, character := range e.Parties {
		side, written := rules.Actor, slip.Contest.Actor
		if i > 0 {
			side, written = rules.Opponent, slip.Contest.Opponent
		}
		checkName(spreadsheet.SideColumn(side, ""), written.Character, character)
		if written.Trait == "" {
			continue
		}
		sheet := view.Sheet{Name: before.Profile(character).Name, Traits: before.At(e.OccurredAt).State(character).Traits}
		if warning := sheet.NearTrait(written.Trait); warning != "" {
			warnings = append(warnings, slipWarning{spreadsheet.SideColumn(side, "trait"), warning})
		}
	}
	return warnings
}
