package imports

import (
	"cmp"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/events"
)

// withMove fills in what a side's move stands for, so that the slip can be compared with an entry. A slip means
// the move as it was at its time, even if a GM has changed that move since.
func (r *slipRecorder) withMove(at events.Time, s decide.Side) decide.Side {
	houses := r.Game.MovesFor(at)
	for _, house := range slices.Backward(houses[:]) {
		m, has := house.Move(s.Move)
		if !has {
			continue
		}
		s.Action, s.Attribute, s.Weapon = cmp.Or(s.Action, m.Action), cmp.Or(s.Attribute, m.Attribute), cmp.Or(s.Weapon, m.Weapon)
		if m.Own() {
			s.Damage = cmp.Or(s.Damage, &m.Damage)
		}
		break
	}
	return s
}
