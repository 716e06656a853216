package flip_test

import (
	"errors"
	"maps"
	"testing"

	"larpledger/rules"
	"larpledger/rules/flip"
)

func contest(actor, other int, unopposed bool) flip.Contest {
	return flip.Contest{
		Actor: flip.Contestant{Rating: actor, Status: rules.Playing}, Opponent: flip.Contestant{Rating: other, Status: rules.Playing},
		Unopposed: unopposed,
	}
}

func TestCoinTable(t *testing.T) {
	for _, row := range []struct{ actor, other, coins, winsInEight int }{
		{5, 1, 0, 8}, {4, 1, 0, 8}, {4, 2, 3, 7}, {3, 2, 2, 6}, {2, 2, 1, 4}, {2, 3, 2, 2}, {2, 4, 3, 1}, {2, 5, 0, 0}, {1, 5, 0, 0},
	} {
		for _, unopposed := range []bool{false, true} {
			c, wins := contest(row.actor, row.other, unopposed), 0
			for tosses := range 8 {
				var coins []flip.Face
				for i := range c.Coins() {
					coins = append(coins, flip.Toss(func(int) int { return tosses >> i & 1 }))
				}
				outcome, err := c.Judge(coins)
				if err != nil || (outcome.DecidedBy == rules.ByOutmatched) != (row.coins == 0) {
					t.Fatalf("%+v with %v: %v, %v", c, coins, outcome, err)
				}
				if outcome.Winner == rules.Actor {
					wins++
				}
			}
			if c.Coins() != row.coins || wins != row.winsInEight {
				t.Errorf("%+v: %d coins and %d wins in 8, want %d and %d", c, c.Coins(), wins, row.coins, row.winsInEight)
			}
		}
	}
}

func TestBonusCoinsAreTheBetterSidesAndPenaltyCoinsTheActors(t *testing.T) {
	heads := []flip.Face{flip.Heads, flip.Heads}
	if outcome, _ := contest(2, 3, false).Judge(heads); outcome.Winner != rules.Opponent {
		t.Errorf("the better opponent flipped heads, and %s won", outcome.Winner)
	}
	if outcome, _ := contest(2, 3, true).Judge(heads); outcome.Winner != rules.Actor {
		t.Errorf("the actor flipped all heads against a difficulty, and %s won", outcome.Winner)
	}
	if _, err := contest(3, 2, false).Judge(heads[:1]); !errors.Is(err, rules.ErrUndecided) {
		t.Errorf("one coin of two gave %v, but all of a row's are flipped", err)
	}
}

func TestYieldAndRefusal(t *testing.T) {
	c := contest(1, 5, false)
	c.Yielded = true
	if outcome, _ := c.Judge(nil); outcome != (rules.Outcome{Winner: rules.Actor, DecidedBy: rules.ByYield}) {
		t.Errorf("a yield gave %v", outcome)
	}
	c.Opponent.Status = rules.Dead
	if _, err := c.Judge(nil); !errors.Is(err, rules.ErrOpponentOut) {
		t.Errorf("a dead opponent gave %v", err)
	}
}

func TestTraits(t *testing.T) {
	traits := flip.Traits{"Caf\u00e9 lore": 4, "Straße": 1}
	for name, want := range map[string]int{" CAFE\u0301 LORE ": 4, "STRASSE": 1, "Cafe lore": flip.DefaultRating, "": flip.DefaultRating} {
		if got, has := traits.Rating(name); got != want || has != (want != flip.DefaultRating) {
			t.Errorf("Rating(%q) = %d, %t; want %d", name, got, has, want)
		}
	}
	merged := traits.Merge(flip.Traits{"café LORE": 5, "strasse": 0, "Brave": 3})
	if want := (flip.Traits{"Café lore": 5, "Brave": 3}); !maps.Equal(merged, want) || len(traits) != 2 {
		t.Errorf("merged %v from %v, want %v", merged, traits, want)
	}
}
