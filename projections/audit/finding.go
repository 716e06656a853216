package audit

import (
	"slices"
	"strings"

	"larpledger/events"
	"larpledger/projections"
)

// checkFinding checks that a finding says why, that it is on entries that can have it, and that nobody judges their own act.
func (a *auditor) checkFinding(e *events.Event, f *projections.Finding) {
	outcomes := []events.Outcome{events.Endorsed, events.Questioned, events.Improper, events.Reply}
	if events.Is[*events.JointFindingRecorded](e.Data) {
		outcomes = append(outcomes, events.DealtWith)
	}
	switch {
	case !slices.Contains(outcomes, f.Outcome):
		a.object(e.Seq, "%q is not an outcome", f.Outcome)
	case len(f.Targets) == 0 || len(f.Targets) > projections.MaxTargets:
		a.object(e.Seq, "a finding cannot be on %d entries", len(f.Targets))
	case f.Outcome != events.Endorsed && strings.TrimSpace(f.Text) == "":
		a.object(e.Seq, "every finding but an endorsement says why")
	case f.Answers != nil && strings.TrimSpace(f.Answers.Complaint) == "":
		a.object(e.Seq, "the answer to a complaint says what was alleged")
	case f.Answers != nil && (f.Answers.Character != projections.Withheld || !a.withheld(e)):
		a.character(e.Seq, f.Answers.Character)
	}
	now := a.game.Now()
	// A plain finding on an appeal against its author's own act is stored, and does not count.
	plain := events.Is[*events.FindingRecorded](e.Data)
	own := now.HadAHandIn
	if plain {
		own = now.Authored
	}
	for i, id := range f.Targets {
		switch target := a.game.Entry(id); {
		case plain && (target == nil || !now.Reviewable(target)):
			a.object(e.Seq, "there is no act or dispute %d to review", id)
		case target == nil:
			a.object(e.Seq, "there is no entry %d to review", id)
		case i > 0 && id <= f.Targets[i-1]:
			a.object(e.Seq, "a finding lists its entries once each, in order")
		case f.Outcome != events.Reply && own(target, e.By, f.Reviewer):
			a.object(e.Seq, "an author of entry %d can only reply to what is found of it", id)
		}
	}
}
