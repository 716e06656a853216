package flip_test

import (
	"testing"

	"larpledger/rules"
	"larpledger/rules/flip"
)

// The odds are checked against the judge itself, on every way that three coins can fall.
func TestOddsAreTheShareOfFlipsThatTheActorWins(t *testing.T) {
	faces := []flip.Face{flip.Heads, flip.Tails}
	for _, unopposed := range []bool{false, true} {
		for actor := flip.MinRating; actor <= flip.MaxRating; actor++ {
			for opponent := flip.MinRating; opponent <= flip.MaxRating; opponent++ {
				contest := flip.Contest{
					Actor: flip.Contestant{Rating: actor, Status: rules.Playing}, Opponent: flip.Contestant{Rating: opponent, Status: rules.Playing}, Unopposed: unopposed,
				}
				want := 0.0
				for fall := range 8 {
					if outcome, _ := contest.Judge([]flip.Face{faces[fall&1], faces[fall>>1&1], faces[fall>>2]}); outcome.Winner == rules.Actor {
						want += 1. / 8
					}
				}
				if got := contest.Odds(); got != want {
					t.Errorf("%+v: the odds are %v, want %v", contest, got, want)
				}
			}
		}
	}
}
