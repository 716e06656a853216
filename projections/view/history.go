package view

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Moment is an entry in a character's history, with the character's sheet after that entry once every ruling is applied.
type Moment struct {
	Entry
	After Sheet `json:"after"`
}

type moment struct {
	entry         *projections.Entry
	before, after projections.State
}

// History returns what has happened to a character, in the order of the timeline.
func (v Viewer) History(id string, p Paging) (Page[Moment], error) {
	c, err := v.owned(id)
	if err != nil {
		return Page[Moment]{}, err
	}
	var moments []moment
	var before projections.State
	for e, after := range v.r.History(c) {
		moments, before = append(moments, moment{e, before, after}), after
	}
	keep := func(m moment) bool {
		// A history is checked against the public copy, which does not say who complained.
		return v.gate.Sees(m.entry) && !v.aboutComplaint(m.entry) && (kindOf(m.entry) != KindNotice || rowOf(m.entry).inHistory)
	}
	show := func(m moment) Moment { return v.moment(c, m) }
	return pageOfTimeline(moments, p, func(m moment) events.Seq { return m.entry.ID }, keep, show), nil
}

func (v Viewer) moment(c *projections.Character, m moment) Moment {
	v.r = v.r.At(v.occurredAt(m.entry)) // so that the sheet has the power cards that were held then
	v.inHistory = true
	out := Moment{v.entry(m.entry), v.sheetIn(c, m.after)}
	if out.Kind != KindTick {
		return out
	}
	// A tick is told as this character's part of it.
	played := events.Healed{Character: c.ID}
	for _, healed := range out.Healed {
		if healed.Character == c.ID {
			played = healed
		}
	}
	out.Healed = []events.Healed{played}
	house := v.House()
	house.Healing = v.game.HealingOf(m.entry)
	was, _ := v.readingsAround(m.entry)
	then := was.StateBefore(c, m.entry)
	out.Text = text.Sentences(v.tickCause(m.entry, out.By), text.TickPart(house, v.name(c.ID), then.Status, then.Health, played.Amount))
	now := m.before.Health.Damage - m.after.Health.Damage
	switch ruling := v.r.InForce(m.entry, c.ID); {
	case out.Void:
	case ruling != nil:
		out.InForce, out.AsRuled = ruling.ID, v.asRuled(ruling)
	case now != played.Amount:
		out.AsRuled = text.AfterCorrections(text.TickPart(house, v.name(c.ID), m.before.Status, m.before.Health, now))
	}
	return out
}
