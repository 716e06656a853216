package pages

import (
	"slices"

	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// Naming returns a copy of r in which the admin goes by the GM's id that is given. It is for
// the command that makes that GM, when the browser does not hold the GM's login yet.
func (r *Request) Naming(id string) *Request {
	other := *r
	other.goesBy = id
	return &other
}

// sender returns the caller that sends r's command. The ledger names a person for every act,
// so the admin goes by the id of the GM who is logged in on the same browser.
func (r *Request) sender() (engine.Caller, error) {
	caller := r.Login.Caller
	if r.Login.Role != events.Admin {
		return caller, nil
	}
	if r.goesBy != "" {
		caller.Author.ID = r.goesBy
		return caller, nil
	}
	gms := slices.DeleteFunc(r.preferred(), func(l Login) bool { return l.Role != events.GM || l.Game != caller.Game() })
	if len(gms) == 0 && r.Game.State == view.Held {
		return caller, nil // a held game takes no new GM, and must be resumed by someone
	}
	if len(gms) == 0 {
		return caller, problem.Conflict("unnamed", "First answer “Who are you?” on the desk, so that the ledger can record who did this.")
	}
	filledIn := slices.IndexFunc(gms, func(l Login) bool { return l.Key == r.Fields.Text("_as") })
	caller.Author.ID = gms[max(filledIn, 0)].ID
	return caller, nil
}
