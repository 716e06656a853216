package player

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

// build saves how a player has shared out their points.
func build(r *pages.Request) error {
	points := func(a sop.Attribute) *int { return r.Fields.Number("attributes." + string(a)) }
	edit := decide.EditCharacter{Character: r.Login.ID, Casting: decide.Casting{Attributes: &events.SomeAttributes{
		Warfare: points(sop.Warfare), Strength: points(sop.Strength), Endurance: points(sop.Endurance), Psyche: points(sop.Psyche),
	}}}
	sheet, err := pages.Send(r, edit, func(v view.Viewer, _ engine.Done) (view.Sheet, error) { return v.Sheet(r.Login.ID) })
	if err != nil {
		return err
	}
	if left := sop.HumanBudget - sop.Attributes(sheet.Attributes).Points(); left > 0 {
		return r.Done("", r.Catalogue.Say("Saved. Points left to spend: {points}.", text.With("points", left)))
	}
	return r.Done("", r.Catalogue.Say("Saved."))
}
