package routes

import (
	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

type callList struct {
	AsKnown
	Paged
	State  projections.CallState `query:"state" enum:"open,claimed,cleared"`
	Target events.Seq            `query:"target" minimum:"0"`
}

func (p callList) filter() view.CallFilter {
	f := view.CallFilter{Target: p.Target}
	if p.State != "" {
		f.States = append(f.States, p.State)
	}
	return f
}

func (r *router) calls() {
	const tag = "Calls"
	command(r, route{
		tag, "call-gm", "/calls", "Call a GM",
		"Anyone who is not ejected can call, even before the start and in a pause. A player has one call at a time: a second gets 409 limit_reached. A GM's call is a note for the other GMs.",
	}, asSent[decide.MakeCall], func(v view.Viewer, done engine.Done, _ decide.MakeCall) (view.Call, error) { return v.Call(done.Entry) })
	command(r, route{tag, "claim-call", "/calls/{id}/claim", "Take a call", "If another GM has taken the call, the answer is 409 claimed, unless from names that GM. Taking a call that you have already changes nothing."},
		func(in commandWithSeq, claim decide.Claim) decide.ClaimCall {
			return decide.ClaimCall{Call: in.ID, Claim: claim}
		},
		func(v view.Viewer, _ engine.Done, c decide.ClaimCall) (view.Call, error) { return v.Call(c.Call) })
	command(r, route{tag, "clear-call", "/calls/{id}/clear", "Clear a call", "Any GM may, and so may the player who made it."},
		func(in commandWithSeq, _ nothing) decide.ClearCall { return decide.ClearCall{Call: in.ID} },
		func(v view.Viewer, _ engine.Done, c decide.ClearCall) (view.Call, error) { return v.Call(c.Call) })
	command(r, route{
		tag, "declare-death", "/calls/{id}/death", "Grant or preview a killing blow",
		"It clears the call, and answers with a ruling that the loser of the call's contest is dead from the moment of that contest. If the call has no such victim, the answer is 409 no_victim.",
	}, func(in commandWithSeq, death decide.Death) decide.DeclareDeath {
		return decide.DeclareDeath{Call: in.ID, Death: death}
	}, func(v view.Viewer, done engine.Done, _ decide.DeclareDeath) (view.Ruling, error) {
		return v.Ruling(done.Entry)
	})
	read(r, route{tag, "list-calls", "/calls", "List calls", "A player sees only their own."}, decide.Anyone,
		func(v view.Viewer, in callList) (view.Page[view.Call], error) {
			return v.Calls(in.filter(), in.paging()), nil
		})
	read(r, route{tag, "get-call", "/calls/{id}", "Read a call", ""}, decide.Anyone,
		func(v view.Viewer, in ofEntry) (view.Call, error) { return v.Call(in.ID) })
}
