package concern

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// A stance is a kind of moment in which a character's moves can be compared with each other.
type stance int

const (
	attacking stance = iota
	facingAWeapon
	facingNoWeapon
)

// A choice is one part of what a side brought to a contest: its weapon, or its move.
type choice struct {
	*contest
	side     rules.Side
	stance   stance
	strength int
	staff    string               // who chose it, or "" for a player
	rounds   []*projections.Entry // the contest, and the next rounds in which the choice was only repeated
}

// A habit is what one character chooses in one stance. With no character it is the difficulties that GMs give.
type habit struct {
	character *projections.Character
	stance    stance
}

func (c choice) habit() habit { return habit{c.party(c.side), c.stance} }

func (c *contest) stanceOf(side rules.Side) stance {
	switch {
	case side == rules.Actor:
		return attacking
	case c.Actor.Deals() > 0:
		return facingAWeapon
	}
	return facingNoWeapon
}

// repeats reports whether c only carries an earlier choice into the next round. People keep to a move through a fight, so those
// rounds are one choice and not several. A long run still counts once for every three rounds, or it could hide any cheating.
func (c choice) repeats(earlier choice) bool {
	const rounds = 3
	gap := events.Duration(c.entry.OccurredAt - earlier.entry.OccurredAt)
	return len(earlier.rounds) < rounds && max(gap, -gap) <= projections.FightGap && !c.Unopposed() &&
		c.strength == earlier.strength && c.staff == earlier.staff && c.party(c.side.Other()) == earlier.party(earlier.side.Other())
}

// moveSeries sets what staff chose for each side against what that character chooses in the whole game.
// A character's own side and its opponents' sides are tested apart, since each would only dilute the other.
func moveSeries(p *play) []series {
	ownWeapons, theirWeapons := p.occasionsOf(p.choices(p.weaponStrength))
	moves := p.choices(p.moveStrength)
	_, theirMoves := p.occasionsOf(moves)
	// One character makes too few moves to tell its habits in each stance, and its best attribute is its best in all of them.
	for i := range moves {
		moves[i].stance = attacking
	}
	ownMoves, _ := p.occasionsOf(moves)
	return slices.Concat(
		bothWays(OwnWeapons, ownWeapons), bothWays(TheirWeapons, theirWeapons), bothWays(OwnMoves, ownMoves), bothWays(TheirMoves, theirMoves))
}

// choices scores each side of the contests that were fought out. A yield or a named winner makes the sides meaningless.
func (p *play) choices(strength func(*contest, rules.Side) int) (choices []choice) {
	latest := map[*projections.Character]int{} // the index of each character's last choice
	for _, c := range p.contests {
		if c.Played == nil || slices.Contains([]rules.Ground{rules.ByYield, rules.ByGM, rules.ByHelpless}, c.Played.DecidedBy) {
			continue
		}
		for _, side := range bothSides {
			if side == rules.Opponent && c.Obstacle != nil {
				continue
			}
			by, _ := p.Reading.StaffFor(c.entry, side)
			made := choice{c, side, c.stanceOf(side), strength(c, side), by.ID, []*projections.Entry{c.entry}}
			if i, chose := latest[c.party(side)]; chose && made.repeats(choices[i]) {
				choices[i].rounds = append(choices[i].rounds, c.entry)
				continue
			}
			latest[c.party(side)], choices = len(choices), append(choices, made)
		}
	}
	return choices
}

// mostStrength limits a choice's score, so that no one contest outweighs many.
const mostStrength = 4

func (*play) weaponStrength(c *contest, side rules.Side) int {
	return min(c.Side(side).Deals(), mostStrength)
}

// moveStrength scores an attribute or a Trait, with any power card. The score is counted from the character's best, so that a
// weak character's moves can be compared with a strong one's. It goes by the sheet as cast, so that one move always has one score.
func (p *play) moveStrength(c *contest, side rules.Side) int {
	character, declared, bonus := c.party(side), c.Side(side), c.Played.Actor.Bonus
	if side == rules.Opponent {
		bonus = c.Played.Opponent.Bonus
	}
	if character == nil {
		return c.Difficulty
	}
	cast := p.Reading.Profile(character)
	switch {
	case cast.Attributes == nil:
		rating, _ := cast.Traits.Rating(p.Fold.Unstruck(&declared.Trait))
		return rating - cast.Traits.Best()
	case c.Played.DecidedBy == rules.ByPower && c.Played.Winner == side:
		return mostStrength
	}
	attributes := sop.Attributes(*cast.Attributes)
	return min(max(attributes.Of(declared.Attribute)-attributes.Of(attributes.Best())+bonus, -mostStrength), mostStrength)
}

// counts says how often a choice of each strength was made.
type counts map[int]float64

func (c counts) total() (total float64) {
	for _, times := range c {
		total += times
	}
	return total
}

// without returns c less some of its own counts.
func (c counts) without(some counts) counts {
	rest := counts{}
	for strength, times := range c {
		rest[strength] = times - some[strength]
	}
	return rest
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

// occasionsOf returns, for each pair, the occasions on which staff chose for the character, and for its opponent.
func (p *play) occasionsOf(choices []choice) (own, theirs map[pair][]occasion) {
	habits, tested, byEveryone, byStaff := counted[habit]{}, counted[chooser]{}, counted[stance]{}, counted[chooser]{}
	inStance := func(c choice) chooser { return chooser{pair{staff: c.staff}, habit{stance: c.stance}} }
	for _, made := range choices {
		habits.add(made.habit(), made.strength)
		tested.add(made.chooser(), made.strength)
		if made.party(made.side) != nil {
			byEveryone.add(made.stance, made.strength)
			byStaff.add(inStance(made), made.strength)
		}
	}
	own, theirs = map[pair][]occasion{}, map[pair][]occasion{}
	expected, opposed := map[chooser]spread{}, map[chooser]spread{}
	for _, made := range choices {
		if made.staff == "" {
			continue
		}
		by, character, rival := made.chooser(), made.party(made.side), made.party(made.side.Other())
		if _, known := expected[by]; !known {
			var strangers counts
			if character == nil {
				strangers = anyDifficulty
			} else if !p.runByStaff(character) {
				strangers = byEveryone[made.stance].without(byStaff[inStance(made)])
			}
			expected[by] = expectation(tested[by], habits[by.habit].without(tested[by]), strangers)
			opposed[by] = expected[by].negated()
		}
		if between := (pair{made.staff, character}); character != nil {
			own[between] = append(own[between], occasion{made.rounds, expected[by], made.strength, made.rivals(made.side)})
		}
		if between := (pair{made.staff, rival}); rival != nil {
			theirs[between] = append(theirs[between], occasion{made.rounds, opposed[by], -made.strength, made.rivals(made.side.Other())})
		}
	}
	return own, theirs
}

var anyDifficulty = counts{1: 1, 2: 1, 3: 1, 4: 1, 5: 1}

// expectation returns the strengths that an honest member of staff might have chosen for a character. tested
// are the choices that this member made for the character, and others are the choices that anyone else made for it.
//
// A few choices that were made for strangers are mixed in, or a character who is only ever entered unarmed would seem to be
// unarmed by habit. The tested choices count too, because the habit is known only from a sample. Their weight is the one at which
// a total strays as often as it would if the tested choices had been picked at random from them all. If there are
// no others, the tested choices are the whole habit: whatever a GM's monster always does is usual for it.
func expectation(tested, others, strangers counts) spread {
	const strangersWeight = 3
	weights := maps.Clone(others)
	for strength, times := range strangers {
		weights[strength] += strangersWeight * times / max(strangers.total(), 1)
	}
	n, m := tested.total(), math.Round(weights.total())
	if m == 0 {
		return weighted(tested)
	}
	for strength, times := range tested {
		weights[strength] += times * (math.Sqrt(m*(m+n)) - m) / n
	}
	return weighted(weights)
}
