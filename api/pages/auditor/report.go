package auditor

import (
	"errors"
	"slices"

	"larpledger/api/pages"
	"larpledger/api/review"
	"larpledger/events"
	"larpledger/projections/concern"
	"larpledger/projections/proof"
	"larpledger/projections/report"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// mostUnreviewed keeps the report of a review that has hardly begun to a few printed pages.
const mostUnreviewed = 40

// An auditReport is the committee's report. It names no player, so that it can be passed around the staff.
type auditReport struct {
	Verdict verdict // on the ledger by itself
	Checks  review.Checks
	Samples []namedSample
	Summary report.Summary
	Review  report.Review
	Cases   []concern.Case
	report.Findings
	Struck []view.Finding // the findings and answers whose words are struck

	// What is still open.
	Unreviewed view.Page[view.Ruling]
	Waiting    []view.Dispute
	Doubtful   []view.Contest

	cast   []view.Sheet
	staff  []view.Member
	titles map[events.Seq]text.Text // of the entries that the report names
}

func (a *auditing) showReport(r *pages.Request) error {
	result, err := verify(r.Context(), a.source(r), proof.Evidence{})
	if err != nil {
		return err
	}
	checks := a.checksOf(r)
	gather := func(p page, v view.Viewer) (auditReport, error) { return gatherReport(p, v, result, checks) }
	return show(a, noClocks, gather, page.reportPage)(r)
}

func gatherReport(p page, v view.Viewer, verified proof.Result, checks review.Checks) (auditReport, error) {
	if !p.ReadOnly() {
		v = v.AsOf(verified.Head.Seq) // play may have gone on since the verification
	}
	all := view.Paging{Limit: view.NoLimit}
	ledger, ledgerErr := v.Ledger()
	staff, staffErr := v.Staff()
	summary, summaryErr := report.SummaryOf(v)
	summed, reviewErr := report.ReviewOf(v)
	findings, findingsErr := report.FindingsOf(v)
	samples, samplesErr := gatherFairness(p, v)
	unreviewed, unreviewedErr := v.Rulings(view.RulingFilter{Wide: true, Discretionary: new(true), Reviewed: new(false)}, view.Paging{Limit: mostUnreviewed})
	waiting, waitingErr := v.Disputes(view.DisputeFilter{Waiting: true}, all)
	doubtful, doubtfulErr := v.Contests(view.ContestFilter{Affected: new(true)}, all)
	if err := errors.Join(ledgerErr, staffErr, summaryErr, reviewErr, findingsErr, samplesErr, unreviewedErr, waitingErr, doubtfulErr); err != nil {
		return auditReport{}, err
	}
	r := auditReport{
		Verdict: verdict{Result: verified}, Checks: checks, Samples: samples, Summary: summary, Review: summed, Findings: findings,
		Unreviewed: unreviewed, Waiting: waiting.Items, Doubtful: doubtful.Items,
		cast: v.Roles(), staff: staff, titles: map[events.Seq]text.Text{},
	}
	r.Struck = slices.DeleteFunc(v.Findings(view.FindingFilter{}, all).Items, func(f view.Finding) bool { return len(f.Strikers) == 0 })
	for _, c := range summed.Concerns {
		r.Cases = append(r.Cases, concern.CaseOf(ledger, c))
	}
	for _, id := range r.entriesNamed() {
		r.titles[id] = v.Title(id)
	}
	return r, nil
}

func (r auditReport) entriesNamed() (ids []events.Seq) {
	for _, g := range r.Groups {
		for _, act := range g.Acts {
			ids = append(ids, act.Entry.ID)
		}
	}
	for _, act := range r.Unreviewed.Items {
		ids = append(ids, act.ID)
	}
	for _, dispute := range r.Waiting {
		ids = append(ids, dispute.ID)
	}
	for _, contest := range r.Doubtful {
		ids = append(ids, contest.ID)
	}
	return ids
}

// look shows the worst result of any check of the ledger.
func (r auditReport) look() gradeLook { return lookOfChecks(r.Verdict.Grade(), r.Checks) }

func (r auditReport) characterName(id string) string {
	if i := slices.IndexFunc(r.cast, func(s view.Sheet) bool { return s.ID == id }); i >= 0 {
		return r.cast[i].Name
	}
	return id
}

func (r auditReport) staffName(id string) string {
	if i := slices.IndexFunc(r.staff, func(m view.Member) bool { return m.ID == id }); i >= 0 {
		return r.staff[i].Name
	}
	return id
}

// faulted returns the groups of acts that were not endorsed. The endorsed ones come after them in r.Groups.
func (r auditReport) faulted() []report.Group {
	return slices.DeleteFunc(slices.Clone(r.Groups), func(g report.Group) bool { return g.Outcome() == events.Endorsed })
}

func (r auditReport) endorsed() []report.Group { return r.Groups[len(r.faulted()):] }

// An openCount is how many things of one sort are still open.
type openCount struct {
	label string
	n     int
}

// open counts what is still open, and leaves out each sort of which there is none.
func (r auditReport) open() []openCount {
	var concerns, unremedied, unanswered int
	for _, c := range r.Cases {
		if !c.Reviewed() {
			concerns++
		}
	}
	for _, g := range r.Groups {
		unremedied, unanswered = unremedied+g.Count(view.ReviewedAct.NeedsRemedy), unanswered+g.Count(view.ReviewedAct.Unanswered)
	}
	return slices.DeleteFunc([]openCount{
		{"Concerns that wait for a reviewer", concerns},
		{"Found improper, and not undone", unremedied},
		{"Acts that wait for the GM’s reply", unanswered},
		{"Acts of judgement not reviewed", r.Review.Unreviewed},
		{"Appeals that nobody has heard", r.Review.UnheardAppeals},
		{"Other disputes that wait for a GM", len(r.Waiting) - r.Review.UnheardAppeals},
		{"Results in doubt after a correction", len(r.Doubtful)},
	}, func(count openCount) bool { return count.n == 0 })
}
