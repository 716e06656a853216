package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections/problem"
)

func (s Side) modifierFields() []sent {
	return []sent{{"modifier", s.Modifier != nil}, {"why", s.Why != ""}}
}

func (t *turn) checkModifier(s Side) error {
	if err := t.onlyForGMs(s.modifierFields()...); err != nil {
		return err
	}
	if s.Modifier == nil && s.Why != "" {
		return problem.Missing("modifier", "give the number that this reason is for")
	}
	return cmp.Or(checkRange("modifier", s.Modifier, -t.ruleset.MaxModifier, t.ruleset.MaxModifier), checkText("why", s.Why))
}

// refuseModifier refuses a modifier in an answer. The opponent answers a challenge with the modifiers that it was sent with.
func (t *turn) refuseModifier(s Side) error {
	return cmp.Or(t.onlyForGMs(s.modifierFields()...), refuseAny("goes with a challenge, and not with its answer", s.modifierFields()...))
}

// GivenModifier returns s's modifier as it is stored.
func (s Side) GivenModifier() events.GivenModifier {
	if valueOf(s.Modifier) == 0 {
		return events.GivenModifier{}
	}
	return events.GivenModifier{Amount: *s.Modifier, Why: s.Why}
}

// recordModifiers adds c's modifiers to the contest that c has just opened, and returns them. It returns nil if there are none.
func (c Contest) recordModifiers(t *turn, id events.Seq, at events.Time) *events.ContestModified {
	modified := events.ContestModified{Actor: c.Actor.GivenModifier(), Opponent: valueOf(c.Opponent).GivenModifier()}
	if modified == (events.ContestModified{}) {
		return nil
	}
	t.extend(id, at, &modified)
	return &modified
}
