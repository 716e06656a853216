package download

import (
	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections/view"
)

// RosterFile returns every character as CSV that imports again unchanged.
func RosterFile(v view.Viewer) ([]byte, error) {
	l, err := v.Ledger()
	if err != nil {
		return nil, err
	}
	var rows []spreadsheet.Character
	for _, c := range l.Fold.Characters() {
		s := l.SheetOf(c)
		row := spreadsheet.Character{
			Name: s.Name, ID: s.ID, Badge: s.Badge, Player: &s.Player, Notes: &s.Notes, Unlisted: &s.Unlisted, Cut: s.Retired, Human: &s.Human, Traits: &s.Traits,
			Groups: &s.Groups, Briefing: new(l.Briefing(c.ID).Text),
		}
		if s.Health != nil {
			row.Attributes, row.Powers = *events.SomeAttributesOf(s.ForRules().Max.All()), new([]spreadsheet.Power)
			for _, p := range l.Reading.Powers(c) {
				*row.Powers = append(*row.Powers, imports.PowerRow(p))
			}
		}
		rows = append(rows, row)
	}
	return spreadsheet.WriteRoster(l.Fold.Phase().Ruleset, l.House(), rows), nil
}
