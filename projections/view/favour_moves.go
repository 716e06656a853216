package view

import (
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// A moveChange is one move before and after a change of the house rules. One of the two is nil if the move was added or taken away.
type moveChange struct{ was, is *sop.Move }

// moveChanges returns the moves that differ between two lists: those of the second in its order, and then those that have gone.
func moveChanges(was, is []sop.Move) (changes []moveChange) {
	find := func(moves []sop.Move, name string) *sop.Move {
		if i := slices.IndexFunc(moves, func(m sop.Move) bool { return plain.Key(m.Name) == plain.Key(name) }); i >= 0 {
			return &moves[i]
		}
		return nil
	}
	for i, m := range is {
		if old := find(was, m.Name); old == nil || old.Attribute != m.Attribute || old.Damage != m.Damage {
			changes = append(changes, moveChange{old, &is[i]})
		}
	}
	for i, m := range was {
		if find(is, m.Name) == nil {
			changes = append(changes, moveChange{&was[i], nil})
		}
	}
	return changes
}

// movesAround returns the moves just before and just after e, with their names unstruck. Never show those.
func (v Viewer) movesAround(e *projections.Entry) (was, is []sop.Move) {
	return v.game.Now().Before(e.ID).UnstruckMoves(), v.game.Now().Before(e.ID + 1).UnstruckMoves()
}

// moveFavours measures a change of the moves by what it is worth, in one contest, to each character whose move it is.
func (v Viewer) moveFavours(e *projections.Entry) (favours []Favour) {
	if !v.game.SetInPlay(e) {
		return nil
	}
	was, is := v.movesAround(e)
	gains := map[*projections.Character]float64{}
	for _, change := range moveChanges(was, is) {
		for _, c := range v.usersOf(change, e) {
			gains[c] += change.worth(v.r.StateBefore(c, e).Health.Max, was, is)
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(gains), func(a, b *projections.Character) int { return int(a.Created - b.Created) }) {
		favours = append(favours, Favour{By: e.By, Act: ActMoves, Character: c, Own: gains[c]})
	}
	return favours
}

// worth returns what a change is worth to a sheet. A move that comes or goes counts only for what it has over the sheet's best move in the other list.
func (c moveChange) worth(a sop.Attributes, was, is []sop.Move) float64 {
	switch {
	case c.was == nil:
		return max(bestMoveWorth(a, *c.is)-bestMoveWorth(a, was...), 0)
	case c.is == nil:
		return min(bestMoveWorth(a, is...)-bestMoveWorth(a, *c.was), 0)
	}
	return bestMoveWorth(a, *c.is) - bestMoveWorth(a, *c.was)
}

// bestMoveWorth returns what a sheet can expect of the best of some moves, against an equal who uses their best attribute.
func bestMoveWorth(a sop.Attributes, moves ...sop.Move) (best float64) {
	for _, m := range moves {
		odds := sop.Odds(sop.Figures{Value: a.Of(m.Attribute)}, sop.Figures{Value: a.Of(a.Best())})
		best = max(best, odds*float64(winWorth+m.Damage))
	}
	return best
}

// usersOf returns the characters whose move e changed: those who had played it as it was, or went on to play it as
// it is. If nobody has done either, they are the characters whose best attribute it uses.
func (v Viewer) usersOf(change moveChange, e *projections.Entry) []*projections.Character {
	var users, suited []*projections.Character
	for _, c := range v.game.Characters() {
		if !v.r.Knows(c.Created) {
			break
		}
		if slices.ContainsFunc(c.Entries(), func(contest *projections.Entry) bool {
			if contest.ID < e.ID {
				return v.playsMove(c, contest, change.was)
			}
			return v.playsMove(c, contest, change.is)
		}) {
			users = append(users, c)
		}
		a := v.r.StateBefore(c, e).Health.Max
		suits := func(m *sop.Move) bool { return m != nil && a.Of(m.Attribute) == a.Of(a.Best()) && a.Points() > 0 }
		if c.Created < e.ID && !v.r.Retired(c) && (suits(change.was) || suits(change.is)) {
			suited = append(suited, c)
		}
	}
	if len(users) == 0 {
		return suited
	}
	return users
}

// playsMove reports whether e is a contest that c played with a move, which may be nil.
func (v Viewer) playsMove(c *projections.Character, e *projections.Entry, m *sop.Move) bool {
	if m == nil || !e.IsContest() || !v.r.Knows(e.ID) {
		return false
	}
	contest := v.r.Contest(e)
	return contest.Played != nil && slices.ContainsFunc([]*events.Side{contest.Actor, contest.Opponent}, func(s *events.Side) bool {
		alike := s.Character == c.ID && s.Attribute == m.Attribute && s.Deals() == m.Damage && s.Weapon == m.Weapon
		return alike && (!m.Own() || plain.Key(v.game.Unstruck(&s.Move)) == plain.Key(m.Name))
	})
}
