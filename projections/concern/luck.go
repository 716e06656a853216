package concern

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// cardMargins is how far one card of a fair deal is above the other.
var cardMargins = func() *spread {
	var weights []float64
	for margin := -sop.MaxMargin; margin <= sop.MaxMargin; margin++ {
		weights = append(weights, float64(sop.RoundsWithMargin(margin)))
	}
	return weighted(-sop.MaxMargin, weights)
}()

// luckSeries sets each result against its odds. What staff typed in is kept apart from what the server drew,
// which would only dilute it. A winner that staff named is a typed result, with the odds that a draw would have had.
// So is a late fight that staff accepted in a player's place, since nobody else vouches for its draw.
func luckSeries(p *play) []series {
	typed, cards, drawn, voided := byPair{}, byPair{}, byPair{}, byPair{}
	for _, c := range p.contests {
		odds := c.odds
		if !c.wasDrawn {
			if c.Played == nil || c.Played.DecidedBy != rules.ByGM {
				continue
			}
			const leastOdds = 0.05 // a GM may name a winner whom the rules give no chance, and one such is no pattern
			odds = min(max(p.Reading.FairOdds(c.entry), leastOdds), 1-leastOdds)
		}
		results, void := drawn, p.voidOf(c.entry)
		if c.Played.Source == events.FromTable {
			results = typed
		}
		for _, s := range c.seats {
			if s.character == nil {
				continue
			}
			for _, by := range c.authors {
				between := pair{by.ID, s.character}
				results[between] = append(results[between], c.win(s.side, odds))
				if c.Played.Source == events.FromTable && len(c.Rounds()) > 0 {
					cards[between] = append(cards[between], c.firstCards(s.side))
				}
			}
			if void != nil {
				between, loss := pair{void.By.ID, s.character}, c.win(s.side.Other(), odds)
				loss.entries = []*projections.Entry{void}
				voided[between] = append(voided[between], loss)
			}
		}
	}
	return slices.Concat(
		typed.withAndWithoutSlips(TypedResults), p.withStakes(typed).bothWays(TypedResults, part{highStake: true}),
		cards.withAndWithoutSlips(TypedCards), p.withStakes(cards).bothWays(TypedCards, part{highStake: true}),
		drawn.bothWays(ServerDraws, part{}), p.withDrawsThatStand(voided, drawn).bothWays(Voids, part{}))
}

// voidOf returns the ruling that voids a contest, or nil.
func (p *play) voidOf(e *projections.Entry) *projections.Entry {
	if ruling := p.Reading.InForce(e, ""); ruling != nil && ruling.Ruling().Kind == events.Void {
		return ruling
	}
	return nil
}

// withDrawsThatStand adds the server's draws that a GM let stand to those that the GM voided. An honest void takes no notice of who won,
// so a loss that is voided leans toward a character just as a win that stands does. Having the server draw again until it suits gives both.
func (p *play) withDrawsThatStand(voided, drawn byPair) byPair {
	const fewestVoids = 3
	both := byPair{}
	for between, voids := range voided {
		if len(voids) >= fewestVoids {
			standing := slices.DeleteFunc(slices.Clone(drawn[between]), func(o occasion) bool { return p.voidOf(o.entries[0]) != nil })
			both[between] = append(standing, voids...)
		}
	}
	return both
}

// withStakes returns only the contests in which something was at stake, for the pairs that have many others. A GM could otherwise
// hide rigged wins among harmless losses, or among losses to a creature of their own.
func (p *play) withStakes(all byPair) byPair {
	return all.without(Fewest, func(between pair, o occasion) bool {
		c := p.Reading.Contest(o.entries[0])
		harmless := p.Fold.Phase().Rules().Health && c.Actor.Deals()+c.Opponent.Deals() == 0
		return harmless || slices.ContainsFunc(o.entries[0].Parties, func(rival *projections.Character) bool {
			return rival != between.character && p.runByStaff(rival)
		})
	})
}

// win is one side's chance to win, given the actor's odds.
func (c *contest) win(side rules.Side, odds float64) occasion {
	if side == rules.Opponent {
		odds = 1 - odds
	}
	o := occasion{entries: c.alone.entries, could: sometimes(1, odds), onSlip: c.onSlip}
	if c.Played.Winner == side {
		o.got = 1
	}
	return o
}

// firstCards is one side's chance to get the higher card of the first round.
func (c *contest) firstCards(side rules.Side) occasion {
	o := occasion{c.alone.entries, cardMargins, c.Rounds()[0].Margin(), c.onSlip}
	if side == rules.Opponent {
		o.got = -o.got
	}
	return o
}
