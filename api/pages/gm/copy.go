package gm

import (
	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// A rerun is the form for a new game, filled in from the game that it copies.
type rerun struct {
	Settings   events.Settings // without its dates
	Hour       string          // the healing hour, or "" if the first tick came a day after the start
	Characters int
}

func gatherRerun(r *pages.Request, v view.Viewer) (rerun, error) {
	was := r.Game.Settings
	again := rerun{Settings: was, Characters: len(v.Cast())}
	again.Settings.StartsAt, again.Settings.EndsAt = 0, 0
	if first := was.Healing.FirstTickAt; first != 0 && first != was.StartsAt.Add(was.Healing.DayLength) {
		again.Hour = first.UTC().In(r.Zone).Format(hourLayout)
	}
	return again, nil
}

// gmInBrowser returns the name of a GM of r's game who is logged in in this browser, or "".
func gmInBrowser(r *pages.Request) string {
	for _, login := range r.Logins {
		if login.Role == events.GM {
			return login.Name
		}
	}
	return ""
}

func runAgain(r *pages.Request) error {
	create := readNewGame(r.Fields, r.Game.Ruleset, r.Site.Engine.Clock())
	create.CopyOf = r.Game.ID
	return makeGame(r, create, "setup", "The game is made. Its logins are new, so print the slips again.")
}

// rehearse makes a copy that starts at once.
func rehearse(r *pages.Request) error {
	name := text.Rehearsal(r.Game.Name, decide.MaxName)
	create := decide.CreateGame{CopyOf: r.Game.ID, Settings: decide.Settings{Name: &name}}
	return makeGame(r, create, "", "This is the copy. Nothing that you do here touches the real game.")
}
