package auditor

import (
	"errors"
	"slices"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/proof"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

// mostUnreviewed keeps the report of a review that has hardly begun to a few sheets.
const mostUnreviewed = 40

var reportPage = pages.NewPage[framed[wrapUp]](kit, "report")

// A wrapUp is the committee's report. It names no player, so that it can be passed around the staff.
type wrapUp struct {
	Overview     overview
	Verdict      verdict
	Review       report.Review
	Samples      []namedSample
	Cast         []view.Sheet
	ReviewedActs []view.ReviewedAct

	// What is still open.
	Unreviewed view.Page[view.Ruling]
	Waiting    []view.Dispute
	Doubtful   []view.Contest
}

// Standing returns the acts that were found improper, and are not undone.
func (w wrapUp) Standing() []view.ReviewedAct {
	return w.matters(func(m view.ReviewedAct) bool { return m.Outcome == events.Improper && m.Act != nil && m.Act.Stands })
}

// Unanswered returns the acts whose GM has yet to reply.
func (w wrapUp) Unanswered() []view.ReviewedAct { return w.matters(view.ReviewedAct.Unanswered) }

func (w wrapUp) matters(wanted func(view.ReviewedAct) bool) []view.ReviewedAct {
	return slices.DeleteFunc(slices.Clone(w.ReviewedActs), func(m view.ReviewedAct) bool { return !wanted(m) })
}

func (a *auditing) showReport(r *pages.Request) error {
	f := a.frame(r, noClocks)
	result, err := verify(r.Context(), a.source(r), proof.Evidence{})
	if err != nil {
		return err
	}
	it, err := read(r, f, func(r *pages.Request, v view.Viewer) (wrapUp, error) {
		if !r.ReadOnly() {
			v = v.AsOf(result.Head.Seq) // play may have gone on meanwhile
		}
		return gatherWrapUp(r, v, verdict{Result: result})
	})
	if err != nil {
		return err
	}
	return reportPage.Render(r, framed[wrapUp]{f, it})
}

func gatherWrapUp(r *pages.Request, v view.Viewer, verdict verdict) (wrapUp, error) {
	all := view.Paging{Limit: view.NoLimit}
	overview, overviewErr := gatherOverview(r, v)
	review, reviewErr := report.ReviewOf(v)
	samples, samplesErr := gatherFairness(r, v)
	matters, mattersErr := v.ReviewedActs(events.Improper, events.Questioned, events.Endorsed, "")
	unreviewed, unreviewedErr := v.Rulings(view.RulingFilter{Wide: true, Discretionary: new(true), Reviewed: new(false)}, view.Paging{Limit: mostUnreviewed})
	waiting, waitingErr := v.Disputes(view.DisputeFilter{Waiting: true}, all)
	doubtful, doubtfulErr := v.Contests(view.ContestFilter{Affected: new(true)}, all)
	overview.Game.Head = verdict.Head
	return wrapUp{
		Overview: overview, Verdict: verdict, Review: review, Samples: samples, Cast: v.Roles(), ReviewedActs: matters,
		Unreviewed: unreviewed, Waiting: waiting.Items, Doubtful: doubtful.Items,
	}, errors.Join(overviewErr, reviewErr, samplesErr, mattersErr, unreviewedErr, waitingErr, doubtfulErr)
}
