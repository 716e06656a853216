package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
)

// FaultedActs are the acts that one finding questioned or found improper, and that still wait for something.
type FaultedActs struct {
	Finding Finding
	IDs     []events.Seq
	Only    *ReviewedAct // nil if there are several acts
	Case    events.Seq   // the entry whose case shows the acts: the only act, or else the finding
}

// Faulted is what findings have left for staff to do.
type Faulted struct {
	ToReply  []FaultedActs // the caller's own acts that wait for a reply
	ToRemedy []FaultedActs // anyone's acts that need a remedy
}

// Faulted returns what findings have left to do, with the acts of one finding together.
func (v Viewer) Faulted() (Faulted, error) {
	acts, err := v.judgedActs(faultingOutcomes)
	return Faulted{v.showFaults(v.faultsToReply(acts)), v.showFaults(v.faultsToRemedy(acts))}, err
}

// CasesToReply returns the case of each of [Faulted.ToReply]. gm limits them to acts that one GM had a part in, and may be empty.
func (v Viewer) CasesToReply(gm string) (cases []events.Seq, err error) {
	acts, err := v.judgedActs(faultingOutcomes)
	for _, f := range v.faultsToReply(acts) {
		if gm == "" || slices.ContainsFunc(v.r.Authors(f.acts[0]), func(a events.Author) bool { return a.ID == gm }) {
			cases = append(cases, f.caseID())
		}
	}
	return cases, err
}

var faultingOutcomes = []events.Outcome{events.Improper, events.Questioned}

// A fault is [FaultedActs] as the fold has them. Every page of a GM looks for faults, and a finding may be on
// hundreds of acts, so no view is made of an act until a page shows the act.
type fault struct {
	finding *projections.Entry
	acts    []*projections.Entry
}

func (f fault) caseID() events.Seq {
	if len(f.acts) == 1 {
		return f.acts[0].ID
	}
	return f.finding.ID
}

func withFault(faults []fault, finding, act *projections.Entry) []fault {
	i := slices.IndexFunc(faults, func(f fault) bool { return f.finding == finding })
	if i < 0 {
		i, faults = len(faults), append(faults, fault{finding: finding})
	}
	faults[i].acts = append(faults[i].acts, act)
	return faults
}

func (v Viewer) faultsToReply(acts []judgedAct) (faults []fault) {
	for _, act := range acts {
		if !v.isOwn(act.entry) {
			continue
		}
		if finding := v.unanswered(act); finding != nil {
			faults = withFault(faults, finding, act.entry)
		}
	}
	return faults
}

func (v Viewer) faultsToRemedy(acts []judgedAct) (faults []fault) {
	for _, act := range acts {
		if finding := v.unremedied(act); finding != nil {
			faults = withFault(faults, finding, act.entry)
		}
	}
	return faults
}

func (v Viewer) showFaults(faults []fault) (shown []FaultedActs) {
	for _, f := range faults {
		group := FaultedActs{Finding: v.findingAbout(f.finding, f.acts[0]), IDs: idsOf(f.acts), Case: f.caseID()}
		if len(f.acts) == 1 {
			group.Only = new(v.reviewedAct(v.judged(f.acts[0])))
		}
		shown = append(shown, group)
	}
	return shown
}
