package view

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// A moveChange is one move before and after a change of the house rules. One of the two is nil if the move was added or taken away.
type moveChange struct{ was, is *sop.Move }

func (c moveChange) sameMove(other moveChange) bool {
	return plain.Key(cmp.Or(c.is, c.was).Name) == plain.Key(cmp.Or(other.is, other.was).Name)
}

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

// moveFavours measures a change of the moves by what it is worth, in one contest, to each character whose move it is. Each move is set
// against how it was at the first play. So putting a move back neither cancels a favour nor does anyone another.
func (v Viewer) moveFavours(e *projections.Entry) (favours []Favour) {
	if !v.game.SetInPlay(e) {
		return nil
	}
	first := v.r.BeforeHouseChanges().UnstruckMoves()
	was, is := v.movesAround(e)
	gains, altered := map[*projections.Character]float64{}, moveChanges(was, is)
	for _, change := range moveChanges(first, is) {
		if !slices.ContainsFunc(altered, change.sameMove) {
			continue
		}
		worthTo := func(c *projections.Character) float64 {
			return change.worth(v.r.StateBefore(c, e).Health.Max, first, is)
		}
		for c, gain := range v.gainsFrom(change, e, worthTo) {
			gains[c] += gain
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

// gainsFrom returns what each character got from the change that e made to one move, while that change lasted. Whoever played the changed move
// got its worth, at their opponents' cost. Whoever used to play the move, and had to fight without it, lost its worth.
// Until there has been such a contest, a change that still stands counts for those who can expect to gain or lose by it.
func (v Viewer) gainsFrom(change moveChange, e *projections.Entry, worthTo func(*projections.Character) float64) map[*projections.Character]float64 {
	playedBefore := map[*projections.Character]bool{}
	gains, costs := map[*projections.Character]float64{}, map[*projections.Character]float64{}
	stands := true
	for _, other := range v.game.Entries() {
		if other.ID > e.ID && other.SetsHouseRules() && v.r.Knows(other.ID) && slices.ContainsFunc(moveChanges(v.movesAround(other)), change.sameMove) {
			stands = false
			break
		}
		for _, c := range other.Parties {
			switch {
			case other.ID < e.ID:
				playedBefore[c] = playedBefore[c] || v.playsMove(c, other, change.was)
			case v.playsMove(c, other, change.is):
				gains[c] = worthTo(c)
				for _, rival := range other.Parties {
					if rival != c {
						costs[rival] = gains[c]
					}
				}
			case playedBefore[c] && other.IsContest() && v.r.Knows(other.ID) && worthTo(c) < 0:
				gains[c] = worthTo(c)
			}
		}
	}
	if len(gains) == 0 && stands {
		for _, c := range v.likelyUsers(change, e, playedBefore) {
			gains[c] = worthTo(c)
		}
	}
	for rival, cost := range costs {
		if _, usesIt := gains[rival]; !usesIt {
			gains[rival] = -cost
		}
	}
	return gains
}

// likelyUsers returns the characters who played a move before e changed it or, if there are none, those whose best attribute it uses.
func (v Viewer) likelyUsers(change moveChange, e *projections.Entry, playedBefore map[*projections.Character]bool) []*projections.Character {
	var users, suited []*projections.Character
	for _, c := range v.game.Characters() {
		if c.Created > e.ID {
			break
		}
		if playedBefore[c] {
			users = append(users, c)
		}
		a := v.r.StateBefore(c, e).Health.Max
		suits := func(m *sop.Move) bool { return m != nil && a.Of(m.Attribute) == a.Of(a.Best()) && a.Points() > 0 }
		if !v.r.Retired(c) && (suits(change.was) || suits(change.is)) {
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
