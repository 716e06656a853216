package gm

import (
	"errors"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// A need is one kind of thing that waits for a GM. The script rings the bell once for each new id of a kind.
type need struct {
	Kind  string
	Words text.Text
	IDs   []events.Seq
}

// needsOf returns all that waits on the desk, except the disputes that this GM raised.
func needsOf(r *pages.Request, v view.Viewer, calls []view.Call) (needs []need, err error) {
	add := func(kind string, words text.Text, ids ...events.Seq) {
		if len(ids) > 0 {
			needs = append(needs, need{kind, words, ids})
		}
	}
	for _, c := range calls {
		if c.State == projections.CallOpen {
			add("call", text.Name(c.By.Name)+" calls a GM.", c.ID)
		}
	}
	_, disputes := v.WaitingDisputes(1)
	add("dispute", "A dispute waits on the desk.", disputes...)
	affected, affectedErr := v.ContestIDs(affectedContests)
	add("affected", "A result in doubt waits on the desk.", affected...)
	pending, pendingErr := v.ContestIDs(pendingForGMs)
	add("pending", "A contest waits on the desk for a GM’s answer.", pending...)
	faulted, faultedErr := v.CasesToReply("")
	for _, id := range faulted {
		add("faulted", "A finding on an act of yours waits on the desk.", id)
	}
	upkeep, upkeepErr := r.Site.Engine.Upkeep(r.Login.Caller)
	for _, w := range upkeep.Warnings {
		if w.Urgent {
			add(w.Code, "The desk has an urgent warning.", 0)
		}
	}
	return needs, errors.Join(affectedErr, pendingErr, faultedErr, upkeepErr)
}
