package projections

import (
	"cmp"

	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// These functions say what each kind of entry does to one character. The table in kinds.go refers to them.

func (a application) setCare(d *events.CareSet) State {
	a.state.Health = a.state.Health.WithCare(d.Care)
	return a.state
}

func (a application) hurt(*events.DamageDealt) State {
	a.state.Health = a.state.Health.Hurt(a.effect.Amount)
	return a.state
}

func (a application) heal(d *events.HealingGiven) State {
	if d.Character == a.character.ID && a.state.Status != rules.Dead {
		a.state.Health = a.state.Health.Heal(a.effect.Amount)
	}
	return a.state
}

func (a application) tick(*events.HealingTicked) State {
	a.state.Health = afterTick(a.state, a.game.HealingOf(a.entry), a.tickPoints(a.entry, a.character))
	return a.state
}

func (a application) fight(d *events.ContestOpened) State {
	if a.effect.Winner == "" {
		return a.state
	}
	isActor := d.Actor.Character == a.character.ID
	if isActor {
		a.state.Health = a.state.Health.Exert()
	}
	if isActor != (a.effect.Winner == rules.Actor) {
		a.state.Health = a.state.Health.Hurt(a.effect.Amount - a.effect.Absorbed)
	}
	return a.state
}

func (a application) adjust(d *events.RulingIssued) State {
	s := a.state
	if d.Kind != events.Adjust || d.Character != a.character.ID || a.Revocation(a.entry) != nil {
		return s
	}
	s.Status = cmp.Or(d.Status, s.Status)
	if len(d.Traits) > 0 {
		s.Traits = s.Traits.Merge(d.Traits)
	}
	if d.Attributes != nil {
		s.Health.Max = sop.Attributes(d.Attributes.Over(events.Attributes(s.Health.Max)))
	}
	if d.Damage != nil {
		s.Health.Damage = *d.Damage
	}
	s.Health = s.Health.WithDamage(s.Health.Damage)
	return s
}

// takeDose spares the dead. Their doses are recorded all the same, since a death can be revoked.
func (a application) takeDose(*events.DoseTaken) State {
	if a.state.Status != rules.Dead {
		a.state.Health = a.state.Health.Hurt(a.effect.Amount)
	}
	return a.state
}
