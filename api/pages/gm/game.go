package gm

import (
	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
	"larpledger/rules/plain"
)

func gatherStaff(_ *pages.Request, v view.Viewer) ([]view.Member, error) { return v.Staff() }

func readResume(f form) decide.Command {
	return decide.Resume{Ticks: events.TickChoice(f.Text("ticks"))}
}

// closeGame asks for the game's name, because closing reveals the seed for good.
func closeGame(r *pages.Request) error {
	if plain.Key(r.Fields.Text("name")) != plain.Key(r.Game.Name) {
		return problem.Invalid("name", "must be “%s” to close it", r.Game.Name)
	}
	return sendAndStay(always(decide.Close{}))(r)
}

func readAddStaff(f form) decide.Command {
	return decide.AddStaff{Name: f.Text("name"), Role: events.Role(f.Text("role")), Distinct: true, OpaqueID: true}
}

func readReissueStaff(f form) decide.Command {
	return decide.ReissueStaffLogin{Staff: f.r.Param("id")}
}

func readDismiss(f form) decide.Command { return decide.DismissStaff{Staff: f.r.Param("id")} }
