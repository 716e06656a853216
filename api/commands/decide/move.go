package decide

import (
	"cmp"
	"net/http"

	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// SideOf returns the side that plays a move. It gives the move's numbers too, so it is refused if a GM has changed them since.
func SideOf(m sop.Move) Side { return Side{Move: m.Name, Attribute: m.Attribute, Damage: &m.Damage} }

// withMove fills in s's attribute, weapon and damage from the move that s names, for a contest at some time.
// prefix comes before each field's name in a problem.
func (t *turn) withMove(prefix string, s Side, at events.Time) (Side, error) {
	if s.Move == "" || s.moveChecked {
		return s, nil
	}
	m, err := t.findMove(s, at)
	if err != nil {
		return s, problem.From(err).Within(prefix)
	}
	s.Attribute, s.Weapon, s.moveChecked = m.Attribute, cmp.Or(m.Weapon, NoWeapon), true
	if m.Own() {
		s.Move, s.Damage = m.Name, &m.Damage
	} else {
		s.Move, s.Damage, s.Action = "", nil, cmp.Or(s.Action, m.Action)
	}
	return s, nil
}

func (t *turn) findMove(s Side, at events.Time) (sop.Move, error) {
	if err := cmp.Or(t.onlyIf(t.ruleset.Attributes, sent{"move", true}), checkName("move", &s.Move)); err != nil {
		return sop.Move{}, err
	}
	var changed error
	for _, house := range t.Game.MovesFor(at) {
		if m, has := house.Move(s.Move); has && s.agreesWith(m) {
			return m, nil
		} else if has && changed == nil {
			changed = errMoveChanged(house, m)
		}
	}
	if changed != nil {
		return sop.Move{}, changed
	}
	return sop.Move{}, problem.NoMatch("move", "this game has no move %s", text.Quote(s.Move))
}

func errMoveChanged(house sop.House, m sop.Move) error {
	return problem.New(http.StatusUnprocessableEntity, "invalid_field", "Nothing was played, because the move %s now uses %s, with damage %d. Pick your move again.",
		text.Quote(m.Name), text.Attribute(house.Attribute(m.Attribute)), m.Damage).In("move")
}

// agreesWith reports whether s's attribute, weapon and damage are each left out, or the same as m's.
func (s Side) agreesWith(m sop.Move) bool {
	return (s.Attribute == "" || s.Attribute == m.Attribute) &&
		(s.Weapon == "" || s.Weapon == cmp.Or(m.Weapon, NoWeapon)) && (s.Damage == nil || *s.Damage == m.Damage)
}

// keeps reports whether an answer leaves a proposed move as it is.
func (s Side) keeps(proposed *events.Side) bool {
	return proposed.Move != "" && !s.moveChecked && s.agreesWith(sop.Move{Attribute: proposed.Attribute, Damage: proposed.Deals()})
}
