package concern

import (
	"math"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// smallGift is the most points that a small gift is worth. Small gifts are also examined apart, or a few large ones to others would hide many of them.
const smallGift = 0.5

// A class is the gifts that are alike: by one kind of act, and of one size.
type class struct {
	act  view.Act
	size int
}

// A giving is all that one member of staff did in one direction, or one part of that.
type giving struct {
	staff     string
	direction Direction
	part
}

// A pile is the gifts of one class in one giving.
type pile struct {
	class
	gifts    []*gift
	received map[*projections.Character]int
}

// judgementSeries asks whether more of a GM's favours, or harms, went to one character than that character's part in the game
// explains. It asks of all the GM's acts together, and of each kind alone, so that a busy infirmary hides nothing else.
func judgementSeries(p *play) (all []series) {
	givings, order := p.givings()
	shares := p.shares()
	for _, g := range order {
		piles, whole := givings[g], giving{g.staff, g.direction, part{}}
		if g.conscious || g.small {
			whole.act = g.act
		}
		if countOf(piles) < Fewest || g != whole && countOf(piles) == countOf(givings[whole]) {
			continue
		}
		for _, c := range p.Fold.Characters() {
			var sum lead
			could := make([]*spread, len(piles))
			for i, alike := range piles {
				could[i] = sometimes(alike.size, shares.of(p, g, alike.act, c))
				sum.add(alike.size*alike.received[c], could[i], len(alike.gifts))
			}
			all = append(all, series{pair{g.staff, c}, Judgement, g.direction, g.part, sum.distance(), func() []occasion { return occasionsFor(c, piles, could) }})
		}
	}
	return all
}

func countOf(piles []*pile) (gifts int) {
	for _, alike := range piles {
		gifts += len(alike.gifts)
	}
	return gifts
}

// occasionsFor returns each gift as an occasion on which it might have gone to c. could gives the chance of that, for each pile.
func occasionsFor(c *projections.Character, piles []*pile, could []*spread) (occasions []occasion) {
	for i, alike := range piles {
		for _, given := range alike.gifts {
			o := occasion{entries: given.entries, could: could[i]}
			if given.to == c {
				o.got = alike.size
			}
			occasions = append(occasions, o)
		}
	}
	return occasions
}

// givings returns what each member of staff gave, and the keys in the order of the ledger.
func (p *play) givings() (givings map[giving][]*pile, order []giving) {
	const largest = 6 // half-points, so that one death does not outweigh many small favours
	givings = map[giving][]*pile{}
	add := func(given *gift, in part) {
		key, of := giving{given.staff, given.direction, in}, class{given.act, min(int(math.Ceil(2*given.points)), largest)}
		if givings[key] == nil {
			order = append(order, key)
		}
		i := slices.IndexFunc(givings[key], func(alike *pile) bool { return alike.class == of })
		if i < 0 {
			i, givings[key] = len(givings[key]), append(givings[key], &pile{class: of, received: map[*projections.Character]int{}})
		}
		alike := givings[key][i]
		alike.gifts = append(alike.gifts, given)
		alike.received[given.to]++
	}
	for _, given := range p.gifts() {
		add(given, part{})
		add(given, part{act: given.act})
		if given.points <= smallGift {
			add(given, part{act: given.act, small: true})
		}
		// A healer must see to whoever falls, but chooses whom to heal of those who are still on their feet.
		if given.act == view.ActHealing && !p.Reading.StateBefore(given.to, given.entries[0]).Health.Unconscious() {
			add(given, part{act: given.act, conscious: true})
		}
	}
	return givings, order
}

func costOf(favours []view.Favour) (costs []*projections.Character) {
	for _, f := range favours {
		if f.Points() < 0 {
			costs = append(costs, f.Character)
		}
	}
	return costs
}

// isRoutine reports whether a favour is one that honest staff give to the same character again and again.
func (p *play) isRoutine(e *projections.Entry, f view.Favour, usual func() map[armed]map[int]bool) bool {
	switch f.Act {
	case view.ActWinner: // a slip often gives only its winner, and luckSeries tests those
		return e.Slip() != 0
	case view.ActHealing, view.ActHospital, view.ActCare, view.ActCondition, view.ActConditionEnded, view.Act(events.Adjust): // patching up a monster is part of playing it
		return p.runByStaff(f.Character)
	case view.ActSpecialDamage: // so are claws, or a magic sword, that always deal the same
		c := p.Reading.Contest(e)
		return !slices.ContainsFunc(bothSides, func(side rules.Side) bool {
			s := c.Side(side)
			return s.Character != "" && !s.OwnDamage() && (s.Deals() < s.Weapon.Damage() || len(usual()[armed{s.Character, s.Weapon}]) > 1)
		})
	}
	return false
}

// armed is one character with one weapon.
type armed struct {
	character string
	weapon    sop.Weapon
}

// usualDamage returns every amount that each character has declared with each weapon, in the contests that were played.
func (p *play) usualDamage() map[armed]map[int]bool {
	amounts := map[armed]map[int]bool{}
	for _, c := range p.contests {
		for _, side := range bothSides {
			if s := c.Side(side); c.Played != nil && s.Move == "" && (side == rules.Actor || len(c.Cards) > 0) {
				key := armed{s.Character, s.Weapon}
				if amounts[key] == nil {
					amounts[key] = map[int]bool{}
				}
				amounts[key][s.Deals()] = true
			}
		}
	}
	return amounts
}
