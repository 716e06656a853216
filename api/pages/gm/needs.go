package gm

import (
	"errors"
	"fmt"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// A need is something that waits for a GM. The script rings the bell once for each new key.
type need struct {
	Key   string
	Words text.Text
	Call  bool
}

// needsOf returns all that waits on the desk, except the disputes that this GM raised.
func needsOf(r *pages.Request, v view.Viewer, calls []view.Call) (needs []need, err error) {
	add := func(kind string, id events.Seq, words text.Text) {
		needs = append(needs, need{Key: fmt.Sprint(kind, " ", id), Words: words, Call: kind == "call"})
	}
	for _, c := range calls {
		if c.State == projections.CallOpen {
			add("call", c.ID, text.Name(c.By.Name)+" calls a GM.")
		}
	}
	disputes, disputesErr := v.Disputes(waitingDisputes, everything)
	for _, d := range disputes.Items {
		if d.By.Role == events.Player || d.By.ID != r.Login.ID {
			add("dispute", d.ID, "A dispute waits on the desk.")
		}
	}
	affected, affectedErr := v.ContestIDs(affectedContests)
	for _, id := range affected {
		add("affected", id, "An affected contest waits on the desk.")
	}
	pending, pendingErr := v.ContestIDs(pendingForGMs)
	for _, id := range pending {
		add("pending", id, "A contest waits on the desk for a GM’s answer.")
	}
	faulted, faultedErr := v.Faulted()
	for _, acts := range faulted.ToReply {
		add("faulted", acts.Case(), "A finding on an act of yours waits on the desk.")
	}
	upkeep, upkeepErr := r.Site.Engine.Upkeep(r.Login.Caller)
	for _, w := range upkeep.Warnings {
		if w.Urgent {
			add(w.Code, 0, "The desk has an urgent warning.")
		}
	}
	return needs, errors.Join(disputesErr, affectedErr, pendingErr, faultedErr, upkeepErr)
}
