package concern

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// A stance is a kind of moment in which a character's moves can be compared with each other.
type stance struct{ attacking, facingAWeapon bool }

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

// repeats reports whether c only carries an earlier choice into the next round. People keep to a move through a fight, so those
// rounds are one choice and not several. A long run still counts once for every three rounds, or it could hide any cheating.
func (c choice) repeats(earlier choice) bool {
	const rounds = 3
	gap := events.Duration(c.entry.OccurredAt - earlier.entry.OccurredAt)
	return len(earlier.rounds) < rounds && max(gap, -gap) <= projections.FightGap && c.strength == earlier.strength && c.staff == earlier.staff
}

// moveSeries sets what staff chose for each side against what that character chooses in the whole game.
// A character's own side and its opponents' sides are tested apart, since each would only dilute the other.
func moveSeries(p *play) []series {
	isDifficulty := func(c choice) bool { return c.party(c.side) == nil }
	weapons, moves := slices.DeleteFunc(p.choices(p.weaponStrength), isDifficulty), p.choices(p.moveStrength)
	difficulties := slices.DeleteFunc(slices.Clone(moves), func(c choice) bool { return !isDifficulty(c) })
	moves = slices.DeleteFunc(moves, isDifficulty)
	theirWeapons := p.opponentsChoices(weapons, p.strangersIn(weapons), armedInReply)
	theirMoves := p.opponentsChoices(moves, p.strangersIn(moves), nil)
	// One character makes too few choices to tell its habits in every stance. Its best attribute is
	// its best in all of them, but it may well attack with a weapon and defend with none.
	for i := range moves {
		moves[i].stance = stance{}
	}
	for i := range weapons {
		weapons[i].stance.facingAWeapon = false
	}
	// Anyone may use their best attribute or Trait, and a helpful GM picks it for them, so only a poor move is a sign.
	// Nor is it a sign that a character always has a better weapon than strangers do.
	return slices.Concat(
		only(For, bothWays(OwnWeapons, part{}, ownChoices(weapons, nobody))),
		only(Against, bothWays(OwnWeapons, part{}, ownChoices(weapons, p.strangersIn(weapons)))),
		bothWays(TheirWeapons, part{}, theirWeapons),
		only(Against, bothWays(OwnMoves, part{}, ownChoices(moves, p.strangersIn(moves)))),
		only(For, bothWays(TheirMoves, part{}, theirMoves)),
		bothWays(Difficulties, part{}, p.opponentsChoices(difficulties, anyDifficulty, nil)))
}

func only(direction Direction, all []series) []series {
	return slices.DeleteFunc(all, func(s series) bool { return s.direction != direction })
}

// choices scores each side of the contests that were fought out. A yield or a named winner makes the sides meaningless.
func (p *play) choices(strength func(*contest, rules.Side) int) (choices []choice) {
	latest := map[*projections.Character]int{} // the index of each character's last choice
	lastRival := map[*projections.Character]*projections.Character{}
	for _, c := range p.contests {
		if c.Played == nil || slices.Contains([]rules.Ground{rules.ByYield, rules.ByGM, rules.ByHelpless}, c.Played.DecidedBy) {
			continue
		}
		actor, opponent := c.party(rules.Actor), c.party(rules.Opponent)
		sameFighters := opponent != nil && lastRival[actor] == opponent && lastRival[opponent] == actor
		lastRival[actor], lastRival[opponent] = opponent, actor
		for _, side := range bothSides {
			if side == rules.Opponent && c.Obstacle != nil {
				continue
			}
			by, _ := p.Reading.StaffFor(c.entry, side)
			made := choice{c, side, stance{side == rules.Actor, c.Side(side.Other()).Deals() > 0}, strength(c, side), by.ID, []*projections.Entry{c.entry}}
			if i, chose := latest[c.party(side)]; chose && sameFighters && made.repeats(choices[i]) {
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

// moveStrength scores an attribute or a Trait, with any power card. An attribute loses a point for each of the character's others
// that is higher, and a Trait counts from the character's best, so that a weak character's moves can be compared with a strong one's. It goes by the sheet as cast, so that one move always has one score.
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
	attributes, score := sop.Attributes(*cast.Attributes), bonus
	for _, other := range sop.AllAttributes {
		if attributes.Of(other) > attributes.Of(declared.Attribute) {
			score--
		}
	}
	return min(max(score, -mostStrength), mostStrength)
}
