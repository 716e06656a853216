package decide_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
)

var (
	ann  = gametest.Ann
	joey = gametest.Player("joey")
)

func TestWhateverIsDecidedIsPermittedByTheTableOfKinds(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	card := g.Must(ann, decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Balm", Color: "white", Heals: 1}})
	challenge := g.Must(gametest.Player("sal"), gametest.Punch("sal", "joey"))
	care := func(care decide.CareChange) decide.Command {
		return decide.SetCare{Character: "joey", CareChange: care}
	}
	for _, command := range []decide.Command{
		gametest.Punch("joey", "sal"), decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: events.Yield}},
		decide.Damage{Character: "joey", Amount: new(1)}, decide.Heal{Character: "sal", Power: card}, decide.Tick{},
		care(decide.CareChange{Care: "resting"}), care(decide.CareChange{Care: "hospital"}),
		decide.UsePower{Character: "joey", Power: card}, decide.WithdrawPower{Power: card},
		decide.RaiseDispute{Character: "joey", Question: "Why?"}, decide.Rule{Kind: events.Decree, Reason: "Lunch"},
		decide.Pause{}, decide.Close{}, decide.AddStaff{Name: "Cy", Role: events.GM}, decide.DismissStaff{Staff: "bob"},
		decide.ReissueLogin{Character: "joey"}, decide.ShowLogins{}, decide.Recast{Character: "joey", Recasting: decide.Recasting{Reason: "Left"}},
	} {
		taken := 0
		for _, by := range []events.Author{gametest.Admin, ann, gametest.Olive, joey, gametest.Player("sal"), {Role: "guest", ID: "joey"}} {
			if stored, _, _ := g.Decide(by, command, false); stored != nil {
				if taken++; !g.Fold.Permits(&stored[0]) {
					t.Errorf("%T is taken from %v, and the audit would object", command, by)
				}
			}
		}
		if taken == 0 {
			t.Errorf("%T is taken from nobody", command)
		}
	}
}

func TestARulesetRefusesWhatItLacks(t *testing.T) {
	with := func(change func(*decide.Contest)) decide.Contest {
		c := decide.Contest{Actor: decide.Side{Character: "joey"}, Opponent: &decide.Opponent{Side: decide.Side{Character: "sal"}}}
		change(&c)
		return c
	}
	for _, ruleset := range projections.Rulesets() {
		g := gametest.Open(t, ruleset.ID, "Joey", "Sal")
		for _, c := range []struct {
			has     bool
			command decide.Command
		}{
			{ruleset.Attributes, with(func(c *decide.Contest) { c.Actor.Attribute = "psyche" })},
			{ruleset.Traits, with(func(c *decide.Contest) { c.Actor.Trait = "Sly" })},
			{ruleset.Cards, with(func(c *decide.Contest) { c.Cards = [][]decide.CardText{} })},
			{ruleset.Coins, with(func(c *decide.Contest) { c.Coins = append(c.Coins, "H") })},
			{ruleset.Difficulty, with(func(c *decide.Contest) { c.Opponent, c.Difficulty = nil, new(3) })},
			{ruleset.Health, decide.Tick{}},
			{ruleset.Powers, decide.IssuePower{Character: "joey"}},
		} {
			_, _, refusal := g.Decide(ann, c.command, false)
			if lacks := refusal != nil && refusal.Code == "not_in_ruleset"; lacks == c.has {
				t.Errorf("%s answers %+v with %v", ruleset.Name, c.command, refusal)
			}
		}
	}
}

func TestWhatCanBeRuledOn(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	g.Must(ann, gametest.Beats("joey", "sal"))
	g.Must(joey, gametest.Punch("joey", "sal"))
	g.Must(joey, decide.Damage{Amount: new(1)})
	g.Must(joey, decide.SetCare{Character: "joey", CareChange: decide.CareChange{Care: "resting"}})
	g.Must(joey, decide.RaiseDispute{Question: "Why?"})
	g.Must(ann, decide.Tick{})
	g.Must(ann, decide.Rule{Kind: events.Decree, Reason: "Lunch"})
	voidable := 0
	for _, e := range g.Fold.Entries() {
		_, _, refusal := g.Decide(ann, decide.Rule{Kind: events.Void, Target: e.ID, Reason: "No"}, false)
		if (refusal == nil) != g.Fold.Now().HasResult(e) {
			t.Errorf("a void of %s is answered %v", e.Data.Type(), refusal)
		} else if refusal == nil {
			voidable++
		}
	}
	if voidable != 4 {
		t.Errorf("%d entries can be voided, want the fight, the damage, the care and the tick", voidable)
	}
}

func TestACommandOfSeveralStepsIsWholeOrAbsent(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	head := g.Head()
	g.Refused(ann, decide.Recast{Character: "joey"}, "missing_field") // at its last step
	if logins := g.Fold.Character("joey").Logins; g.Head() != head || len(logins) != 0 {
		t.Errorf("a refused recast left the head at %d, and the logins %v", g.Head(), logins)
	}
}
