package view

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// A ReviewedAct is an act together with the appeals against it and all the findings on them.
// It can also be a dispute that is not an appeal, with its findings.
type ReviewedAct struct {
	Entry    Entry
	Act      *Ruling        // nil for a player's dispute
	Appeals  []Dispute      // only the appeals that have findings
	Findings []Finding      // by id
	Outcome  events.Outcome // of the gravest finding that counts; "" if there are only replies
	Own      bool           // the caller is an author of the act

	unanswered bool
}

// Unanswered reports whether the act was questioned or found improper, and none of its authors has replied since.
func (m ReviewedAct) Unanswered() bool { return m.unanswered }

// ReviewedActs returns the acts whose outcome is one of outcomes. They are sorted in the order of outcomes, and then by id.
func (v Viewer) ReviewedActs(outcomes ...events.Outcome) ([]ReviewedAct, error) {
	if err := v.needStaff(); err != nil {
		return nil, err
	}
	targets := map[events.Seq][]*projections.Entry{} // the entries that have findings, by the id of their act
	for _, finding := range v.game.Findings() {
		target := v.game.Entry(finding.Finding().Target)
		if id := cmp.Or(v.appealed(target), target).ID; v.visible(finding) && !slices.Contains(targets[id], target) {
			targets[id] = append(targets[id], target)
		}
	}
	var acts []ReviewedAct
	for _, id := range slices.Sorted(maps.Keys(targets)) {
		var outcome events.Outcome
		for _, target := range targets[id] {
			outcome = graver(outcome, v.reviews(target).Outcome)
		}
		if slices.Contains(outcomes, outcome) {
			acts = append(acts, v.reviewedAct(v.game.Entry(id), targets[id], outcome))
		}
	}
	slices.SortStableFunc(acts, func(a, b ReviewedAct) int {
		return slices.Index(outcomes, a.Outcome) - slices.Index(outcomes, b.Outcome)
	})
	return acts, nil
}

func (v Viewer) reviewedAct(e *projections.Entry, targets []*projections.Entry, outcome events.Outcome) ReviewedAct {
	m := ReviewedAct{Entry: v.entry(e), Findings: v.findingsOn(targets...), Outcome: outcome, Own: v.isOwn(e)}
	for _, target := range targets {
		if target != e {
			m.Appeals = append(m.Appeals, v.dispute(target))
		}
	}
	if len(v.conduct(e).Kinds) == 0 {
		return m
	}
	m.Act = new(v.logLineWithFavour(e))
	// Findings are taken in order of id, not of made_at: an author cannot have replied to a finding before it was imported.
	for _, f := range m.Findings {
		switch own := v.r.Authored(e, v.game.Entry(f.ID).By, f.Reviewer); {
		case own && f.Outcome == events.Reply:
			m.unanswered = false
		case !own && *f.Counts && f.Outcome != events.Endorsed:
			m.unanswered = true
		}
	}
	return m
}
