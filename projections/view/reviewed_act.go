package view

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// A ReviewedAct is an act together with the appeals against it, or a dispute that is
// no appeal, and all that reviewers have said of it.
type ReviewedAct struct {
	Entry    Entry
	Act      *Ruling        // nil for a player's dispute
	Appeals  []Dispute      // those that have findings
	Findings []Finding      // by id
	Outcome  events.Outcome // the gravest that counts; "" if there are only replies
	Own      bool           // the caller is an author of it

	unanswered bool
}

// Unanswered reports whether an act was questioned or found improper, and no author of it has replied since.
func (m ReviewedAct) Unanswered() bool { return m.unanswered }

// ReviewedActs returns the matters with any of some outcomes: in the order of those, and then by id.
func (v Viewer) ReviewedActs(outcomes ...events.Outcome) ([]ReviewedAct, error) {
	if err := v.needStaff(); err != nil {
		return nil, err
	}
	targets := map[events.Seq][]*projections.Entry{} // by matter
	for _, finding := range v.game.Findings() {
		target := v.game.Entry(finding.Finding().Target)
		if id := cmp.Or(v.appealed(target), target).ID; v.visible(finding) && !slices.Contains(targets[id], target) {
			targets[id] = append(targets[id], target)
		}
	}
	var matters []ReviewedAct
	for _, id := range slices.Sorted(maps.Keys(targets)) {
		var outcome events.Outcome
		for _, target := range targets[id] {
			outcome = graver(outcome, v.reviews(target).Outcome)
		}
		if slices.Contains(outcomes, outcome) {
			matters = append(matters, v.matter(v.game.Entry(id), targets[id], outcome))
		}
	}
	slices.SortStableFunc(matters, func(a, b ReviewedAct) int {
		return slices.Index(outcomes, a.Outcome) - slices.Index(outcomes, b.Outcome)
	})
	return matters, nil
}

func (v Viewer) matter(e *projections.Entry, targets []*projections.Entry, outcome events.Outcome) ReviewedAct {
	m := ReviewedAct{Entry: v.entry(e), Findings: v.findingsOn(targets...), Outcome: outcome, Own: v.isOwn(e)}
	for _, target := range targets {
		if target != e {
			m.Appeals = append(m.Appeals, v.dispute(target))
		}
	}
	if len(v.conduct(e).Kinds) == 0 {
		return m
	}
	m.Act = new(v.weighedLine(e))
	// This goes by id, not by made_at: an author cannot have answered what was not yet imported.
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
