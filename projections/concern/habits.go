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

// ownChoices returns, for each pair, the occasions on which staff chose for the character. Only its own
// habits count: a character who always does one thing, however strong or weak, shows no favour by that.
func ownChoices(choices []choice) map[pair][]occasion {
	h, expected, occasions := habitsIn(choices), map[chooser]spread{}, map[pair][]occasion{}
	for _, made := range choices {
		by := made.chooser()
		if made.staff == "" || by.habit.character == nil {
			continue
		}
		if _, known := expected[by]; !known {
			expected[by] = h.expectation(by, nil)
		}
		occasions[by.pair] = append(occasions[by.pair], occasion{made.rounds, expected[by], made.strength, made.rivals(made.side)})
	}
	return occasions
}

// What is assumed where the game itself shows too little.
var (
	anyDifficulty = counts{1: 1, 2: 1, 3: 1, 4: 1, 5: 1}
	armedInReply  = counts{0: 0.5, 1: 1, 2: 1.5} // the damage of someone who faces a player's weapon
)

// opponentsChoices returns, for each pair, the occasions on which staff chose for the character's opponent. What other people chose for
// anyone counts too, or victims who are only ever entered unarmed would seem to be unarmed by habit. assumed is added to that, for those who face a player's weapon.
func (p *play) opponentsChoices(choices []choice, assumed counts) map[pair][]occasion {
	type stanceOfStaff struct {
		stance
		staff string
	}
	byAnyone, byStaff := counted[stance]{}, counted[stanceOfStaff]{}
	for _, made := range choices {
		if made.party(made.side) != nil {
			byAnyone.add(made.stance, made.strength)
			byStaff.add(stanceOfStaff{made.stance, made.staff}, made.strength)
		}
	}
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
			strangers := byAnyone[made.stance].plus(byStaff[stanceOfStaff{made.stance, made.staff}], -1)
			switch {
			case character == nil:
				strangers = anyDifficulty
			case p.runByStaff(character):
				strangers = nil
			case in.facingAPlayer && made.stance.facingAWeapon:
				strangers = strangers.plus(assumed, 1)
			}
			expected[in] = h.expectation(in.chooser, strangers).negated()
		}
		between := pair{made.staff, rival}
		occasions[between] = append(occasions[between], occasion{made.rounds, expected[in], -made.strength, made.rivals(made.side.Other())})
	}
	return occasions
}
