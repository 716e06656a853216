package concern

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// cardMargins is how far one card of a fair deal is above the other.
var cardMargins = func() spread {
	weights := map[int]float64{}
	for margin := -sop.MaxMargin; margin <= sop.MaxMargin; margin++ {
		weights[margin] = float64(sop.RoundsWithMargin(margin))
	}
	return weighted(weights)
}()

// luckSeries sets each result against its odds. What staff typed in is kept apart from what the server drew,
// which would only dilute it. A winner that staff named is a typed result, with the odds that a draw would have had.
func luckSeries(p *play) []series {
	typed, cards, drawn := map[pair][]occasion{}, map[pair][]occasion{}, map[pair][]occasion{}
	for _, c := range p.contests {
		_, wasDrawn := c.Odds()
		authors := p.Reading.Authors(c.entry)
		if len(authors) == 0 || !wasDrawn && (c.Played == nil || c.Played.DecidedBy != rules.ByGM) {
			continue
		}
		const leastOdds = 0.05 // a GM may name a winner whom the rules give no chance, and one such is no pattern
		odds, results := p.Reading.FairOdds(c.entry), drawn
		if !wasDrawn {
			odds = min(max(odds, leastOdds), 1-leastOdds)
		}
		if c.Played.Source == events.FromTable {
			results = typed
		}
		for _, side := range bothSides {
			for _, by := range authors {
				between := pair{by.ID, c.party(side)}
				if between.character == nil {
					continue
				}
				results[between] = append(results[between], c.result(side, odds))
				if c.Played.Source == events.FromTable && len(c.Cards) > 0 {
					cards[between] = append(cards[between], c.firstCards(side))
				}
			}
		}
	}
	return slices.Concat(
		bothWays(TypedResults, part{}, typed), bothWays(TypedResults, part{highStake: true}, p.withStakes(typed)),
		bothWays(TypedCards, part{}, cards), bothWays(TypedCards, part{highStake: true}, p.withStakes(cards)),
		bothWays(ServerDraws, part{}, drawn))
}

// withStakes returns only the contests in which something was at stake, for the pairs that have many others. A GM could otherwise
// hide rigged wins among harmless losses, or among losses to a creature of their own.
func (p *play) withStakes(all map[pair][]occasion) map[pair][]occasion {
	staked := map[pair][]occasion{}
	for between, occasions := range all {
		kept := slices.DeleteFunc(slices.Clone(occasions), func(o occasion) bool {
			c := p.Reading.Contest(o.entries[0])
			harmless := p.Fold.Phase().Rules().Health && c.Actor.Deals()+c.Opponent.Deals() == 0
			return harmless || slices.ContainsFunc(o.costs, p.runByStaff)
		})
		if len(occasions)-len(kept) >= Fewest {
			staked[between] = kept
		}
	}
	return staked
}

// result is one side's chance to win, given the actor's odds.
func (c *contest) result(side rules.Side, odds float64) occasion {
	if side == rules.Opponent {
		odds = 1 - odds
	}
	o := occasion{entries: []*projections.Entry{c.entry}, could: sometimes(1, odds), costs: c.rivals(side)}
	if c.Played.Winner == side {
		o.got = 1
	}
	return o
}

// firstCards is one side's chance to get the higher card of the first round.
func (c *contest) firstCards(side rules.Side) occasion {
	o := occasion{[]*projections.Entry{c.entry}, cardMargins, c.Rounds()[0].Margin(), c.rivals(side)}
	if side == rules.Opponent {
		o.got = -o.got
	}
	return o
}
