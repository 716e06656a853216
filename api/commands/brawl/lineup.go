package brawl

import (
	"errors"
	"fmt"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
)

// A Lineup is how a brawl's next round would be fought.
type Lineup struct {
	Standing []Fighter // the fighters who can fight. Each has a label, which may be empty, and a target, unless they hold back or the other side has fallen
	Larger   Side      // the side with more fighters standing, or ""
	Offered  int       // the modifier that the rules offer the larger side
	Modifier int       // the modifier that the larger side gets
}

// Lineup returns the next round as the sheets now are.
func (b Brawl) Lineup(game *projections.Game, now events.Time) Lineup {
	l := Lineup{Standing: slices.DeleteFunc(b.Present(), func(f Fighter) bool { return !canFight(game, f.Character, now) })}
	l.findTargets()
	for i, f := range l.Standing {
		move := &l.Standing[i].Move
		move.As, move.Power = new(labelOf(game, f, now)), lastingCard(game, f, now)
		if game.Phase().Rules().Attributes && !move.fits(game.Phase().House()) { // a GM has changed the game's moves
			usual := startingMove(game, f.Character)
			move.Name, move.Attribute, move.Weapon = usual.Name, usual.Attribute, usual.Weapon
		}
	}
	for _, side := range Sides {
		if own, other := len(l.On(side)), len(l.On(side.Other())); own > other && other > 0 {
			l.Larger, l.Offered = side, superiorNumbers(game.Phase().Rules(), own, other)
		}
	}
	if l.Modifier = l.Offered; b.Numbers != nil && l.Larger != "" {
		l.Modifier = *b.Numbers
	}
	return l
}

// KeepTargets gives each fighter who has no target the one that a board shows. Otherwise, choosing one fighter's target would spread the others afresh.
func (b *Brawl) KeepTargets(shown Lineup) {
	for _, f := range shown.Standing {
		if planned := b.Fighter(f.Character); planned != nil && planned.Move.Target == "" && !planned.Move.Holds {
			planned.Move.Target = f.Move.Target
		}
	}
}

// canFight asks the rules whether a character can start a contest. The trial contest has no cards or coins, so it is undecided if it is allowed.
func canFight(game *projections.Game, character string, now events.Time) bool {
	if game.Character(character) == nil { // a restore can lose a character
		return false
	}
	side := &events.Side{Character: character}
	_, err := game.Resolve(projections.Play{Actor: side, Opponent: side, At: now})
	return err == nil || errors.Is(err, rules.ErrUndecided)
}

// superiorNumbers returns the modifier for the larger side. With coins a point is worth far more than with cards.
func superiorNumbers(ruleset projections.Ruleset, larger, smaller int) int {
	times := larger / smaller
	if ruleset.Coins {
		return min(times-1, 1)
	}
	return min(times, 3)
}

// On returns the fighters who stand on one side.
func (l Lineup) On(side Side) []Fighter {
	return slices.DeleteFunc(slices.Clone(l.Standing), func(f Fighter) bool { return f.Side != side })
}

// Fighter returns the fighter that a character is, or nil if the character does not stand in the brawl.
func (l Lineup) Fighter(character string) *Fighter {
	return Brawl{Fighters: l.Standing}.Fighter(character)
}

// Decided reports whether a side has nobody standing.
func (l Lineup) Decided() bool { return len(l.On(A)) == 0 || len(l.On(B)) == 0 }

// findTargets gives each fighter who needs a target the enemy with the fewest attackers.
func (l Lineup) findTargets() {
	attackers := map[string]int{}
	for i, f := range l.Standing {
		if target := l.Fighter(f.Move.Target); target == nil || target.Side == f.Side {
			l.Standing[i].Move.Target = ""
		} else {
			attackers[target.Character]++
		}
	}
	for i, f := range l.Standing {
		if enemies := l.On(f.Side.Other()); f.Move.Target == "" && !f.Move.Holds && len(enemies) > 0 {
			target := slices.MinFunc(enemies, func(a, b Fighter) int { return attackers[a.Character] - attackers[b.Character] })
			l.Standing[i].Move.Target = target.Character
			attackers[target.Character]++
		}
	}
}

// contests returns each fighter's attack. The sides take turns, so that neither strikes all its blows first.
func (l Lineup) contests(o Orders, ruleset projections.Ruleset) (contests []decide.Contest) {
	sides := [][]Fighter{l.On(A), l.On(B)}
	for turn := range max(len(sides[0]), len(sides[1])) {
		for _, side := range sides {
			if turn >= len(side) || side[turn].Move.Target == "" {
				continue
			}
			attacker, target := side[turn], *l.Fighter(side[turn].Move.Target)
			contest := decide.Contest{Actor: l.declared(attacker), Opponent: &decide.Opponent{Side: l.declared(target)}}
			// A card with limited uses is shown once: in its holder's attack, or else in their first defence.
			contest.Actor.Power = o.Moves[attacker.Character].Power
			if target.Move.Holds && !slices.ContainsFunc(contests, func(c decide.Contest) bool { return c.Opponent.Character == target.Character }) {
				contest.Opponent.Power = o.Moves[target.Character].Power
			}
			contests = append(contests, o.drawnFor(contest, ruleset))
		}
	}
	return contests
}

// declared returns what f brings to a contest, in attack or in defence.
func (l Lineup) declared(f Fighter) decide.Side {
	side := decide.Side{Character: f.Character, Move: f.Move.Name, Attribute: f.Move.Attribute, Weapon: f.Move.Weapon, Trait: f.Move.Trait, Power: f.Move.Power, As: *f.Move.As}
	if f.Side == l.Larger && l.Modifier != 0 {
		side.Modifier, side.Why = &l.Modifier, fmt.Sprintf("%d against %d", len(l.On(f.Side)), len(l.On(f.Side.Other())))
	}
	return side
}
