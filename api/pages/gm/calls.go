package gm

import (
	"slices"

	"github.com/a-h/templ"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections"
	"larpledger/projections/view"
)

// How many players' calls are shown at the top of the desk, and of any other page.
const (
	callsOnDesk    = 20
	callsElsewhere = 2
)

func callRoutes(route pages.Router) {
	route.POST("/g/:game/calls", sendAndSay("The note is on every GM’s desk.", readNote))
	route.POST("/g/:game/calls/:id/claim", sendAndSay("You have taken it.", readClaim))
	route.POST("/g/:game/calls/:id/clear", sendAndSay("Cleared.", readClear))
	route.POST("/g/:game/calls/:id/death", sendAndOpen(readDeath))
}

// callDetails are a call, with the characters and the contest that it names.
type callDetails struct {
	view.Call
	Caller, Down *view.Sheet
	Contest      *view.Contest
}

func detailsOf(v view.Viewer, calls ...view.Call) []callDetails {
	details := make([]callDetails, len(calls))
	for i, c := range calls {
		details[i] = callDetails{c, orNil(v.Sheet(c.Character)), orNil(v.Sheet(c.Victim)), orNil(v.Contest(c.Target))}
	}
	return details
}

// unclearedCalls returns the players' calls and the GMs' own notes, each oldest first.
func unclearedCalls(v view.Viewer) (calls, notes []view.Call) {
	all := v.Calls(view.UnclearedCalls, everything).Items
	return slices.DeleteFunc(slices.Clone(all), view.Call.IsNote), keep(all, view.Call.IsNote)
}

type inboxItems struct {
	Calls  []callDetails
	More   int
	OnDesk bool
	Needs  []need

	Waiting view.Sample[view.Contest]
}

// inbox heads each GM's page with the players' calls.
func inbox(r *pages.Request) (templ.Component, error) {
	if !slices.Contains(pages.GMs, r.Login.Role) {
		return nil, nil
	}
	items, err := pages.Read(r, func(v view.Viewer) (inboxItems, error) { return gatherInbox(r, v) })
	if err != nil {
		return nil, err
	}
	return templ.Join(inboxList(r, items), waitingContests(r, items.Waiting)), nil
}

func gatherInbox(r *pages.Request, v view.Viewer) (m inboxItems, err error) {
	if m.Waiting, err = longestWaiting(r, v); err != nil {
		return m, err
	}
	calls, _ := unclearedCalls(v)
	m.Needs, err = needsOf(r, v, calls)

	here, most := r.Request.URL.Path, callsOnDesk
	// The calls that this GM has taken come first, since they say where to go. Then come the calls that nobody has taken.
	rank := func(c view.Call) int {
		switch {
		case c.State == projections.CallOpen:
			return 1
		case c.ClaimedBy.ID == r.Login.ID:
			return 0
		}
		return 2
	}
	if m.OnDesk = here == r.URL(); !m.OnDesk {
		most, calls = callsElsewhere, keep(calls, func(c view.Call) bool {
			return rank(c) < 2 && here != r.URL("entries", c.ID) && here != r.URL("entries", c.Target)
		})
	}
	slices.SortStableFunc(calls, func(a, b view.Call) int { return rank(a) - rank(b) })
	shown := min(len(calls), most)
	m.Calls, m.More = detailsOf(v, calls[:shown]...), len(calls)-shown
	return m, err
}

func readNote(f form) decide.Command  { return decide.MakeCall{Text: f.Text("text")} }
func readClear(f form) decide.Command { return decide.ClearCall{Call: f.r.ParamSeq("id")} }

func readClaim(f form) decide.Command {
	return decide.ClaimCall{Call: f.r.ParamSeq("id"), Claim: decide.Claim{From: f.Text("from")}}
}

func readDeath(f form) decide.Command {
	return decide.DeclareDeath{Call: f.r.ParamSeq("id"), Death: decide.Death{Reason: f.Text("reason")}}
}
