package simulation

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

// The cases of a game's own rules.
const (
	playedExtra   = "a draw with an extra attribute"
	playedMove    = "a hit with one of the game's own moves"
	outlastedMove = "a hit with a move that has changed since"
	ownHealing    = "a tick that heals by the game's own table"
)

var houseCases = []string{playedExtra, playedMove, outlastedMove, ownHealing}

// magic is the extra attribute that games may have.
const magic sop.Attribute = "magic"

// houseRules returns the rulebook's for half of all games.
func (s script) houseRules() (rules decide.HouseRules) {
	if s.IntN(2) == 0 {
		return rules
	}
	rules.Budget, rules.Most = new(1+s.IntN(12)), new(1+s.IntN(6))
	if s.IntN(4) > 0 {
		rules.ExtraAttributes = []events.AttributeName{{ID: "luck", Name: "Luck"}, {ID: magic, Name: "Magic"}}
	}
	if s.IntN(4) > 0 {
		rules.HealingRates = s.healingRates()
	}
	rules.Moves = maybe(s, 2, s.moves(rules.ExtraAttributes != nil))
	return rules
}

func (s script) healingRates() (rates []events.HealingRate) {
	for _, from := range []int{0, 1 + s.IntN(2), 3 + s.IntN(4)} {
		rates = append(rates, events.HealingRate{Endurance: from, Points: pick(s, 0.5, 1, 1.5, 2.5)})
	}
	return rates
}

func (s script) moves(hasMagic bool) (moves []events.Move) {
	for _, name := range []string{"Bow", "Hex", "Shove"}[s.IntN(2):] {
		attribute := pick(s, sop.Warfare, sop.Strength, map[bool]sop.Attribute{true: magic, false: sop.Endurance}[hasMagic])
		moves = append(moves, events.Move{Name: name, Attribute: attribute, Damage: s.IntN(4)})
	}
	return moves
}

func (s script) hasMagic() bool { return s.Fold.Phase().House().Has(magic) }

// changeHouse changes the moves or a label, or tries to change what play has fixed.
func (s script) changeHouse() decide.Command {
	moves := decide.HouseRules{Moves: s.moves(s.hasMagic())}
	return decide.ChangeSettings{Settings: decide.Settings{HouseRules: pick(s, moves, moves, moves,
		decide.HouseRules{Labels: map[sop.Attribute]string{sop.Warfare: pick(s, "Combat", "")}},
		decide.HouseRules{HealingRates: s.healingRates()},
	)}}
}

// inHouse now and then makes a side use the game's own moves or attribute.
func (s script) inHouse(side decide.Side) decide.Side {
	switch house := s.Fold.Phase().House(); {
	case house.OwnMoves() && s.IntN(2) == 0:
		side.Move, side.Attribute, side.Weapon, side.Damage = pick(s, house.Moves...).Name, "", "", nil
	case s.hasMagic() && s.IntN(4) == 0:
		side.Attribute = magic
	}
	return side
}

// magicOf returns the points in magic that a sheet or a change has, or else kept.
func magicOf(extras sop.Extras, kept int) int {
	if points, has := extras.Of(magic); has {
		return points
	}
	return kept
}

// asInForce returns a side with the numbers that its move has now, whatever was stored with it.
func (m *model) asInForce(side events.Side) events.Side {
	for _, move := range m.house.Moves {
		if move.Name == side.Move {
			side.Attribute, side.Damage = move.Attribute, &move.Damage
		}
	}
	return side
}

// rate returns the points a day for an Endurance.
func rate(rates []events.HealingRate, endurance int) float64 {
	for _, row := range slices.Backward(rates) {
		if row.Endurance <= endurance {
			return row.Points
		}
	}
	return map[int]float64{0: 0.5, 1: 1, 2: 1, 3: 2, 6: 3}[endurance]
}

// withActor forges a challenge whose actor has one of the game's own moves.
func withActor(change func(*events.Side)) forger {
	return alone(changing("was in force", func(_ *model, _ *events.Event, d *events.ContestOpened) bool {
		hadMove := d.Actor.Move != ""
		change(&d.Actor)
		return hadMove
	}))
}

// afterPlay forges a change of the house rules that comes after a contest.
func afterPlay(change func(*events.HouseRulesSet)) forger {
	return changing("cannot change once", func(m *model, e *events.Event, d *events.HouseRulesSet) bool {
		change(d)
		return slices.ContainsFunc(slices.Collect(maps.Values(m.entries)), func(h *happening) bool { return h.played != nil && h.seq < e.Seq })
	})
}

func init() { maps.Copy(forgers, houseForgers) }

var houseForgers = map[string]forger{
	"a move's damage that was not in force": withActor(func(s *events.Side) { s.Damage = new(s.Deals() + 5) }),
	"a move with another attribute":         withActor(func(s *events.Side) { s.Attribute = sop.Psyche }),
	"a move that the game lacks":            withActor(func(s *events.Side) { s.Move = "Cannon" }),
	"a budget changed after play":           afterPlay(func(d *events.HouseRulesSet) { d.Budget = cmp.Or(d.Budget, 5) + 1 }),
	"a healing table changed after play":    afterPlay(func(d *events.HouseRulesSet) { d.HealingRates = []events.HealingRate{{Points: 9}} }),
}
