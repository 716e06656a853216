package gm

import (
	"slices"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/view"
)

// longestWaiting returns, for the top of r's page, the contest that has waited longest for a GM's answer.
// It leaves out what the page shows already: the desk has them all, and a contest's page has its own.
func longestWaiting(r *pages.Request, v view.Viewer) (waiting view.Sample[view.Contest], err error) {
	here := r.Request.URL.Path
	if here == r.URL() {
		return waiting, nil
	}
	ids, err := v.ContestIDs(pendingForGMs)
	ids = keep(ids, func(id events.Seq) bool { return here != r.URL("entries", id) })
	if err != nil || len(ids) == 0 {
		return waiting, err
	}
	contest, err := v.Contest(slices.Min(ids))
	return view.Sample[view.Contest]{Items: []view.Contest{contest}, Count: len(ids)}, err
}
