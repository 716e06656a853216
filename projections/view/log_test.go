package view_test

import (
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

var (
	ann, bob, olive = gametest.Ann, gametest.Bob, gametest.Olive
	joey, sal       = gametest.Player("joey"), gametest.Player("sal")
	everything      = view.Paging{Limit: view.NoLimit}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wideLog(g *gametest.Game, f view.RulingFilter) []events.Seq {
	f.Wide = true
	return must(g.View(olive).ActIDs(f))
}

func TestWhichActsAreDiscretionary(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal", "Cy", "Di", "Ed")
	contest := func(change func(*decide.Contest)) decide.Contest {
		c := gametest.Punch("joey", "sal")
		c.Actor.Weapon, c.Opponent.Weapon = "", ""
		change(&c)
		return c
	}
	answer := func(opponent string, answer events.Answer) decide.Command {
		challenge := g.Must(joey, contest(func(c *decide.Contest) { c.Opponent.Character = opponent }))
		return decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: answer}}
	}
	card := g.Must(ann, decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Badge", Color: "white"}})
	for _, c := range []struct {
		command       decide.Command
		kind          view.Act
		discretionary bool
	}{
		{contest(func(*decide.Contest) {}), view.ActContest, false},
		{contest(func(c *decide.Contest) { c.Cards = [][]decide.CardText{{"K", "2"}} }), view.ActTableDraw, false},
		{contest(func(c *decide.Contest) { c.Cards, c.Winner = [][]decide.CardText{{"K", "2"}}, "actor" }), view.ActTableDraw, false},
		{contest(func(c *decide.Contest) { c.Winner, c.Reason = "actor", "Plot" }), view.ActWinner, true},
		{contest(func(c *decide.Contest) { c.Opponent.Yield = true }), view.ActYield, true},
		{contest(func(c *decide.Contest) { c.Opponent.Damage, c.Ask = new(9), true }), view.ActSpecialDamage, true},
		{answer("cy", events.Accept), view.ActAnswer, true},
		{answer("di", events.Decline), view.ActAnswer, true},
		{answer("ed", events.Yield), view.ActYield, true},
		{decide.SetCare{Character: "sal", CareChange: decide.CareChange{Care: "resting"}}, view.ActCare, true},
		{decide.UsePower{Character: "joey", Power: card}, view.ActPowerUse, false},
		{decide.WithdrawPower{Power: card}, view.ActPowerWithdrawn, true},
		{decide.ShowLogins{}, view.ActLoginsShown, true},
		{decide.RaiseDispute{Character: "sal", Question: "Why?"}, view.ActDispute, false},
		{decide.EditCharacter{Character: "sal", Casting: decide.Casting{Badge: new(9)}}, view.ActCasting, false},
		{decide.ChangeSettings{Settings: decide.Settings{Name: new("Quay Con")}}, view.ActSettings, false},
		{decide.ChangeSettings{Settings: decide.Settings{Healing: decide.Healing{Mode: events.Manual}}}, view.ActSchedule, true},
		{decide.Pause{}, view.ActPause, false},
	} {
		id := g.Must(bob, c.command)
		line := must(g.View(olive).Ruling(id))
		listed := slices.Contains(wideLog(g, view.RulingFilter{By: "bob", Kind: c.kind, Discretionary: &c.discretionary}), id)
		if line.Kind != c.kind || line.Discretionary != c.discretionary || line.By.ID != "bob" || !listed {
			t.Errorf("%s\nis %s by %s, discretionary %t, listed %t; want %s, %t", line.Text, line.Kind, line.By.ID, line.Discretionary, listed, c.kind, c.discretionary)
		}
	}
}

func TestAnActIsByWhoeverChoseAndCountsForEachAuthor(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	asked := gametest.Punch("joey", "sal")
	asked.Ask = true
	id := g.Must(ann, asked)
	g.Must(bob, decide.AnswerContest{Contest: id, Reply: decide.Reply{Answer: events.Yield}})

	if line := must(g.View(olive).Ruling(id)); line.By.ID != "bob" || len(line.Authors) != 2 || !slices.Contains(wideLog(g, view.RulingFilter{By: "ann"}), id) {
		t.Errorf("it is by %v, with the authors %v", line.By, line.Authors)
	}
	if then := must(g.View(olive).AsOf(id).Ruling(id)); then.By.ID != "ann" || then.Discretionary {
		t.Errorf("before the answer it was by %v, discretionary %t", then.By, then.Discretionary)
	}
	if steps := must(g.View(olive).CaseFile(id, "")).Steps; len(steps) != 2 || steps[0].By.ID != "ann" || steps[1].By.ID != "bob" {
		t.Errorf("its steps are %+v", steps)
	}
	g.Must(ann, decide.ShowLogins{})
	var told string
	for _, moment := range must(g.View(sal).History("sal", everything)).Items {
		told += moment.Text.String()
	}
	if !strings.Contains(told, "Bob yielded for Sal.") || !strings.Contains(told, "Ann was shown the login of Sal.") {
		t.Errorf("Sal's history says: %s", told)
	}
}

func TestYieldingToAPlayersOwnDamageIsMarkedAsSuch(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	greedy := gametest.Punch("joey", "sal")
	greedy.Actor.Damage = new(9)
	id := g.Must(joey, greedy)
	g.Must(bob, decide.AnswerContest{Contest: id, Reply: decide.Reply{Answer: events.Yield}})
	if kinds := must(g.View(olive).Ruling(id)).Kinds; !slices.Equal(kinds, []view.Act{view.ActYield, view.ActSpecialDamage}) {
		t.Errorf("it is %v", kinds)
	}
}

func TestOnlyJudgementHelpsOrHarms(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	g.Must(ann, gametest.Beats("joey", "sal"))
	yielded := gametest.Punch("joey", "sal")
	yielded.Opponent.Yield = true
	id := g.Must(bob, yielded)

	staff := must(report.ReviewOf(g.View(olive))).Staff
	if clerk := staff[0]; clerk.By.ID != "ann" || len(clerk.Characters) != 0 || clerk.Discretionary != 0 {
		t.Errorf("the clerk is shown as %+v", clerk)
	}
	if want := []report.Tilt{{Character: "joey", Name: "Joey", Helped: 1}, {Character: "sal", Name: "Sal", Harmed: 1}}; !slices.Equal(staff[1].Characters, want) {
		t.Errorf("Bob's tilts are %v", staff[1].Characters)
	}
	if lines := wideLog(g, view.RulingFilter{Character: "joey", Tilt: view.Helped}); !slices.Equal(lines, []events.Seq{id}) {
		t.Errorf("the lines that helped Joey are %v", lines)
	}
}

func TestKnownAtIsAsOfByTheClock(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	g.Wait(events.Hour)
	g.Must(ann, decide.Damage{Character: "joey", Amount: new(2), Paper: decide.Paper{OccurredAt: gametest.Start}})
	for at, want := range map[events.Time]int{g.Now - 1: 0, g.Now: 2} {
		if got := must(must(g.View(olive).Read(view.Clocks{KnownAt: at})).Sheet("joey")).Damage; got != want {
			t.Errorf("as known at %s the damage is %d, want %d", at, got, want)
		}
	}
	if _, err := g.View(olive).Read(view.Clocks{KnownAt: g.Now, AsOf: new(g.Head())}); err == nil {
		t.Error("both clocks of knowledge were taken")
	}
}
