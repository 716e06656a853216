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

// A gift is one favour or one harm, with its size.
type gift struct {
	view.Favour
	entries []*projections.Entry // just the one
	size    int
	costs   []*projections.Character
}

// A giving is all that one member of staff did in one direction, by one kind of act or, if act is "", by any.
type giving struct {
	staff     string
	direction Direction
	act       view.Act
}

// judgementSeries asks whether more of a GM's favours, or harms, went to one character than that character's part in the game
// explains. It asks of all the GM's acts together, and of each kind alone, so that a busy infirmary hides nothing else.
func judgementSeries(p *play) (all []series) {
	givings, order := p.gifts()
	parts := p.parts()
	for _, g := range order {
		gifts, received := givings[g], map[*projections.Character]int{}
		for _, given := range gifts {
			received[given.Character]++
		}
		oneKindOnly := g.act != "" && len(gifts) == len(givings[giving{g.staff, g.direction, ""}])
		if len(gifts) < Fewest || oneKindOnly {
			continue
		}
		for _, c := range p.Fold.Characters() {
			all = append(all, series{pair{g.staff, c}, Judgement, g.direction, part{act: g.act}, func() []occasion {
				if received[c] < Fewest {
					return nil
				}
				return occasionsFor(c, gifts, func(act view.Act) float64 { return parts.share(p, g, act, c) })
			}})
		}
	}
	return all
}

// occasionsFor returns each gift as an occasion on which it might have gone to c. share gives the chance of that, for each kind of act.
func occasionsFor(c *projections.Character, gifts []gift, share func(view.Act) float64) []occasion {
	type sized struct {
		act  view.Act
		size int
	}
	occasions, could := make([]occasion, len(gifts)), map[sized]spread{}
	for i, given := range gifts {
		kind := sized{given.Act, given.size}
		if _, known := could[kind]; !known {
			could[kind] = sometimes(given.size, share(given.Act))
		}
		if occasions[i] = (occasion{given.entries, could[kind], 0, given.costs}); given.Character == c {
			occasions[i].got = given.size
		}
	}
	return occasions
}

// gifts returns what each member of staff gave, and the keys in the order of the ledger.
func (p *play) gifts() (givings map[giving][]gift, order []giving) {
	const (
		slight  = 0.2 // points: rest, or one use of a card
		largest = 6   // half-points, so that one death does not outweigh many small favours
	)
	givings = map[giving][]gift{}
	usual := p.usualDamage()
	for _, e := range p.Known() {
		if e.Everyone {
			continue
		}
		favours := p.FavoursIn(e)
		for _, f := range favours {
			if math.Abs(f.Points()) < slight || p.isRoutine(e, f, usual) {
				continue
			}
			given, direction := gift{f, []*projections.Entry{e}, min(int(math.Ceil(2*math.Abs(f.Points()))), largest), []*projections.Character{f.Character}}, Against
			if f.Points() > 0 {
				given.costs, direction = costOf(favours), For
			}
			for _, key := range []giving{{f.By.ID, direction, ""}, {f.By.ID, direction, f.Act}} {
				if givings[key] = append(givings[key], given); len(givings[key]) == 1 {
					order = append(order, key)
				}
			}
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
func (p *play) isRoutine(e *projections.Entry, f view.Favour, usual map[armed]map[int]bool) bool {
	switch f.Act {
	case view.ActWinner: // a slip often gives only its winner, and luckSeries tests those
		return e.Slip() != 0
	case view.ActHealing, view.ActHospital, view.ActCare, view.Act(events.Adjust): // patching up a monster is part of playing it
		return p.runByStaff(f.Character)
	case view.ActSpecialDamage: // so are claws, or a magic sword, that always deal the same
		c := p.Reading.Contest(e)
		return !slices.ContainsFunc(bothSides, func(side rules.Side) bool {
			s := c.Side(side)
			return s.Character != "" && !s.OwnDamage() && (s.Deals() < s.Weapon.Damage() || len(usual[armed{s.Character, s.Weapon}]) > 1)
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
			if s := c.Side(side); c.Played != nil && (side == rules.Actor || len(c.Cards) > 0) {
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

// A tally counts something for each character.
type tally struct {
	of    map[*projections.Character]float64
	total float64
}

func (t *tally) add(c *projections.Character, amount float64) {
	if t.of == nil {
		t.of = map[*projections.Character]float64{}
	}
	t.of[c], t.total = t.of[c]+amount, t.total+amount
}

// share returns c's share of the tally. While the tally is small, the share stays near what it is assumed to be.
func (t tally) share(c *projections.Character, assumed float64) float64 {
	const doubt = 20
	return (t.of[c] + doubt*assumed) / (t.total + doubt)
}

// parts measures how much each character is in the way of a GM's judgement.
type parts struct {
	contests  tally
	drawnBy   map[string]tally // the contests that each member of staff sent and left to the draw
	wounds    tally
	yieldedTo map[Direction]tally // by players themselves: For counts who was yielded to, and Against who yielded
}

func (p *play) parts() parts {
	all := parts{drawnBy: map[string]tally{}, yieldedTo: map[Direction]tally{}}
	add := func(t tally, c *projections.Character) tally {
		t.add(c, 1)
		return t
	}
	for _, c := range p.contests {
		_, drawn := c.Odds()
		for _, party := range c.entry.Parties {
			all.contests.add(party, 1)
			if drawn && c.entry.By.Moderates() {
				all.drawnBy[c.entry.By.ID] = add(all.drawnBy[c.entry.By.ID], party)
			}
		}
		if c.Played == nil {
			continue
		}
		loser := c.party(c.Played.Winner.Other())
		if loser != nil {
			all.wounds.add(loser, float64(c.Played.Damage))
		}
		if _, byStaff := p.Reading.StaffFor(c.entry, rules.Opponent); c.Played.Yielded && !byStaff && loser != nil {
			all.yieldedTo[For], all.yieldedTo[Against] = add(all.yieldedTo[For], c.party(rules.Actor)), add(all.yieldedTo[Against], loser)
		}
	}
	return all
}

// share returns the chance that one of an honest GM's acts falls on c. It is the largest of the shares that could
// explain the act, and then somewhat more, since acts come in clusters.
func (all parts) share(p *play, g giving, act view.Act, c *projections.Character) float64 {
	const clustering, most = 1.25, 0.9
	even := 1 / float64(len(p.Fold.Characters()))
	ofPlay := max(all.contests.share(c, even), even)
	near := all.drawnBy[g.staff].share(c, ofPlay)
	if p.runByStaff(c) { // a GM's attention is on the monster in each of its fights, and is not shared with its victim
		near += all.drawnBy[g.staff].share(c, 0)
	}
	share := max(ofPlay, near)
	switch act {
	case view.ActHealing, view.ActHospital:
		return min(max(share, all.wounds.share(c, ofPlay)), most) // wounds come in the same clusters
	case view.ActYield:
		share = max(share, all.yieldedTo[g.direction].share(c, ofPlay))
	}
	return min(clustering*share, most)
}
