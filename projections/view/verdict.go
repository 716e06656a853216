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

// findingsAbout returns the findings on an act and on the appeals against it, by id. e is the act or one of those appeals.
func (v Viewer) findingsAbout(e *projections.Entry) []*projections.Entry {
	act := v.actOf(e)
	return slices.DeleteFunc(v.r.FindingsWithDisputes(act), func(finding *projections.Entry) bool { return v.actOf(v.targetOf(finding)) != act })
}

func (v Viewer) targetOf(finding *projections.Entry) *projections.Entry {
	return v.game.Entry(finding.Finding().Target)
}

// judges reports whether a finding is a judgement, by someone who had no hand in the act.
func (v Viewer) judges(finding *projections.Entry) bool {
	d := finding.Finding()
	return d.Outcome != events.Reply && !v.hadAHandIn(v.targetOf(finding), finding.By, d.Reviewer)
}

// follows reports whether one finding is a later judgement by the reviewer of another.
func (v Viewer) follows(later, earlier *projections.Entry) bool {
	return projections.ByWhenMade(later, earlier) > 0 && v.r.SameReviewer(later, earlier) && v.judges(later)
}

// counts reports whether a finding is its reviewer's latest judgement. all has every finding about the same act.
func (v Viewer) counts(finding *projections.Entry, all []*projections.Entry) bool {
	return v.judges(finding) && !slices.ContainsFunc(all, func(other *projections.Entry) bool { return v.follows(other, finding) })
}

// replaced reports whether a finding's reviewer has since judged the same entry again, or has come to another
// outcome. To give an act the outcome that they gave its appeal replaces nothing.
func (v Viewer) replaced(finding *projections.Entry, all []*projections.Entry) bool {
	d := finding.Finding()
	return v.judges(finding) && slices.ContainsFunc(all, func(other *projections.Entry) bool {
		return (other.Finding().Target == d.Target || other.Finding().Outcome != d.Outcome) && v.follows(other, finding)
	})
}

// gravity lists the outcomes that judge an act, from the mildest to the gravest.
var gravity = []events.Outcome{events.Endorsed, events.Questioned, events.Improper}

// verdictOf returns the gravest outcome that counts among the findings about one act, or "" if there is none.
func (v Viewer) verdictOf(all []*projections.Entry) events.Outcome {
	for _, outcome := range slices.Backward(gravity) {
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
func (v Viewer) changesOfMind(all []*projections.Entry) (changes []ChangeOfMind) {
	for i, earlier := range all {
		next := slices.IndexFunc(all[i:], func(later *projections.Entry) bool { return v.follows(later, earlier) })
		if next < 0 || !v.judges(earlier) {
			continue
		}
		if later := all[i+next]; later.Finding().Outcome != earlier.Finding().Outcome {
			changes = append(changes, ChangeOfMind{v.r.Reviewer(later), v.finding(earlier), v.finding(later)})
		}
	}
	return changes
}
