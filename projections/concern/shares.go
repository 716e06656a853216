package concern

import (
	"slices"

	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules"
)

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

// shares measures how much each character is in the way of a GM's judgement.
type shares struct {
	contests  tally
	drawnBy   map[string]tally // the contests that each member of staff sent and left to the draw
	wounds    tally
	yieldedTo map[Direction]tally // by players themselves: For counts who was yielded to, and Against who yielded
}

func (p *play) shares() shares {
	all := shares{drawnBy: map[string]tally{}, yieldedTo: map[Direction]tally{}}
	add := func(t tally, c *projections.Character) tally {
		t.add(c, 1)
		return t
	}
	for _, c := range p.contests {
		// A modifier is itself a favour, so its contest does not explain why a GM favoured a player. It can be part of playing a monster.
		explains := c.Modified == nil || slices.ContainsFunc(c.entry.Parties, p.runByStaff)
		for _, party := range c.entry.Parties {
			if explains {
				all.contests.add(party, 1)
			}
			if explains && c.wasDrawn && c.entry.By.Moderates() {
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
		if c.Played.Yielded && c.seats[1].staff == "" && loser != nil {
			all.yieldedTo[For], all.yieldedTo[Against] = add(all.yieldedTo[For], c.party(rules.Actor)), add(all.yieldedTo[Against], loser)
		}
	}
	return all
}

// of returns the chance that one of an honest GM's acts falls on c. It is the largest of the shares that could
// explain the act, and then somewhat more, since acts come in clusters.
func (all shares) of(p *play, g giving, act view.Act, c *projections.Character) float64 {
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
