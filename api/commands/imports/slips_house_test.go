package imports_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
)

func contestOfSlip(t *testing.T, g *gametest.Game, number int) view.Contest {
	t.Helper()
	c, err := g.View(ann).Contest(g.Fold.StandingSlip(number).ID)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantFaultIn(t *testing.T, g *gametest.Game, file, column string) {
	t.Helper()
	if _, _, refusal := g.Decide(ann, slips(g, file), false); refusal == nil || len(refusal.Errors) != 1 || refusal.Errors[0].Column != column {
		t.Errorf("%s\ngives %+v, want one fault in %s", file, refusal, column)
	}
}

func TestASlipHasAModifierAndWhy(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	g.Wait(events.Hour)
	const file = "Slip,When,Actor,Actor move,Actor card,Actor modifier,Actor why,Opponent,Opponent attribute,Opponent card,Opponent mod\n" +
		"1,22:10,Joey,punch,9,−3,In the dark,Sal,Strength,7,+1\n"
	g.Must(ann, slips(g, file))
	c := contestOfSlip(t, g, 1)
	if got := fmt.Sprintln(c.Played.Winner, c.Actor.Weapon, c.Actor.Modifier, c.Actor.Why, c.Opponent.Modifier); got != "opponent fists -3 In the dark 1\n" {
		t.Errorf("the contest is %s", got)
	}
	wantUnchanged(t, g, slips(g, file))
	wantFaultIn(t, g, strings.Replace(file, "−3", "-4", 1), "Actor modifier")
	wantFaultIn(t, g, strings.Replace(file, "dark", "fog", 1), "Actor why")

	another := strings.Replace(file, "1,22:10", "2,22:20", 1)
	wantFaultIn(t, g, strings.Replace(another, "+1", "lots", 1), "Opponent mod")
	wantFaultIn(t, g, strings.Replace(another, "+1", "21", 1), "Opponent mod")
	wantFaultIn(t, g, strings.Replace(another, "−3", "", 1), "Actor modifier")
}

func TestASlipNamesTheGamesOwnMovesAndAttributes(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	change := func(house decide.HouseRules) {
		g.Must(ann, decide.ChangeSettings{Settings: decide.Settings{HouseRules: house}})
	}
	change(decide.HouseRules{ExtraAttributes: []events.AttributeName{{Name: "Magic"}}, Moves: []events.Move{{Name: "Hex", Attribute: "magic", Damage: 1}}})
	g.Wait(events.Hour)
	change(decide.HouseRules{Moves: []events.Move{{Name: "Hex", Attribute: "magic", Damage: 3}, {Name: "Curse", Attribute: "magic", Damage: 3}}})

	const file = "Slip,When,Actor,Actor move,Actor card,Opponent,Opponent attribute,Opponent card\n1,22:10,Joey,hex,K,Sal,magic,2\n"
	g.Must(ann, slips(g, file))
	c := contestOfSlip(t, g, 1)
	if got := fmt.Sprintln(c.Actor.Move, c.Actor.Attribute, *c.Actor.Damage, c.Opponent.Attribute); got != "Hex magic 1 magic\n" {
		t.Errorf("the contest is %s, want the Hex of its time", got)
	}
	wantUnchanged(t, g, slips(g, file))
	wantFaultIn(t, g, strings.Replace(file, "hex", "curse", 1), "Actor move")
	wantFaultIn(t, g, strings.Replace(file, "1,22:10,Joey,hex", "2,22:20,Joey,jinx", 1), "Actor move")
}
