package projections

import (
	"slices"

	"larpledger/events"
)

// Batch returns the entries by which one command did the same thing several times. The command dealt damage, healing
// or a condition to several characters, played a round of a brawl, let several days pass, or ruled on each
// entry of another batch. Batch returns nil unless e is one such entry. Only a round can have a single entry.
func (g *Game) Batch(e *Entry) []*Entry {
	switch {
	case e.PlaceInRound() > 0:
		return g.round(e)
	case e.isTickByHand():
		return g.Days(e)
	case g.ConditionOf(e) != nil:
		return g.conditionBatch(e)
	case e.kind.Result != AmountResult && e.Ruling() == nil:
		return nil
	}
	// A file of slips is one command too, but there each entry has a slip of its own.
	return g.wholeCommand(e, func(other *Entry, first bool) bool { return other.kind == e.kind && (first || other.Slip() == 0) })
}

// Days returns the ticks by which a GM let several days pass in one command. It returns nil unless e is one such tick.
func (g *Game) Days(e *Entry) []*Entry {
	if !e.isTickByHand() {
		return nil
	}
	return g.wholeCommand(e, func(day *Entry, _ bool) bool { return day.isTickByHand() })
}

func (e *Entry) isTickByHand() bool {
	tick, ok := e.Data.(*events.HealingTicked)
	return ok && !tick.Scheduled
}

// round returns the contests of the round that e is in.
func (g *Game) round(e *Entry) (round []*Entry) {
	command, _ := g.Command(e.ID)
	for seq := command.First; seq <= command.Receipt.Seq; seq++ {
		if other := g.Entry(seq); other != nil && other.PlaceInRound() > 0 {
			round = append(round, other)
		}
	}
	return round
}

// conditionBatch is [Game.Batch] for an entry that sets or ends a condition. Doses are in no batch, even if they follow in the command.
func (g *Game) conditionBatch(e *Entry) []*Entry {
	if e.IsDose() {
		return nil
	}
	batch, _ := g.startOfCommand(e, func(other *Entry, _ bool) bool { return other.kind == e.kind && g.ConditionOf(other) != nil })
	return batch
}

// wholeCommand is startOfCommand, but returns nil unless those entries are the whole command.
func (g *Game) wholeCommand(e *Entry, alike func(other *Entry, first bool) bool) []*Entry {
	if batch, whole := g.startOfCommand(e, alike); whole {
		return batch
	}
	return nil
}

// startOfCommand returns the entries that e's command starts with, for as long as each is one event and is alike.
// It returns nil if there are fewer than two.
func (g *Game) startOfCommand(e *Entry, alike func(other *Entry, first bool) bool) (batch []*Entry, whole bool) {
	command, _ := g.Command(e.ID)
	seq := command.First
	for ; seq <= command.Receipt.Seq && g.Entry(seq) != nil && alike(g.Entry(seq), seq == command.First); seq++ {
		batch = append(batch, g.Entry(seq))
	}
	if len(batch) < 2 {
		return nil, false
	}
	return batch, seq > command.Receipt.Seq
}

// WholeAct returns e's batch if a reviewer judges the batch as one act, and otherwise nil. These are one act: a round,
// several days, setting or ending a condition for several characters, and the rulings on any of those.
// Damage or healing for several characters is one act for each character, since the GM chose each of them.
func (g *Game) WholeAct(e *Entry) []*Entry {
	if subject, _ := g.Subject(e); subject.PlaceInRound() == 0 && !subject.isTickByHand() && g.ConditionOf(subject) == nil {
		return nil
	}
	if batch := g.Batch(e); len(batch) > 1 && slices.Contains(batch, e) {
		return batch
	}
	return nil
}

// Together is [Game.Batch] for entries that can be voided together. It returns nil for a ruling.
func (g *Game) Together(e *Entry) []*Entry {
	if e.Ruling() != nil {
		return nil
	}
	return g.Batch(e)
}
