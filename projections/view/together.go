package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// Together returns the contests of a round, or the entries of damage or healing that was dealt to several characters
// at once. id is any one of those entries. It is only for staff.
func (v Viewer) Together(id events.Seq) ([]Entry, error) {
	if err := v.needStaff(); err != nil {
		return nil, err
	}
	e, err := v.find(id, noEntry, nil)
	if err != nil {
		return nil, err
	}
	together := v.game.Together(e)
	if together == nil {
		return nil, problem.NotFound("Entry %d was not dealt to several characters at once.", id)
	}
	return v.EntriesBetween(together[0].ID, together[len(together)-1].ID), nil
}

// Batch returns the ids of the entries by which one command did the same thing several times. id is
// any one of those entries. It returns nil for any other entry, and to a player.
func (v Viewer) Batch(id events.Seq) []events.Seq {
	if e := v.game.Entry(id); v.gate.Staff() && v.visible(e) {
		return idsOf(v.game.Batch(e))
	}
	return nil
}

// Happenings returns the game's entries by id, with one line for each batch, and none for a player's confirmation
// or for a dose that leaves its holder standing. It is only for staff.
func (v Viewer) Happenings(p Paging) (Page[Entry], error) {
	if err := v.needStaff(); err != nil {
		return Page[Entry]{}, err
	}
	v.inBrief = true
	keep := func(e *projections.Entry) bool {
		fell := func(c *projections.Character) bool { return v.r.KnockedOut(c, e) }
		return v.leads(e) && !e.IsConfirmation() && (!e.IsDose() || slices.ContainsFunc(e.Parties, fell))
	}
	return pageOf(v.game.Entries(), p, entryID, keep, v.happening), nil
}

// MostRulingsCounted is how many further lines [Viewer.RulingsByOthers] counts exactly. It stops at one more.
const MostRulingsCounted = 100

// RulingsByOthers returns the override log after a seq, newest first, without the caller's own lines. It has one line for each batch, and is only for staff.
func (v Viewer) RulingsByOthers(after events.Seq, limit int) (Sample[Ruling], error) {
	if err := v.needStaff(); err != nil {
		return Sample[Ruling]{}, err
	}
	var sample Sample[Ruling]
	for _, e := range slices.Backward(v.game.Rulings()) {
		if e.ID <= after || sample.More() > MostRulingsCounted {
			break
		}
		if v.rulerOf(e).ID == v.caller.ID || !v.leads(e) {
			continue
		}
		if sample.Count++; sample.Count <= limit {
			sample.Items = append(sample.Items, v.batchLine(e))
		}
	}
	return sample, nil
}

// batchLine is [Viewer.logLine], with sentences that tell of the whole batch if e is a ruling.
func (v Viewer) batchLine(e *projections.Entry) Ruling {
	line := v.logLine(e)
	if e.Ruling() != nil {
		line.Text = v.happening(e).Text
	}
	return line
}

// rulerOf returns who made the ruling, or named the winner, that put e in the override log.
func (v Viewer) rulerOf(e *projections.Entry) events.Author {
	if e.IsContest() {
		return v.conduct(e).By
	}
	return e.By
}

// leads reports whether the caller sees e, and e is the first of its batch or is in none.
func (v Viewer) leads(e *projections.Entry) bool {
	batch := v.game.Batch(e)
	return v.visible(e) && (batch == nil || batch[0] == e)
}

// happening shows an entry. If the entry leads a batch, its sentences tell of the whole batch.
func (v Viewer) happening(e *projections.Entry) Entry {
	if batch := v.game.Batch(e); len(batch) > 1 {
		return v.tellBatch(batch)
	}
	return v.entry(e)
}

// tellBatch shows the first entry of a batch, with sentences that tell of the whole batch.
func (v Viewer) tellBatch(batch []*projections.Entry) Entry {
	out := v.entry(batch[0])
	switch subject, _ := v.game.Subject(batch[0]); {
	case out.Kind == KindTick:
		v.tellDays(batch, &out)
	case out.Kind == KindContest:
		out.Text = v.roundText(batch)
	case out.Kind == KindCondition:
		out.Text = text.ConditionSet(out.By.Called(), text.Say("%d characters", len(batch)), v.game.Condition(out.ID).ConditionSet)
	case out.Kind == KindConditionEnded:
		out.Text = text.ConditionEndedForSeveral(out.By.Called(), len(batch), v.game.ConditionOf(batch[0]).Name)
	case out.Kind == KindDamage:
		out.Text = text.DamageToSeveral(len(batch), *out.Amount, out.Cause)
	case out.Kind == KindHealing:
		out.Text = text.HealingOfSeveral(len(batch), *out.Amount, out.Cause)
	case subject.PlaceInRound() > 0:
		out.Text = text.Sentences(out.Text, text.RuledForRound(len(batch)))
		return out
	case v.game.Days(subject) != nil:
		out.Text = text.Sentences(out.Text, text.RuledForDays(len(batch)))
		return out
	default:
		out.Text = text.Sentences(out.Text, text.RuledForSeveral(len(batch)))
		return out
	}
	var void, otherwise int
	for _, member := range batch {
		if v.r.Effect(member).Void {
			void++
		} else if v.r.InForce(member, "") != nil {
			otherwise++
		}
	}
	out.Void, out.AsRuled = void == len(batch), text.SeveralRuledOn(len(batch), void, otherwise)
	return out
}

// EntriesBetween returns the entries that the caller may see with ids from first to last, such as the entries of one command.
func (v Viewer) EntriesBetween(first, last events.Seq) []Entry {
	var entries []Entry
	for id := first; id <= last; id++ {
		if e := v.game.Entry(id); v.visible(e) {
			entries = append(entries, v.entry(e))
		}
	}
	return entries
}
