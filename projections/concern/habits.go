package concern

import (
	"cmp"
	"math"
	"slices"

	"larpledger/projections"
)

// counts says how often a choice of each strength was made, from -mostStrength upward.
type counts [2*mostStrength + 1]float64

func countsOf(times map[int]float64) (c counts) {
	for strength, n := range times {
		c[strength+mostStrength] = n
	}
	return c
}

func (c counts) total() (total float64) {
	for _, times := range c {
		total += times
	}
	return total
}

// plus returns c with other counts added to it, each multiplied by a weight.
func (c counts) plus(other counts, weight float64) counts {
	for i, times := range other {
		c[i] += weight * times
	}
	return c
}

// A chooser is one member of staff, or else the players, choosing for one habit. A difficulty has no character of its own, so it goes by the character who faces it.
type chooser struct {
	pair
	habit
}

// A run is all the choices of one chooser.
type run struct {
	chooser
	choices []*choice // none for the players, whose choices are only counted
	counts  counts
}

// habits holds the choices that were made for each character.
type habits struct {
	runs     []*run // in the order of their first choices
	byAnyone map[habit]counts
}

// habitsIn sorts choices by who made them, for whom, and in what stance. alike leaves out whatever part of a stance is to make no difference.
func habitsIn(choices []*choice, alike func(stance) stance) habits {
	h, runs := habits{byAnyone: map[habit]counts{}}, map[*projections.Character][]*run{}
	for _, made := range choices {
		by := chooser{pair{made.staff, cmp.Or(made.character, made.rival)}, habit{made.character, alike(made.stance)}}
		own := runs[by.pair.character]
		i := slices.IndexFunc(own, func(r *run) bool { return r.chooser == by })
		if i < 0 {
			i, own = len(own), append(own, &run{chooser: by})
			runs[by.pair.character], h.runs = own, append(h.runs, own[i])
		}
		r := own[i]
		if r.staff != "" {
			r.choices = append(r.choices, made)
		}
		r.counts[made.strength+mostStrength]++
	}
	for _, r := range h.runs {
		h.byAnyone[r.habit] = h.byAnyone[r.habit].plus(r.counts, 1)
	}
	return h
}

// expectation returns the strengths that an honest member of staff might have chosen for a character. It goes by
// the choices that anyone else made for that character, mixed with a few of the choices that strangers make.
//
// The choices that are being tested count too, because the habit is known only from a sample. Their weight is the one at which
// a total strays as often as it would if they had been picked at random from them all. If there are no
// other choices, the tested ones are the whole habit: whatever a GM's monster always does is usual for it.
func (h habits) expectation(tested *run, strangers counts) *spread {
	const strangersWeight = 3
	others := h.byAnyone[tested.habit].plus(tested.counts, -1).plus(strangers, strangersWeight/max(strangers.total(), 1))
	n, m, all := tested.counts.total(), math.Round(others.total()), tested.counts
	if m > 0 {
		all = others.plus(tested.counts, (math.Sqrt(m*(m+n))-m)/n)
	}
	return weighted(-mostStrength, all[:])
}

// A crowd returns the choices that a chooser's own can be compared with.
type crowd func(chooser) counts

func nobody(chooser) counts { return counts{} }

// strangersIn returns what everyone but the chooser chose, for anyone, in the same stance. Without that, a character
// who is only ever entered unarmed would seem to be unarmed by habit. A GM's creature is like nobody else.
func (p *play) strangersIn(h habits) crowd {
	type stanceOfStaff struct {
		stance
		staff string
	}
	byAnyone, byStaff := map[stance]counts{}, map[stanceOfStaff]counts{}
	for _, r := range h.runs {
		own := stanceOfStaff{r.stance, r.staff}
		byAnyone[r.stance], byStaff[own] = byAnyone[r.stance].plus(r.counts, 1), byStaff[own].plus(r.counts, 1)
	}
	return func(by chooser) counts {
		if p.runByStaff(by.habit.character) {
			return counts{}
		}
		return byAnyone[by.stance].plus(byStaff[stanceOfStaff{by.stance, by.staff}], -1)
	}
}

// ownChoices returns, for each pair, the occasions on which staff chose for the character.
func (h habits) ownChoices(strangers crowd) byPair {
	occasions := byPair{}
	for _, r := range h.runs {
		if r.staff == "" {
			continue
		}
		expected, own := h.expectation(r, strangers(r.chooser)), slices.Grow(occasions[r.pair], len(r.choices))
		for _, made := range r.choices {
			own = append(own, occasion{made.entries, expected, int(made.strength), made.onSlip})
		}
		occasions[r.pair] = own
	}
	return occasions
}

// anyDifficulty is assumed of the difficulties, where the game itself has few.
func anyDifficulty(chooser) counts { return countsOf(map[int]float64{1: 1, 2: 1, 3: 1, 4: 1, 5: 1}) }

// armedInReply is assumed of the damage that a character deals when facing a weapon, where the game itself shows too little.
var armedInReply = countsOf(map[int]float64{0: 0.5, 1: 1, 2: 1.5})

// opponentsChoices returns, for each pair, the occasions on which staff chose for the character's opponent.
// assumed is added to the strangers' choices, for a player's character who faces another's weapon.
func (p *play) opponentsChoices(h habits, strangers crowd, assumed counts) byPair {
	occasions := byPair{}
	for _, r := range h.runs {
		if r.staff == "" {
			continue
		}
		others := strangers(r.chooser)
		facingACreature := h.expectation(r, others).negated()
		facingAPlayer := facingACreature
		if r.stance.facingAWeapon && !p.runByStaff(r.habit.character) {
			facingAPlayer = h.expectation(r, others.plus(assumed, 1)).negated()
		}
		for _, made := range r.choices {
			if made.rival == nil {
				continue
			}
			between, o := pair{r.staff, made.rival}, occasion{made.entries, facingAPlayer, -int(made.strength), made.onSlip}
			if p.runByStaff(made.rival) {
				o.could = facingACreature
			}
			occasions[between] = append(occasions[between], o)
		}
	}
	return occasions
}
