package view

import (
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// A ReviewedAct is an act together with the appeals against it and all the findings on them.
// It can also be a dispute that is not an appeal, with its findings.
type ReviewedAct struct {
	Entry    Entry
	Act      *Ruling   // nil for a player's dispute
	Appeals  []Dispute // only the appeals that have findings
	Findings []Finding // in the order in which they were made
	Changes  []ChangeOfMind
	Outcome  events.Outcome // of the gravest finding that counts; "" if there are only replies
	Own      bool           // the caller is an author of the act

	unanswered bool
}

// Unanswered reports whether the act was questioned or found improper, and none of its authors has replied since.
func (m ReviewedAct) Unanswered() bool { return m.unanswered }

// NeedsRemedy is [Ruling.NeedsRemedy]. A player's dispute never needs one.
func (m ReviewedAct) NeedsRemedy() bool { return m.Act != nil && m.Act.NeedsRemedy() }

// ReviewedActs returns the acts whose outcome is one of outcomes. They are sorted in the order of outcomes, and then by id.
func (v Viewer) ReviewedActs(outcomes ...events.Outcome) (reviewed []ReviewedAct, err error) {
	acts, err := v.judgedActs(outcomes)
	for _, act := range acts {
		reviewed = append(reviewed, v.reviewedAct(act))
	}
	return reviewed, err
}

// A judgedAct is a [ReviewedAct] as the fold has it.
type judgedAct struct {
	entry    *projections.Entry
	findings []*projections.Entry // in the order in which they were made
	outcome  events.Outcome
}

func (v Viewer) judged(e *projections.Entry) judgedAct {
	findings := v.findingsAbout(e)
	slices.SortFunc(findings, projections.ByWhenMade)
	return judgedAct{e, findings, v.verdictOf(findings)}
}

// judgedActs chooses and sorts the acts for [Viewer.ReviewedActs].
func (v Viewer) judgedActs(outcomes []events.Outcome) ([]judgedAct, error) {
	if err := v.needStaff(); err != nil {
		return nil, err
	}
	var entries []*projections.Entry
	for _, finding := range v.game.Findings() {
		if v.visible(finding) {
			entries = append(entries, v.actsOf(finding)...)
		}
	}
	slices.SortFunc(entries, byID)
	var acts []judgedAct
	for _, e := range slices.Compact(entries) {
		if act := v.judged(e); slices.Contains(outcomes, act.outcome) {
			acts = append(acts, act)
		}
	}
	slices.SortStableFunc(acts, func(a, b judgedAct) int { return slices.Index(outcomes, a.outcome) - slices.Index(outcomes, b.outcome) })
	return acts, nil
}

func (v Viewer) reviewedAct(act judgedAct) ReviewedAct {
	e := act.entry
	m := ReviewedAct{Entry: v.entry(e), Outcome: act.outcome, Own: v.isOwn(e), unanswered: v.unanswered(act) != nil}
	appeals := map[events.Seq]bool{}
	for _, finding := range act.findings {
		m.Findings = append(m.Findings, v.findingAbout(finding, e))
		for _, id := range finding.Finding().Targets {
			if id > e.ID && v.appealed(v.game.Entry(id)) == e {
				appeals[id] = true
			}
		}
	}
	m.Changes = v.changesOfMind(act.findings, m.Findings)
	for _, id := range slices.Sorted(maps.Keys(appeals)) {
		m.Appeals = append(m.Appeals, v.dispute(v.game.Entry(id)))
	}
	if len(v.conduct(e).Kinds) > 0 {
		m.Act = new(v.logLineWithFavour(e))
	}
	return m
}

// unanswered returns the latest finding that counts against an act and waits for the reply of an author, or nil.
func (v Viewer) unanswered(act judgedAct) *projections.Entry {
	if len(v.r.Authors(act.entry)) == 0 {
		return nil
	}
	for i, finding := range slices.Backward(act.findings) {
		answers := func(later *projections.Entry) bool { return v.answers(later, finding, act.entry) }
		if finding.Finding().Outcome != events.Endorsed && v.counts(finding, act.findings) && !slices.ContainsFunc(act.findings[i+1:], answers) {
			return finding
		}
	}
	return nil
}

// answers reports whether a later finding is the reply of an act's author to an earlier one.
func (v Viewer) answers(later, earlier, act *projections.Entry) bool {
	switch d := later.Finding(); {
	case d.Outcome != events.Reply:
		return false
	case d.Reviewer != "": // it does not matter who imported the file, or when
		return v.r.Authored(act, events.Author{}, d.Reviewer)
	default: // in the game, nobody can reply to a finding before it has been imported
		return later.ID > earlier.ID && v.r.Authored(act, later.By, "")
	}
}
