package concern

import (
	"math"
	"slices"
	"sync"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

// A gift is one favour or one harm.
type gift struct {
	staff     string
	direction Direction
	act       view.Act
	to        *projections.Character
	points    float64 // the most that any of its entries was worth
	streak
}

// A streak is the entries in which one choice was made and then only repeated. People keep to a move through a fight,
// and a GM keeps to a modifier, so those rounds are one occasion and not several.
type streak struct {
	entries []*projections.Entry
	lastAct events.Seq // see [play.actOf]
	acts    int
}

// canTake reports whether an entry of an act is near enough to be part of r. A long
// streak still counts once for every three rounds, or it could hide any cheating.
func (r *streak) canTake(e *projections.Entry, act events.Seq) bool {
	const rounds = 3
	gap := events.Duration(e.OccurredAt - r.entries[0].OccurredAt)
	return act == r.lastAct || r.acts < rounds && max(gap, -gap) <= projections.FightGap
}

func (r *streak) take(e *projections.Entry, act events.Seq) {
	if !slices.Contains(r.entries, e) { // one condition can count in several contests
		r.entries = append(r.entries, e)
	}
	if act != r.lastAct {
		r.lastAct, r.acts = act, r.acts+1
	}
}

// actOf returns the id of the first entry of e's act. All the contests of one round of a brawl have the same.
func (p *play) actOf(e *projections.Entry) events.Seq {
	if parts := p.Fold.WholeAct(e); parts != nil {
		return parts[0].ID
	}
	return e.ID
}

// gifts returns what staff gave, in the order of the ledger.
func (p *play) gifts() (gifts []*gift) {
	usual := sync.OnceValue(p.usualDamage)
	received := map[*projections.Character][]*gift{}
	give := func(f view.Favour, e *projections.Entry) {
		if isSlight(f) || p.isRoutine(e, f, usual) {
			return
		}
		given, act := &gift{staff: f.By.ID, direction: Against, act: f.Act, to: f.Character}, p.actOf(e)
		if f.Points() > 0 {
			given.direction = For
		}
		if earlier := given.repeated(received[f.Character], e, act); earlier != nil {
			given = earlier
		} else {
			gifts, received[f.Character] = append(gifts, given), append(received[f.Character], given)
		}
		given.take(e, act)
		given.points = max(given.points, math.Abs(f.Points()))
	}
	for _, e := range p.Known() {
		if e.Everyone && !e.SetsHouseRules() {
			continue
		}
		for _, f := range p.FavoursIn(e) {
			give(f, e)
		}
		for _, windfall := range p.WindfallsIn(e) {
			give(windfall.Favour, windfall.Condition)
		}
	}
	return gifts
}

// isSlight reports whether a favour is too small to count, as rest is, or one use of a card.
// A modifier of 1, or a condition's, is worth little in one contest, but it is a choice of whom to favour, so it counts unless it hardly moved the odds.
func isSlight(f view.Favour) bool {
	if f.Act == view.ActModifier || f.Act == view.ActCondition {
		return math.Abs(f.Points()) < 0.05
	}
	return math.Abs(f.Points()) < 0.2
}

// repeated returns the earlier gift to the same character that g, given in e, only repeats, or nil. That
// is a gift of the same act, or a modifier that the character had against the same rival a round or two ago.
func (g *gift) repeated(received []*gift, e *projections.Entry, act events.Seq) *gift {
	const recent = 20
	sameRival := func(other *projections.Entry) bool {
		return len(other.Parties) == len(e.Parties) && !slices.ContainsFunc(e.Parties, func(c *projections.Character) bool { return !other.Concerns(c) })
	}
	for _, earlier := range slices.Backward(received[max(len(received)-recent, 0):]) {
		if earlier.staff != g.staff || earlier.direction != g.direction || earlier.act != g.act {
			continue
		}
		if earlier.lastAct == act || g.act == view.ActModifier && earlier.canTake(e, act) && slices.ContainsFunc(earlier.entries, sameRival) {
			return earlier
		}
	}
	return nil
}
