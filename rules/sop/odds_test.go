package sop_test

import (
	"math"
	"slices"
	"testing"

	"larpledger/rules"
	"larpledger/rules/sop"
)

// The odds are checked against the judge itself, on every round that a deck can deal.
func TestOddsAreTheShareOfDealsThatTheActorWins(t *testing.T) {
	fighter := func(warfare, endurance, damage int) sop.Fighter {
		health := sop.Unhurt(sop.Attributes{Warfare: warfare, Endurance: endurance}).Hurt(damage)
		return sop.Fighter{Health: health, Status: rules.Playing, Attribute: sop.Warfare}
	}
	for name, contest := range map[string]sop.Contest{
		"equals":           {Actor: fighter(2, 2, 0), Opponent: fighter(2, 2, 0)},
		"more Endurance":   {Actor: fighter(2, 3, 0), Opponent: fighter(2, 2, 0)},
		"wounded":          {Actor: fighter(1, 3, 1), Opponent: fighter(3, 2, 0)},
		"out of reach":     {Actor: fighter(20, 1, 0), Opponent: fighter(0, 2, 0)},
		"against a rating": {Actor: fighter(3, 2, 0), Obstacle: &sop.Obstacle{Rating: 5}},
	} {
		wins := map[rules.Side]float64{}
		for i, actor := range sop.Deck() {
			for _, opponent := range slices.Delete(sop.Deck(), i, i+1) {
				outcome, _ := contest.Judge(slices.Values([]sop.Round{{Actor: actor, Opponent: opponent}}))
				wins[outcome.Winner]++
			}
		}
		want := wins[rules.Actor] / (wins[rules.Actor] + wins[rules.Opponent])
		if got := sop.Odds(contest.Figures(rules.Actor), contest.Figures(rules.Opponent)); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: the odds are %v, want %v", name, got, want)
		}
	}
}
