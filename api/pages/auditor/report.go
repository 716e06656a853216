package auditor

import (
	"errors"
	"slices"

	"larpledger/api/pages"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections/proof"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

// mostUnreviewed keeps the report of a review that has hardly begun to a few printed pages.
const mostUnreviewed = 40

// A wrapUp is the committee's report. It names no player, so that it can be passed around the staff.
type wrapUp struct {
	Overview     overview
	Verdict      verdict // on the ledger by itself
	Checks       review.Checks
	Review       report.Review
	Samples      []namedSample
	Cast         []view.Sheet
	ReviewedActs []view.ReviewedAct

	// What is still open.
	Unreviewed view.Page[view.Ruling]
	Waiting    []view.Dispute
	Doubtful   []view.Contest
}

// grade returns the worst result of any check of the ledger.
func (w wrapUp) grade() proof.Grade { return w.Verdict.Grade().With(w.Checks.Grade()) }

func (w wrapUp) characterName(id string) string {
	if i := slices.IndexFunc(w.Cast, func(s view.Sheet) bool { return s.ID == id }); i >= 0 {
		return w.Cast[i].Name
	}
	return id
}

func (w wrapUp) staffName(id string) string {
	for _, member := range w.Overview.Staff {
		if member.ID == id {
			return member.Name
		}
	}
	return id
}

// sourceOf says how a finding came to be under its reviewer's name.
func sourceOf(f view.Finding) string {
	switch {
	case f.Reviewer != "":
		return "from a file"
	case f.By.Role == events.Admin:
		return "sent by the admin"
	}
	return "under their login"
}

// actsThat returns the reviewed acts that pass a test.
func (w wrapUp) actsThat(pass func(view.ReviewedAct) bool) []view.ReviewedAct {
	return slices.DeleteFunc(slices.Clone(w.ReviewedActs), func(reviewed view.ReviewedAct) bool { return !pass(reviewed) })
}

func improperAndStands(reviewed view.ReviewedAct) bool {
	return reviewed.Outcome == events.Improper && reviewed.Act != nil && reviewed.Act.Stands
}

func hasChanges(reviewed view.ReviewedAct) bool { return len(reviewed.Changes) > 0 }

func whyOpen(d view.Dispute) string {
	switch {
	case d.Unheard():
		return "appeal not heard"
	case d.IsAppeal():
		return "appeal heard, but not ruled on"
	}
	return "open dispute"
}

func (a *auditing) showReport(r *pages.Request) error {
	result, err := verify(r.Context(), a.source(r), proof.Evidence{})
	if err != nil {
		return err
	}
	checks := a.checksOf(r)
	gather := func(p page, v view.Viewer) (wrapUp, error) { return gatherWrapUp(p, v, result, checks) }
	return show(a, noClocks, gather, page.reportPage)(r)
}

func gatherWrapUp(p page, v view.Viewer, verified proof.Result, checks review.Checks) (wrapUp, error) {
	if !p.ReadOnly() {
		v = v.AsOf(verified.Head.Seq) // play may have gone on since the verification
	}
	all := view.Paging{Limit: view.NoLimit}
	overview, overviewErr := gatherOverview(p, v)
	summed, reviewErr := report.ReviewOf(v)
	samples, samplesErr := gatherFairness(p, v)
	reviewed, reviewedErr := v.ReviewedActs(events.Improper, events.Questioned, events.Endorsed, "")
	unreviewed, unreviewedErr := v.Rulings(view.RulingFilter{Wide: true, Discretionary: new(true), Reviewed: new(false)}, view.Paging{Limit: mostUnreviewed})
	waiting, waitingErr := v.Disputes(view.DisputeFilter{Waiting: true}, all)
	doubtful, doubtfulErr := v.Contests(view.ContestFilter{Affected: new(true)}, all)
	overview.Game.Head = verified.Head
	return wrapUp{
		Overview: overview, Verdict: verdict{Result: verified}, Checks: checks, Review: summed, Samples: samples, Cast: v.Roles(), ReviewedActs: reviewed,
		Unreviewed: unreviewed, Waiting: waiting.Items, Doubtful: doubtful.Items,
	}, errors.Join(overviewErr, reviewErr, samplesErr, reviewedErr, unreviewedErr, waitingErr, doubtfulErr)
}
