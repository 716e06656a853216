package practice_test

import (
	"fmt"
	"reflect"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/practice"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/problem"
	"larpledger/rules"
	"larpledger/rules/sop"
)

func fight(t *testing.T, g *gametest.Game, round practice.Round) practice.Outcome {
	t.Helper()
	outcome, err := practice.Fight(g.View(gametest.Player("joey")), round)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestARoundGoesByItsLuckAndLeavesTheGameAlone(t *testing.T) {
	for ruleset, move := range map[events.Ruleset]decide.Side{
		events.SOP:  {Attribute: sop.Strength, Weapon: sop.Fists},
		events.Flip: {Trait: "Hacking"},
	} {
		g := gametest.Open(t, ruleset, "Joey")
		head, winners := g.Head(), map[rules.Side]bool{}
		for luck := range 30 {
			round := practice.Round{Move: &move, Luck: fmt.Sprint(luck)}
			outcome := fight(t, g, round)
			if again := fight(t, g, round); !reflect.DeepEqual(outcome, again) {
				t.Fatalf("%s: the same luck gave %+v, then %+v", ruleset, outcome.Contest, again.Contest)
			}
			if winners[outcome.Contest.Played.Winner] = true; outcome.Contest.Receipt != nil {
				t.Errorf("%s: a practice has a receipt", ruleset)
			}
		}
		if len(winners) != 2 || g.Head() != head {
			t.Errorf("%s: the winners were %v, and the head went from %d to %d", ruleset, winners, head, g.Head())
		}
	}
}

func TestWoundsAndCardsCountAsInPlay(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Sal", "Joey")
	card := func(holder string) events.Seq {
		return g.Must(gametest.Ann, decide.IssuePower{Character: holder, PowerCard: decide.PowerCard{Name: "Fate", Color: sop.Red, Wins: true, Uses: new(1)}})
	}
	others, own := card("sal"), card("joey")
	move := decide.Side{Attribute: sop.Strength, Weapon: sop.Fists, Power: own}
	outcome := fight(t, g, practice.Round{Taken: 1, Dealt: 2, Move: &move})
	if outcome.Self.Damage != 1 || !outcome.Dummy.Unconscious || outcome.Self.Powers[0].ID != own || outcome.Self.Powers[0].UsedUp() {
		t.Errorf("got %+v and %+v", outcome.Self.Health, outcome.Dummy.Health)
	}
	move.Power = others
	if _, err := practice.Fight(g.View(gametest.Player("joey")), practice.Round{Move: &move}); err == nil || problem.From(err).Field != "actor.power" {
		t.Errorf("another's card gave %v", err)
	}
}
