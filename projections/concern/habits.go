package concern

import (
	"cmp"
	"maps"
	"math"
)

// counts says how often a choice of each strength was made.
type counts map[int]float64

func (c counts) total() (total float64) {
	for _, times := range c {
		total += times
	}
	return total
}

// plus returns c with other counts added to it, each multiplied by a weight.
func (c counts) plus(other counts, weight float64) counts {
	sum := counts{}
	maps.Copy(sum, c)
	for strength, times := range other {
		sum[strength] += weight * times
	}
	return sum
}

// counted keeps counts under keys.
type counted[K comparable] map[K]counts

func (c counted[K]) add(key K, strength int) {
	if c[key] == nil {
		c[key] = counts{}
	}
	c[key][strength]++
}

// A chooser is one member of staff, choosing for one habit. A difficulty has no character of its own, so it goes by the character who faces it.
type chooser struct {
	pair
	habit
}

func (c choice) chooser() chooser {
	return chooser{pair{c.staff, cmp.Or(c.party(c.side), c.party(c.side.Other()))}, c.habit()}
}

// habits counts the choices that were made for each character, by anyone and by each member of staff.
type habits struct {
	byAnyone counted[habit]
	byStaff  counted[chooser]
}

func habitsIn(choices []choice) habits {
	h := habits{counted[habit]{}, counted[chooser]{}}
	for _, made := range choices {
		h.byAnyone.add(made.habit(), made.strength)
		h.byStaff.add(made.chooser(), made.strength)
	}
	return h
}

// expectation returns the strengths that an honest member of staff might have chosen for a character. It goes by
// the choices that anyone else made for that character, mixed with a few of the choices that strangers make.
//
// The choices that are being tested count too, because the habit is known only from a sample. Their weight is the one at which
// a total strays as often as it would if they had been picked at random from them all. If there are no
// other choices, the tested ones are the whole habit: whatever a GM's monster always does is usual for it.
func (h habits) expectation(by chooser, strangers counts) spread {
	const strangersWeight = 3
	tested := h.byStaff[by]
	others := h.byAnyone[by.habit].plus(tested, -1).plus(strangers, strangersWeight/max(strangers.total(), 1))
	n, m := tested.total(), math.Round(others.total())
	if m == 0 {
		return weighted(tested)
	}
	return weighted(others.plus(tested, (math.Sqrt(m*(m+n))-m)/n))
}

// A crowd returns the choices that a character's own can be compared with.
type crowd func(choice) counts

func nobody(choice) counts { return nil }

// strangersIn returns what everyone but the chooser chose, for anyone, in the same stance. Without that, a character
// who is only ever entered unarmed would seem to be unarmed by habit. A GM's creature is like nobody else.
func (p *play) strangersIn(choices []choice) crowd {
	type stanceOfStaff struct {
		stance
		staff string
	}
	byAnyone, byStaff := counted[stance]{}, counted[stanceOfStaff]{}
	for _, made := range choices {
		byAnyone.add(made.stance, made.strength)
		byStaff.add(stanceOfStaff{made.stance, made.staff}, made.strength)
	}
	return func(made choice) counts {
		if p.runByStaff(made.party(made.side)) {
			return nil
		}
		return byAnyone[made.stance].plus(byStaff[stanceOfStaff{made.stance, made.staff}], -1)
	}
}

// ownChoices returns, for each pair, the occasions on which staff chose for the character.
func ownChoices(choices []choice, strangers crowd) map[pair][]occasion {
	h, expected, occasions := habitsIn(choices), map[chooser]spread{}, map[pair][]occasion{}
	for _, made := range choices {
		by := made.chooser()
		if made.staff == "" {
			continue
		}
		if _, known := expected[by]; !known {
			expected[by] = h.expectation(by, strangers(made))
		}
		occasions[by.pair] = append(occasions[by.pair], occasion{made.rounds, expected[by], made.strength, made.rivals(made.side)})
	}
	return occasions
}

// anyDifficulty is assumed of the difficulties, where the game itself has few.
func anyDifficulty(choice) counts { return counts{1: 1, 2: 1, 3: 1, 4: 1, 5: 1} }

// armedInReply is assumed of the damage that a character deals when facing a weapon, where the game itself shows too little.
var armedInReply = counts{0: 0.5, 1: 1, 2: 1.5}

// opponentsChoices returns, for each pair, the occasions on which staff chose for the character's opponent.
// assumed is added to the strangers' choices, for a player's character who faces another's weapon.
func (p *play) opponentsChoices(choices []choice, strangers crowd, assumed counts) map[pair][]occasion {
	type situation struct {
		chooser
		facingAPlayer bool
	}
	h, expected, occasions := habitsIn(choices), map[situation]spread{}, map[pair][]occasion{}
	for _, made := range choices {
		character, rival := made.party(made.side), made.party(made.side.Other())
		if made.staff == "" || rival == nil {
			continue
		}
		in := situation{made.chooser(), !p.runByStaff(rival)}
		if _, known := expected[in]; !known {
			others := strangers(made)
			if in.facingAPlayer && made.stance.facingAWeapon && !p.runByStaff(character) {
				others = others.plus(assumed, 1)
			}
			expected[in] = h.expectation(in.chooser, others).negated()
		}
		between := pair{made.staff, rival}
		occasions[between] = append(occasions[between], occasion{made.rounds, expected[in], -made.strength, made.rivals(made.side.Other())})
	}
	return occasions
}
