package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
)

// A Power is a power card. Its Character field is the card's first holder; [Reading.Holder] says who holds it now.
type Power struct {
	ID events.Seq
	*events.PowerIssued
	events.PowerEffects

	history *powerHistory // a pointer, so that a Power can be compared with ==
}

// A powerHistory is what has happened to a card since it was issued.
type powerHistory struct {
	holdings  []holding // in order; there is always a first
	withdrawn position  // zero until the card is withdrawn
	uses      []*Entry  // kept only if the card's uses are limited
}

// A holding is one character's time with a card.
type holding struct {
	holder *Character
	since  position
}

// Power returns the card with an id, or nil.
func (g *Game) Power(id events.Seq) *Power { return g.powers[id] }

// Power returns the card with an id that c holds or once held, or nil.
func (c *Character) Power(id events.Seq) *Power {
	for _, p := range c.powers {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// holdingAt returns who holds a card at a position, or the zero holding once the card is
// withdrawn. The first holder counts as having it from the start of the game, so that a
// slip from before the card was entered can show it.
func (r Reading) holdingAt(p *Power, at position) holding {
	passed := func(then position) bool { return r.Knows(then.seq) && then.compare(at) < 0 }
	if p.history.withdrawn.seq != 0 && passed(p.history.withdrawn) {
		return holding{}
	}
	for _, given := range slices.Backward(p.history.holdings[1:]) {
		if passed(given.since) {
			return given
		}
	}
	return p.history.holdings[0]
}

// Holder returns who holds a card, or nil if it is withdrawn.
func (r Reading) Holder(p *Power) *Character { return r.holdingAt(p, endOf(r.at)).holder }

// Powers returns the cards that c holds.
func (r Reading) Powers(c *Character) []*Power {
	var held []*Power
	for _, p := range c.powers {
		if r.Knows(p.ID) && r.Holder(p) == c {
			held = append(held, p)
		}
	}
	return held
}

// EverHeld returns the cards that c holds or once held.
func (r Reading) EverHeld(c *Character) []*Power {
	return slices.DeleteFunc(slices.Clone(c.powers), func(p *Power) bool {
		return !r.Knows(p.ID) || !slices.ContainsFunc(p.history.holdings, func(h holding) bool { return h.holder == c && r.Knows(h.since.seq) })
	})
}

// Moved reports whether a card has ever changed hands.
func (r Reading) Moved(p *Power) bool {
	return len(p.history.holdings) > 1 && r.Knows(p.history.holdings[1].since.seq)
}

// shownCard returns the card that a side shows, or nil unless the side's character holds that card at a position.
func (r Reading) shownCard(side *events.Side, at position) *Power {
	if side.Power == 0 {
		return nil
	}
	if p := r.game.powers[side.Power]; p != nil {
		if holder := r.holdingAt(p, at).holder; holder != nil && holder.ID == side.Character {
			return p
		}
	}
	return nil
}

// absorbed returns how much of a hit c's cards absorb. Unlike a card's other effects, absorbing counts
// only from when c got the card, so that a new card never changes earlier wounds.
func (r Reading) absorbed(c *Character, hit int, at position) (most int) {
	for _, p := range c.powers {
		if p.Absorbs <= most {
			continue
		}
		if held := r.holdingAt(p, at); held.holder == c && held.since.compare(at) < 0 {
			most = p.Absorbs
		}
	}
	return min(most, hit)
}

// UsesLeft returns how often a card can still be used, and false if its uses are not limited. Every
// use counts, whatever its time, so back-dating an entry gains no extra use.
func (r Reading) UsesLeft(p *Power) (left int, limited bool) {
	left = p.Uses
	for _, e := range p.history.uses {
		if r.Knows(e.position.seq) && !r.Effect(e).Void && !r.HealsTheDead(e) {
			left--
		}
	}
	return max(left, 0), p.Uses > 0
}

// UsedUp reports whether a card has had all its uses.
func (r Reading) UsedUp(p *Power) bool {
	left, limited := r.UsesLeft(p)
	return limited && left == 0
}

// HealsTheDead reports whether e is healing that did nothing, since its patient was dead.
func (r Reading) HealsTheDead(e *Entry) bool {
	d, ok := e.Data.(*events.HealingGiven)
	return ok && r.game.byID[d.Character] != nil && r.StateBefore(r.game.byID[d.Character], e).Status == rules.Dead
}

func (g *Game) issuePower(e *Entry, d *events.PowerIssued) {
	for _, c := range e.Parties {
		first := holding{c, e.position}
		if g.inLatestCommand(c.Created) { // the character was cast with the card
			first.since = position{}
		}
		p := &Power{ID: e.ID, PowerIssued: d, history: &powerHistory{holdings: []holding{first}}}
		push(g, &c.powers, p)
		put(g, g.powers, p.ID, p)
	}
}

func (g *Game) addEffects(e *Entry, d *events.PowerEffects) {
	if p := g.powers[e.ID]; p != nil {
		set(g, &p.PowerEffects, *d)
	}
}

func (g *Game) givePower(e *Entry, d *events.PowerGiven) {
	p, to := g.powers[d.Power], g.byID[d.To]
	if p == nil || to == nil {
		return
	}
	push(g, &p.history.holdings, holding{to, e.position})
	if to.Power(p.ID) == nil {
		push(g, &to.powers, p)
	}
}

func (g *Game) withdrawPower(e *Entry, d *events.PowerWithdrawn) {
	for _, c := range e.Parties {
		if p := c.Power(d.Power); p != nil {
			set(g, &p.history.withdrawn, e.position)
		}
	}
}

// noteUse records that an entry used a card. p may be nil.
func (g *Game) noteUse(e *Entry, p *Power) {
	if p != nil && p.Uses > 0 {
		push(g, &p.history.uses, e)
	}
}
