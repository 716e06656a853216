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

// A share is one attribute in the form where a player spends their points.
type share struct {
	Attribute sop.Attribute
	Name, Use string
	Points    int
}

// Shares returns the rows of that form.
func (h *home) Shares() []share {
	a := h.Self.Attributes
	return []share{
		{sop.Warfare, "Warfare", "Weapons, and dodging them", a.Warfare},
		{sop.Strength, "Strength", "Fists, and taking hits", a.Strength},
		{sop.Endurance, "Endurance", "Staying up, and healing", a.Endurance},
		{sop.Psyche, "Psyche", "Wits and will", a.Psyche},
	}
}

// Choices returns every number of points that one attribute can have.
func (share) Choices() (points []int) {
	for n := range sop.HumanBudget + 1 {
		points = append(points, n)
	}
	return points
}

// Budget returns how many points a player has to share out.
func (*home) Budget() int { return sop.HumanBudget }

func build(r *pages.Request) error {
	points := func(a sop.Attribute) *int { return r.Fields.Number("attributes." + string(a)) }
	edit := decide.EditCharacter{Character: r.Login.ID, Casting: decide.Casting{Attributes: &events.SomeAttributes{
		Warfare: points(sop.Warfare), Strength: points(sop.Strength), Endurance: points(sop.Endurance), Psyche: points(sop.Psyche),
	}}}
	sheet, err := pages.Send(r, edit, func(v view.Viewer, _ engine.Done) (view.Sheet, error) { return v.Sheet(r.Login.ID) })
	if err != nil {
		return err
	}
	return r.Done("", text.PointsSaved(sop.HumanBudget-sop.Attributes(sheet.Attributes).Points()))
}
