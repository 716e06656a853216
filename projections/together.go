package projections

import "slices"

// Batch returns the entries by which one command did the same thing several times: it dealt damage, healing or a condition to several
// characters, played a round of a brawl, let several days pass, or ruled on each entry of another batch. It returns nil unless e is one such entry.
func (g *Game) Batch(e *Entry) []*Entry {
	command, ok := g.Command(e.ID)
	if ok && e.PlaceInRound() > 0 {
		return g.round(command)
	}
	if ok && g.ConditionOf(e) != nil {
		return g.conditionBatch(e, command)
	}
	if days := g.Days(e); days != nil {
		return days
	}
	if !ok || e.kind.Result != AmountResult && e.Ruling() == nil || command.First == command.Receipt.Seq {
		return nil
	}
	var batch []*Entry
	for seq := command.First; seq <= command.Receipt.Seq; seq++ {
		other := g.Entry(seq)
		// A file of slips is one command too, but there each entry has a slip of its own.
		if other == nil || other.kind != e.kind || seq > command.First && other.Slip() != 0 {
			return nil
		}
		batch = append(batch, other)
	}
	return batch
}

// WholeAct returns e's batch if that is one act to review: a round, several days, a condition for several or its end, or the rulings on one of those. Otherwise it
// returns nil. Damage or healing for several characters is an act for each, since the GM chose each of them.
func (g *Game) WholeAct(e *Entry) []*Entry {
	if subject, _ := g.Subject(e); subject.PlaceInRound() == 0 && !subject.isTickByHand() && g.ConditionOf(subject) == nil {
		return nil
	}
	if batch := g.Batch(e); len(batch) > 1 && slices.Contains(batch, e) {
		return batch
	}
	return nil
}

// Together is [Game.Batch] for what can be voided. It returns nil for a ruling.
func (g *Game) Together(e *Entry) []*Entry {
	if e.Ruling() != nil {
		return nil
	}
	return g.Batch(e)
}
