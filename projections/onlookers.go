package projections

import "larpledger/events"

// Onlookers returns the parties to the other entries that e may change, such as a dispute that e answers.
// Their players might not be allowed to see e, but their pages must be made again. A character may be listed twice.
func (g *Game) Onlookers(e *Entry) (onlookers []*Character) {
	add := func(changed *Entry) {
		if changed != nil {
			onlookers = append(onlookers, changed.Parties...)
		}
	}
	if e.KnockOn != nil {
		for _, contest := range e.KnockOn.Affected {
			add(contest)
		}
	}
	if f := e.Finding(); f != nil && f.Judges() {
		for _, target := range g.TargetsOf(f) {
			if target.IsDispute() {
				add(target)
			}
		}
	}
	switch d := e.Data.(type) {
	case *events.StaffDismissed:
		for _, call := range g.calls {
			if g.Now().Call(call).Abandoned {
				add(call)
			}
		}
	case *events.RulingIssued:
		add(g.Entry(d.Dispute))
		if revoked := g.Entry(d.Target); d.Kind == events.Revoke && revoked != nil && revoked.Ruling() != nil {
			add(g.Entry(revoked.Ruling().Dispute))
			if _, call := g.Event(revoked.ID - 1); call != nil && call.IsCall() && g.Now().Death(call) == revoked {
				add(call)
			}
		}
	}
	return onlookers
}
