package routes

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/projections/view"
)

func (r *router) confirmations() {
	command(r, route{
		"Audits", "confirm", "/confirmations", "Confirm that some entries tell what happened",
		"For players. It changes no sheet, and a paused or closed game takes it. A later dispute of an entry cancels its confirmation.",
	}, asSent[decide.Confirm], func(_ view.Viewer, _ engine.Done, c decide.Confirm) (view.Confirmation, error) {
		return view.Confirmation{Entries: c.Entries}, nil
	})
}
