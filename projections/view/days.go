package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// tickCause tells why there was a tick, and which day it was if several passed at once.
func (v Viewer) tickCause(tick *projections.Entry, by *Author) text.Text {
	if days := v.game.Days(tick); days != nil {
		return text.OneOfDays(by.Called(), slices.Index(days, tick)+1, len(days))
	}
	return text.TickCause(tick.Data.(*events.HealingTicked).Scheduled, by.Called())
}

// tellDays makes out tell of all the days that passed at once, and of what they healed in all.
func (v Viewer) tellDays(days []*projections.Entry, out *Entry) {
	total := map[string]int{}
	for _, day := range days {
		for _, part := range v.ownedParts(day.Data.(*events.HealingTicked).Healed) {
			total[part.Character] += part.Amount
		}
	}
	out.Text, out.AsRuled = text.Sentences(text.DaysPassed(out.By.Called(), len(days)), v.tellHealed(total)), ""
}

// tellHealed tells of the points that each character was healed, which are given by id.
func (v Viewer) tellHealed(total map[string]int) text.Text {
	if v.onlyCounts(len(total)) {
		return text.TickHealedMany(len(total))
	}
	var healed []text.Healed
	for _, c := range v.gate.Owned() {
		if amount := total[c.ID]; amount > 0 {
			healed = append(healed, text.Healed{Who: v.name(c.ID), Amount: amount})
		}
	}
	return text.TickHealed(healed)
}

// rulingsOnDays returns the rulings by which one command ruled on each of several days. It returns nil unless e is one such ruling.
func (v Viewer) rulingsOnDays(e *projections.Entry) []*projections.Entry {
	if subject, _ := v.game.Subject(e); e.Ruling() == nil || v.game.Days(subject) == nil {
		return nil
	}
	return v.game.Batch(e)
}

// AsNews returns an entry as news of it is told. Several days that passed at once are one piece of news, as is a ruling on them all.
func (v Viewer) AsNews(id events.Seq) (Entry, error) {
	e, err := v.find(id, noEntry, nil)
	if err != nil {
		return Entry{}, err
	}
	out := v.entry(e)
	if days := v.game.Days(e); days != nil {
		v.tellDays(days, &out)
	} else if rulings := v.rulingsOnDays(e); rulings != nil {
		out.Text = text.Sentences(out.Text, text.RuledForDays(len(rulings)))
	}
	return out, nil
}
