package player

import (
	"maps"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

const attributePrefix = "attributes."

// build saves how a player has shared out their points.
func build(r *pages.Request) error {
	shares := map[sop.Attribute]int{}
	for _, id := range r.Game.House.IDs() {
		if points := r.Fields.Number(attributePrefix + string(id)); points != nil {
			shares[id] = *points
		}
	}
	edit := decide.EditCharacter{Character: r.Login.ID, Casting: decide.Casting{Attributes: events.SomeAttributesOf(maps.All(shares))}}
	sheet, err := pages.Send(r, edit, func(v view.Viewer, _ engine.Done) (view.Sheet, error) { return v.Sheet(r.Login.ID) })
	if err != nil {
		return err
	}
	if left := r.Game.House.Budget - sop.Attributes(sheet.Attributes).Points(); left > 0 {
		return r.Done("", r.Catalogue.Say("Saved. Points left to spend: {points}.", text.With("points", left)))
	}
	return r.Done("", r.Catalogue.Say("Saved."))
}
