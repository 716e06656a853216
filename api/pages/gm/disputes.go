package gm

import (
	"errors"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/projections/view"
)

const disputesShown = 20 // each may be long

type disputes struct {
	Open       view.Page[view.Dispute]
	MoreCounts int
	Counts     []disputant
	Raiser     lookup
}

type disputant struct {
	view.DisputeCount
	Sheet view.Sheet
}

func gatherDisputes(r *pages.Request, v view.Viewer) (disputes, error) {
	open, openErr := v.Disputes(waitingDisputes, view.Paging{Limit: disputesShown, After: r.Fields.Seq("after")})
	counts, countsErr := v.DisputeCounts()
	d := disputes{Open: open, MoreCounts: max(len(counts)-pageLength, 0), Raiser: lookUp(r, v, "character", "Raised by")}
	for _, count := range counts[:len(counts)-d.MoreCounts] {
		sheet, err := v.Sheet(count.Character)
		if err != nil {
			return d, err
		}
		d.Counts = append(d.Counts, disputant{count, sheet})
	}
	return d, errors.Join(openErr, countsErr)
}

func readDispute(f form) decide.Command {
	return decide.RaiseDispute{
		Character: f.character("character"), Against: f.find("against", f.Text("against")).ID, Question: f.Text("question"),
		Target: f.Seq("target"), Flip: f.Bool("flip"), Nonce: f.Nonce(),
	}
}
