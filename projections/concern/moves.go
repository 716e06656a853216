package concern

import (
	"maps"
	"slices"

	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// A stance is a kind of moment in which a character's moves can be compared with each other.
type stance struct{ attacking, facingAWeapon bool }

// A choice is one part of what a side brought to a contest: its weapon, or its move.
type choice struct {
	*seat
	onSlip, inBrawl bool
	strength        int8
	streak
}

// A habit is what one character chooses in one stance. With no character it is the difficulties that GMs give.
type habit struct {
	character *projections.Character
	stance    stance
}

// repeats reports whether c, which is of one contest, only carries an earlier choice into that contest.
func (c *choice) repeats(earlier *choice) bool {
	return c.strength == earlier.strength && c.staff == earlier.staff && earlier.canTake(c.entries[0], c.lastAct)
}

// moveSeries sets what staff chose for each side against what that character chooses in the whole game.
// A character's own side and its opponents' sides are tested apart, since each would only dilute the other.
func moveSeries(p *play) []series {
	isDifficulty := func(c *choice) bool { return c.character == nil }
	weapons, moves := slices.DeleteFunc(p.choices(func(s *seat) int8 { return s.weapon }), isDifficulty), p.choices(func(s *seat) int8 { return s.move })
	difficulties := slices.DeleteFunc(slices.Clone(moves), func(c *choice) bool { return !isDifficulty(c) })
	moves = slices.DeleteFunc(moves, isDifficulty)
	whole := func(s stance) stance { return s }
	theirWeapons, theirMoves := habitsIn(weapons, whole), habitsIn(moves, whole)
	// One character makes too few choices to tell its habits in every stance. Its best attribute is
	// its best in all of them, but it may well attack with a weapon and defend with none.
	ownWeapons := habitsIn(weapons, func(s stance) stance { return stance{attacking: s.attacking} })
	ownMoves := habitsIn(moves, func(stance) stance { return stance{} })
	// Anyone may use their best attribute or Trait, and a helpful GM picks it for them, so only a poor move is a sign.
	// Nor is it a sign that a character always has a better weapon than strangers do.
	return slices.Concat(
		only(For, ownWeapons.ownChoices(nobody).withAndWithoutSlips(OwnWeapons)),
		only(Against, ownWeapons.ownChoices(p.strangersIn(ownWeapons)).withAndWithoutSlips(OwnWeapons)),
		p.opponentsChoices(theirWeapons, p.strangersIn(theirWeapons), armedInReply).withAndWithoutSlips(TheirWeapons),
		only(Against, ownMoves.ownChoices(p.strangersIn(ownMoves)).withAndWithoutSlips(OwnMoves)),
		only(For, p.opponentsChoices(theirMoves, p.strangersIn(theirMoves), counts{}).withAndWithoutSlips(TheirMoves)),
		p.opponentsChoices(habitsIn(difficulties, whole), anyDifficulty, counts{}).withAndWithoutSlips(Difficulties))
}

func only(direction Direction, all []series) []series {
	return slices.DeleteFunc(all, func(s series) bool { return s.direction != direction })
}

// choices returns one part of what each side brought to the contests that were fought out.
func (p *play) choices(strength func(*seat) int8) []*choice {
	choices := make([]*choice, 0, 2*len(p.contests))
	latest := map[*projections.Character]*choice{}
	for _, c := range p.contests {
		if !c.foughtOut {
			continue
		}
		actor, opponent := c.party(rules.Actor), c.party(rules.Opponent)
		earlier := [2]*choice{latest[actor], latest[opponent]}
		sameFighters := opponent != nil && earlier[0] != nil && earlier[1] != nil && earlier[0].rival == opponent && earlier[1].rival == actor
		for i := range c.seats {
			s := &c.seats[i]
			if s.side == rules.Opponent && c.Obstacle != nil {
				continue
			}
			made := &choice{s, c.onSlip, c.inBrawl, strength(s), c.alone}
			// In a brawl a fighter brings one move against several others.
			sameBrawl := c.inBrawl && earlier[i] != nil && earlier[i].inBrawl
			if (sameFighters || sameBrawl) && made.repeats(earlier[i]) {
				earlier[i].take(c.entry, c.alone.lastAct)
				continue
			}
			latest[s.character], choices = made, append(choices, made)
		}
	}
	return choices
}

// mostStrength limits a choice's score, so that no one contest outweighs many.
const mostStrength = 5

func limited(strength int) int8 { return int8(min(max(strength, -mostStrength), mostStrength)) }

func weaponStrength(c *contest, side rules.Side) int {
	const most = 4
	return min(c.Side(side).Deals(), most)
}

// moveStrength scores an attribute or a Trait, with any power card. It goes by the sheet as cast, so that one move always has one score.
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
		return place(rating, slices.Min(slices.AppendSeq([]int{cast.Traits.Best()}, maps.Values(cast.Traits))), cast.Traits.Best())
	case c.Played.DecidedBy == rules.ByPower && c.Played.Winner == side:
		return mostStrength
	}
	a := sop.Attributes(*cast.Attributes)
	worst, best := p.Fold.Phase().House().Range(a)
	return bonus + place(a.Of(declared.Attribute), worst, best)
}

// place scores a character's best move 0, its worst -2, and any other -1. So each character
// has the same scale, and a weak character's moves can be compared with a strong one's.
func place(value, worst, best int) int {
	switch {
	case value >= best:
		return 0
	case value <= worst:
		return -2
	}
	return -1
}
