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

	unanswered *Finding // the latest that waits for a reply
	improper   *Finding // the latest that counts, and found the act improper
}

// Unanswered reports whether the act was questioned or found improper, and none of its authors has replied since.
func (m ReviewedAct) Unanswered() bool { return m.unanswered != nil }

// NeedsRemedy is [Ruling.NeedsRemedy]. A player's dispute never needs one.
func (m ReviewedAct) NeedsRemedy() bool { return m.Act != nil && m.Act.NeedsRemedy() }

// FaultedActs are the acts that one finding questioned or found improper, and that still wait for something.
type FaultedActs struct {
	Finding Finding
	Acts    []ReviewedAct
}

// Case returns the entry whose case shows the acts: the only act, or else the finding.
func (f FaultedActs) Case() events.Seq {
	if len(f.Acts) == 1 {
		return f.Acts[0].Entry.ID
	}
	return f.Finding.ID
}

// IDs returns the ids of the acts.
func (f FaultedActs) IDs() (ids []events.Seq) {
	for _, act := range f.Acts {
		ids = append(ids, act.Entry.ID)
	}
	return ids
}

// Faulted is what findings have left for staff to do.
type Faulted struct {
	ToReply  []FaultedActs // the caller's own acts that wait for a reply
	ToRemedy []FaultedActs // anyone's acts that need a remedy
}

// Faulted returns what findings have left to do, with the acts of one finding together.
func (v Viewer) Faulted() (f Faulted, err error) {
	add := func(groups []FaultedActs, finding Finding, act ReviewedAct) []FaultedActs {
		i := slices.IndexFunc(groups, func(group FaultedActs) bool { return group.Finding.ID == finding.ID })
		if i < 0 {
			i, groups = len(groups), append(groups, FaultedActs{Finding: finding})
		}
		groups[i].Acts = append(groups[i].Acts, act)
		return groups
	}
	acts, err := v.ReviewedActs(events.Improper, events.Questioned)
	for _, act := range acts {
		if act.Own && act.Unanswered() {
			f.ToReply = add(f.ToReply, *act.unanswered, act)
		}
		if act.NeedsRemedy() {
			f.ToRemedy = add(f.ToRemedy, *act.improper, act)
		}
	}
	return f, err
}

// ReviewedActs returns the acts whose outcome is one of outcomes. They are sorted in the order of outcomes, and then by id.
func (v Viewer) ReviewedActs(outcomes ...events.Outcome) ([]ReviewedAct, error) {
	if err := v.needStaff(); err != nil {
		return nil, err
	}
	found := map[events.Seq]bool{} // by the id of the act
	for _, finding := range v.game.Findings() {
		if v.visible(finding) {
			for _, act := range v.actsOf(finding) {
				found[act.ID] = true
			}
		}
	}
	var acts []ReviewedAct
	for _, id := range slices.Sorted(maps.Keys(found)) {
		e := v.game.Entry(id)
		if all := v.findingsAbout(e); slices.Contains(outcomes, v.verdictOf(all)) {
			acts = append(acts, v.reviewedAct(e, all))
		}
	}
	slices.SortStableFunc(acts, func(a, b ReviewedAct) int {
		return slices.Index(outcomes, a.Outcome) - slices.Index(outcomes, b.Outcome)
	})
	return acts, nil
}

// reviewedAct takes all the findings about e.
func (v Viewer) reviewedAct(e *projections.Entry, all []*projections.Entry) ReviewedAct {
	slices.SortFunc(all, projections.ByWhenMade)
	m := ReviewedAct{Entry: v.entry(e), Changes: v.changesOfMind(all), Outcome: v.verdictOf(all), Own: v.isOwn(e)}
	appeals := map[events.Seq]bool{}
	for _, finding := range all {
		m.Findings = append(m.Findings, v.findingAbout(finding, e))
		for _, id := range finding.Finding().Targets {
			if id > e.ID && v.appealed(v.game.Entry(id)) == e {
				appeals[id] = true
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(appeals)) {
		m.Appeals = append(m.Appeals, v.dispute(v.game.Entry(id)))
	}
	if len(v.conduct(e).Kinds) == 0 {
		return m
	}
	m.Act = new(v.logLineWithFavour(e))
	for i, finding := range all {
		shown := &m.Findings[i]
		if !*shown.Counts || shown.Outcome == events.Endorsed {
			continue
		}
		if shown.Outcome == events.Improper {
			m.improper = shown
		}
		if !slices.ContainsFunc(all[i+1:], func(later *projections.Entry) bool { return v.answers(later, finding, e) }) {
			m.unanswered = shown
		}
	}
	return m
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
