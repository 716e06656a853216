package simulation

import (
	"cmp"
	"slices"

	"larpledger/events"
)

// This is the model's part for power cards, obstacles and calls.

// The cases that the model must have met.
const (
	bonusAdded      = "a bonus that was added"
	bonusCancelled  = "a bonus on a card that was cancelled out"
	bonusLost       = "a bonus on a card that the other prevailed over"
	notHeldAtDraw   = "a card that was gone by the draw"
	overArmoured    = "armour greater than the hit"
	twoArmours      = "a hit on two armours"
	armourTooLate   = "armour that came after the hit"
	armourFromStart = "armour that took a hit from before it was imported"
	givenArmour     = "armour that took a hit for a new holder"
	usedUpArmour    = "a used-up card that absorbed"
	finalDamage     = "an override's own damage against armour"
	newLoserAbsorbs = "an override whose new loser had armour"
	voidedUse       = "a use that a void gave back"
	overdraft       = "a card that a ruling overdrew"
	healedDead      = "a card that healed the dead"
	hitByObstacle   = "a hit by an obstacle"
	obstacleSpared  = "an obstacle that was beaten with a weapon"
	obstacleTied    = "a tie with an obstacle"
	flipObstacle    = "an obstacle in Flip"
	voidedTry       = "a try that a void gave back"
	ratedAction     = "an action that a GM rated"
	severalAtOnce   = "damage or healing for several at once"
)

var tableCases = []string{
	bonusAdded, bonusCancelled, bonusLost, notHeldAtDraw, overArmoured, twoArmours, armourTooLate, armourFromStart, givenArmour, usedUpArmour,
	finalDamage, newLoserAbsorbs, voidedUse, overdraft, healedDead, hitByObstacle, obstacleSpared, obstacleTied, flipObstacle, voidedTry, ratedAction,
}

type table struct {
	powers    map[events.Seq]*power
	obstacles map[events.Seq]*obstacle
	calls     map[events.Seq]*call
	spent     map[events.Seq]int
	tried     map[try]int
}

type power struct {
	events.PowerIssued
	events.PowerEffects
	id                events.Seq
	imported          bool // with its character
	issued, withdrawn *happening
	gives             []*happening
}

type obstacle struct {
	*events.ObstacleCreated
	id        events.Seq
	withdrawn *happening
}

type try struct {
	obstacle events.Seq
	actor    string
}

type call struct{ caller, claimer, state string }

func newTable() table {
	return table{map[events.Seq]*power{}, map[events.Seq]*obstacle{}, map[events.Seq]*call{}, map[events.Seq]int{}, map[try]int{}}
}

// read takes an event, whose command began with first.
func (t *table) read(e events.Event, h *happening, first events.Data) {
	switch d := e.Data.(type) {
	case *events.PowerIssued:
		t.powers[h.id] = &power{PowerIssued: *d, id: h.id, issued: h, imported: first.Type() == "character.created"}
	case *events.PowerEffects:
		t.powers[h.id].PowerEffects = *d
	case *events.PowerGiven:
		t.powers[d.Power].gives = append(t.powers[d.Power].gives, h)
	case *events.PowerWithdrawn:
		t.powers[d.Power].withdrawn = h
	case *events.ObstacleCreated:
		t.obstacles[h.id] = &obstacle{ObstacleCreated: d, id: h.id}
	case *events.ObstacleWithdrawn:
		t.obstacles[d.Obstacle].withdrawn = h
	case *events.CallMade:
		t.calls[h.id] = &call{caller: e.By.ID, state: "open"}
	case *events.CallClaimed:
		t.calls[h.id].state, t.calls[h.id].claimer = "claimed", e.By.ID
	case *events.CallCleared:
		t.calls[h.id].state = "cleared"
	}
}

// before reports whether something has happened, and did so before h.
func before(something, h *happening) bool { return something != nil && inOrder(something, h) < 0 }

// holder returns who has the card at h, and the entry by which they got it.
func (p *power) holder(h *happening) (who string, since *happening) {
	if p == nil || before(p.withdrawn, h) {
		return "", nil
	}
	who, since = p.Character, p.issued
	for _, give := range p.gives {
		if before(give, h) {
			who, since = give.data.(*events.PowerGiven).To, give
		}
	}
	return who, since
}

func (p *power) rank() int { return slices.Index([]string{"", "white", "red"}, string(p.Color)) }

func (t *table) holds(who string, id events.Seq, h *happening) bool {
	holder, _ := t.powers[id].holder(h)
	return holder != "" && holder == who
}

func (t *table) usedUp(id events.Seq) bool {
	return t.powers[id] != nil && t.powers[id].Uses > 0 && t.spent[id] >= t.powers[id].Uses
}

// shown returns a blank card for a side that has none to show.
func (t *table) shown(s events.Side, h *happening) *power {
	if t.holds(s.Character, s.Power, h) {
		return t.powers[s.Power]
	}
	return new(power)
}

func (m *model) bonus(own, others *power) int {
	if own.Bonus != 0 {
		m.cases[[]string{bonusLost, bonusCancelled, bonusAdded}[1+cmp.Compare(own.rank(), others.rank())]]++
	}
	if others.rank() > own.rank() {
		return 0
	}
	return own.Bonus
}

// spend takes the uses and the try that a contest costs.
func (m *model) spend(h *happening) {
	for _, s := range []events.Side{h.actor, h.opponent} {
		card := m.shown(s, h)
		m.cases.met(notHeldAtDraw, card.id != s.Power)
		m.spent[card.id]++
	}
	if h.obstacle != nil {
		m.tried[try{h.obstacle.id, h.actor.Character}]++
	}
}

func (m *model) absorbed(loser string, hit int, h *happening) int {
	if hit == 0 {
		return 0
	}
	var armours []int
	for _, p := range m.powers {
		switch who, since := p.holder(h); {
		case who != loser || p.Absorbs == 0:
		case before(since, h) || p.imported:
			armours = append(armours, p.Absorbs)
			m.cases.met(armourFromStart, !before(since, h))
			m.cases.met(givenArmour, since != p.issued)
			m.cases.met(usedUpArmour, m.usedUp(p.id))
		default:
			m.cases[armourTooLate]++
		}
	}
	largest := slices.Max(append(armours, 0))
	m.cases.met(twoArmours, len(armours) > 1 && slices.Min(armours) < hit)
	m.cases.met(overArmoured, largest > hit)
	return min(largest, hit)
}
