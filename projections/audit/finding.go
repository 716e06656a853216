package audit

import (
	"slices"
	"strings"

	"larpledger/events"
)

// checkFinding checks that a finding's target is an act or a dispute, and that nobody judges their own act.
func (a *auditor) checkFinding(e *events.Event, d *events.FindingRecorded) {
	switch now, target := a.game.Now(), a.game.Entry(d.Target); {
	case !slices.Contains([]events.Outcome{events.Endorsed, events.Questioned, events.Improper, events.Reply}, d.Outcome):
		a.object(e.Seq, "%q is not an outcome", d.Outcome)
	case target == nil || !now.Reviewable(target):
		a.object(e.Seq, "there is no act or dispute %d to review", d.Target)
	case d.Outcome != events.Endorsed && strings.TrimSpace(d.Text) == "":
		a.object(e.Seq, "every finding but an endorsement says why")
	case d.Outcome != events.Reply && now.Authored(target, e.By, d.Reviewer):
		a.object(e.Seq, "an author of entry %d can only reply to what is found of it", d.Target)
	}
}
