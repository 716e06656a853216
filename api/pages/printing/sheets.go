package printing

import (
	"fmt"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/view"
)

// A snapshot is some characters as they are at one moment.
type snapshot struct {
	Game       view.Game // read with the sheets, so that its head matches them
	Now        events.Time
	Characters []character
}

type character struct {
	view.Sheet
	Outlook view.Outlook // only on the status sheet
}

// gatherSheets gives each sheet the briefing that its player's phone would show, because the player is handed the sheet.
func gatherSheets(r *pages.Request, v view.Viewer) (snapshot, error) {
	sheets, err := chosenSheets(r, v)
	if err != nil {
		return snapshot{}, err
	}
	s := snapshot{Game: v.Game(), Now: v.Now}
	for _, sheet := range sheets {
		player, err := v.For(sheet.ID)
		if err != nil {
			return s, err
		}
		sheet.Briefing = player.Briefing(sheet.ID).Text
		s.Characters = append(s.Characters, character{Sheet: sheet})
	}
	return s, nil
}

func gatherStatus(_ *pages.Request, v view.Viewer) (snapshot, error) {
	s := snapshot{Game: v.Game(), Now: v.Now}
	for _, sheet := range v.Cast() {
		outlook, err := v.Outlook(sheet.ID)
		if err != nil {
			return s, err
		}
		s.Characters = append(s.Characters, character{sheet, outlook})
	}
	return s, nil
}

// nextHealing says what the next tick will do for a hurt character.
func nextHealing(o view.Outlook) string {
	care := map[int]string{2: ", counting rest", 3: ", counting hospital"}[o.Multiplier]
	return fmt.Sprintf("Heals %d next time%s.%s", o.Heals, care, pages.If(o.HalfPoint, " ½ is carried over."))
}
