package view

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

func (v Viewer) showDamage(e *projections.Entry, d *events.DamageDealt, out *Entry) {
	v.showSingle(e, out)
	out.Character, out.Amount, out.Cause = d.Character, &d.Amount, d.Cause
	out.Text = text.Damage(v.name(out.Character), d.Amount, out.Cause)
}

func (v Viewer) showHealing(e *projections.Entry, d *events.HealingGiven, out *Entry) {
	v.showSingle(e, out)
	out.Character, out.Amount, out.Cause = d.Character, &d.Amount, d.Cause
	out.Healer, out.Power = d.Healer, v.power(d.Healer, d.Power)
	dead := v.r.HealsTheDead(e)
	if patient := v.game.Character(d.Character); patient != nil && v.gate.Owns(patient) {
		if out.Regained = new(0); !dead {
			*out.Regained = min(d.Amount, v.r.StateBefore(patient, e).Health.Damage)
		}
	}
	out.Text = text.Healing{
		Patient: v.name(d.Character), Healer: text.If(d.Healer != d.Character, v.name(d.Healer)), Card: text.If(d.Healer != "", out.Power.words()),
		Amount: d.Amount, Regained: out.Regained, Dead: dead, Cause: d.Cause,
	}.Story()
}

func (v Viewer) showCare(e *projections.Entry, d *events.CareSet, out *Entry) {
	v.showSingle(e, out)
	out.Character, out.Care = d.Character, d.Care
	out.Text = text.Care(v.name(out.Character), out.Care)
}

func (v Viewer) showTick(e *projections.Entry, d *events.HealingTicked, out *Entry) {
	v.showSingle(e, out)
	out.Scheduled, out.Healed = &d.Scheduled, []events.Healed{}
	if v.onlyCounts(len(d.Healed)) {
		out.Text = text.Sentences(v.tickCause(e, out.By), text.TickHealedMany(len(d.Healed)))
		return
	}
	var told []text.Healed
	for _, healed := range v.ownedParts(d.Healed) {
		out.Healed, told = append(out.Healed, healed), append(told, text.Healed{Who: v.name(healed.Character), Amount: healed.Amount})
	}
	out.Text = text.Sentences(v.tickCause(e, out.By), text.TickHealed(told))
	// A history tells the character's own part of the tick by itself. And if the
	// tick is the last known event, nothing has corrected it.
	if !v.inHistory && v.r.Knows(e.ID+1) && !v.r.Effect(e).Void {
		out.AsRuled = text.TickCorrected(v.correctedParts(e, out.Healed))
	}
}

// onlyCounts reports whether a tick's line gives just the number that it healed. It then leaves out the corrections too, which take a look at the whole cast.
func (v Viewer) onlyCounts(healed int) bool {
	const mostNamed = 8
	return v.inBrief && healed > mostNamed
}

// ownedParts returns the parts of a tick that the caller may see. Every phone asks at once after a tick, so a
// player's part is found by binary search. A tick lists characters in the order that they were made.
func (v Viewer) ownedParts(all []events.Healed) []events.Healed {
	self := v.gate.Self()
	if v.gate.Staff() {
		return all
	} else if self == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(all, self, func(part events.Healed, self *projections.Character) int {
		if c := v.game.Character(part.Character); c != nil {
			return cmp.Compare(c.Created, self.Created)
		}
		return -1
	})
	if !found {
		return nil
	}
	return all[i : i+1]
}

// correctedParts returns the caller's parts of a tick that rulings or back-dated entries have changed.
func (v Viewer) correctedParts(tick *projections.Entry, played []events.Healed) (corrected []text.Corrected) {
	was := make(map[string]int, len(played))
	for _, healed := range played {
		was[healed.Character] = healed.Amount
	}
	for _, c := range v.gate.Owned() {
		if now := v.r.StateBefore(c, tick).Health.Damage - v.r.StateAfter(c, tick).Health.Damage; now != was[c.ID] {
			corrected = append(corrected, text.Corrected{Healed: text.Healed{Who: v.name(c.ID), Amount: now}, Was: was[c.ID]})
		}
	}
	return corrected
}
