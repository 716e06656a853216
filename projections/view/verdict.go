package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// An act and the appeals against it have one verdict. Each reviewer's part in it is their latest finding on any of them.

// actOf returns the act that e appeals against, or else e.
func (v Viewer) actOf(e *projections.Entry) *projections.Entry { return cmp.Or(v.appealed(e), e) }

// actsOf returns the acts that a finding is about, each once. An entry that is no act and no appeal stands for itself.
func (v Viewer) actsOf(finding *projections.Entry) []*projections.Entry {
	if finding.AnswersComplaint() {
		return nil
	}
	acts := v.game.TargetsOf(finding.Finding())
	for i, target := range acts {
		acts[i] = v.actOf(target)
	}
	slices.SortFunc(acts, byID)
	return slices.Compact(acts)
}

// findingsAbout returns the findings on an act and on the appeals against it, by id. e is the act or one of those appeals.
func (v Viewer) findingsAbout(e *projections.Entry) []*projections.Entry {
	act := v.actOf(e)
	return slices.DeleteFunc(v.r.FindingsWithDisputes(act), func(finding *projections.Entry) bool {
		// The reviewer of a joint finding had no hand in its targets then, but may since have answered a contest among them.
		d := finding.Finding()
		return v.targetUnder(act, finding) == nil || d.Target == 0 && d.Judges() && v.r.Authored(act, finding.By, d.Reviewer)
	})
}

// targetUnder returns the target by which a finding is about an act: the act itself, or else an appeal against it, or nil.
func (v Viewer) targetUnder(act, finding *projections.Entry) *projections.Entry {
	if finding.Finding().IsOn(act.ID) {
		return act
	}
	for _, id := range finding.Finding().Targets {
		if target := v.game.Entry(id); v.appealed(target) == act {
			return target
		}
	}
	return nil
}

// judges reports whether a finding is a judgement, by someone who had no hand in the act.
func (v Viewer) judges(finding *projections.Entry) bool {
	d := finding.Finding()
	return d.Judges() && (d.Target == 0 || !v.hadAHandIn(v.game.Entry(d.Target), finding.By, d.Reviewer))
}

// follows reports whether one finding is a later judgement by the reviewer of another.
func (v Viewer) follows(later, earlier *projections.Entry) bool {
	return projections.ByWhenMade(later, earlier) > 0 && v.r.SameReviewer(later, earlier) && v.judges(later)
}

// counts reports whether a finding is its reviewer's latest judgement. all has every finding about the same act.
func (v Viewer) counts(finding *projections.Entry, all []*projections.Entry) bool {
	// From the newest, which ends the search at once for all but one of a reviewer's many findings.
	for _, other := range slices.Backward(all) {
		if v.follows(other, finding) {
			return false
		}
	}
	return v.judges(finding)
}

// countsFor reports whether a finding is its reviewer's latest judgement of an act.
func (v Viewer) countsFor(act, finding *projections.Entry) bool {
	all := v.findingsAbout(act)
	return slices.Contains(all, finding) && v.counts(finding, all)
}

// replaced reports whether a finding's reviewer has since judged the same entry again, or has come to another
// outcome about an act. To give an act the outcome that they gave its appeal replaces nothing.
func (v Viewer) replaced(act, finding *projections.Entry) bool {
	target := v.targetUnder(act, finding)
	return target != nil && v.judges(finding) && slices.ContainsFunc(v.findingsAbout(act), func(other *projections.Entry) bool {
		return (other.Finding().IsOn(target.ID) || other.Finding().Outcome != finding.Finding().Outcome) && v.follows(other, finding)
	})
}

// ActsJudgedBy returns for how many acts a finding is its reviewer's latest judgement.
func (l Ledger) ActsJudgedBy(finding *projections.Entry) int {
	return len(slices.DeleteFunc(l.actsOf(finding), func(act *projections.Entry) bool { return !l.countsFor(act, finding) }))
}

// Gravity lists the outcomes that judge an act, from the mildest to the gravest.
var Gravity = []events.Outcome{events.Endorsed, events.Questioned, events.Improper}

// verdictOf returns the gravest outcome that counts among the findings about one act, or "" if there is none.
func (v Viewer) verdictOf(all []*projections.Entry) events.Outcome {
	for _, outcome := range slices.Backward(Gravity) {
		if slices.ContainsFunc(all, func(finding *projections.Entry) bool {
			return finding.Finding().Outcome == outcome && v.counts(finding, all)
		}) {
			return outcome
		}
	}
	return ""
}

// A ChangeOfMind is a finding, and an earlier one with another outcome that it replaced under the same reviewer's name.
type ChangeOfMind struct {
	Reviewer string
	From, To Finding
}

// changesOfMind returns the changes among the findings about one act, which must be in the order in which they were made.
// shown has the view of each finding.
func (v Viewer) changesOfMind(all []*projections.Entry, shown []Finding) (changes []ChangeOfMind) {
	for i, earlier := range all {
		next := slices.IndexFunc(all[i:], func(later *projections.Entry) bool { return v.follows(later, earlier) })
		if next < 0 || !v.judges(earlier) {
			continue
		}
		if later := all[i+next]; later.Finding().Outcome != earlier.Finding().Outcome {
			changes = append(changes, ChangeOfMind{v.r.Reviewer(later), shown[i], shown[i+next]})
		}
	}
	return changes
}
