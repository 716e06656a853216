package projections

import (
	"maps"
	"slices"

	"larpledger/events"
)

// addDispute indexes a dispute. If it is about a contest and names nobody to
// be against, it is against the contest's other side.
func (g *Game) addDispute(e *Entry, d *events.DisputeRaised) {
	against := d.Against
	if target := g.Entry(d.Target); against == "" && target != nil && target.contest != nil {
		contest := g.Now().Contest(target)
		if side := contest.SideOf(d.Character); side != "" {
			against = contest.Side(side.Other()).Character
		}
	}
	e.Parties = g.charactersByID(d.Character, against)
	push(g, &g.disputes, e)
	put(g, g.unheard, e.ID, e)
	g.stopDisputedBout(d)
	putAtEnd(g, g.responses, entryParty{d.Target, d.Character}, e)
}

func (g *Game) addRuling(e *Entry, d *events.RulingIssued) {
	push(g, &g.rulings, e)
	target := g.Entry(d.Target)
	switch {
	case d.Kind == events.Adjust:
		e.Parties = g.charactersByID(d.Character)
		g.addStep(e, e.Parties)
	case d.Kind == events.Decree:
		e.Parties, e.Everyone = g.charactersByID(d.To...), len(d.To) == 0
	case target != nil && target != e:
		g.ruleOn(target, e)
	}
	g.answerDispute(e, d)
}

func (g *Game) answerDispute(e *Entry, d *events.RulingIssued) {
	dispute := g.Entry(d.Dispute)
	if dispute == nil || !dispute.IsDispute() {
		return
	}
	push(g, &dispute.rulings, e)
	if g.hears(e.By, dispute) {
		drop(g, g.unheard, dispute.ID)
	}
	if d.Kind != events.Decree {
		// The dispute's parties are told of the ruling that answers it, whatever that ruling targets.
		for _, c := range dispute.Parties {
			if !slices.Contains(e.Parties, c) {
				e.Parties = append(slices.Clip(e.Parties), c)
			}
		}
	}
}

// hears reports whether a member of staff is sure to have no hand in what a dispute is about. Anyone may yet answer a contest that waits.
func (g *Game) hears(staff events.Author, dispute *Entry) bool {
	target := g.disputed(dispute)
	if target == nil {
		return dispute.Data.(*events.DisputeRaised).Target == 0
	}
	return g.pending[target.ID] == nil && !g.Now().Authored(target, staff, "")
}

// DisputesThatMayWait returns the disputes by id, but may leave out any that stands answered by someone who had no hand in
// what it is about. In a long game that is nearly all of them.
func (r Reading) DisputesThatMayWait() []*Entry {
	if !r.Knows(r.game.chain.Head.Seq) {
		return r.game.disputes
	}
	return slices.SortedFunc(maps.Values(r.game.unheard), byID)
}

// ruleOn applies an override, a void, an uphold or a revocation, at the position of the entry whose effect it changes.
func (g *Game) ruleOn(target, ruling *Entry) {
	subject, character := g.Subject(ruling)
	ruling.Parties, ruling.Everyone, ruling.anonymous = target.Parties, target.Everyone, target.anonymous
	if character != "" && target.Everyone {
		ruling.Parties, ruling.Everyone = g.charactersByID(character), false
	}
	touched := ruling.Parties
	if ruling.Everyone {
		touched = g.characters
	}
	g.correct(ruling, subject, touched, ruling.ID, func() { push(g, &target.rulings, ruling) })
	if undone := target.Ruling(); undone != nil {
		if dispute := g.Entry(undone.Dispute); dispute != nil && dispute.IsDispute() {
			put(g, g.unheard, dispute.ID, dispute)
		}
	}
	g.applyStrikes(subject) // in case it revokes a strike
}

// Subject returns the entry whose effect a ruling changes. If the ruling changes one character's
// part of a tick, it returns that character too. A revocation has the same subject as the ruling
// that it revokes. An adjustment or a decree is its own subject.
func (g *Game) Subject(ruling *Entry) (subject *Entry, character string) {
	d := ruling.Ruling()
	if d == nil {
		return ruling, ""
	}
	target := g.Entry(d.Target)
	switch {
	case target == nil || target.ID >= ruling.ID:
		return ruling, ""
	case d.Kind == events.Revoke:
		return g.Subject(target)
	}
	return target, d.Character
}
