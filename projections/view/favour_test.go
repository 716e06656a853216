package view_test

import (
	"math"
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/report"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/sop"
)

func TestFavourIsTheDifferenceThatTheChoiceMade(t *testing.T) {
	blunted := func(cards ...decide.CardText) decide.Contest {
		c := gametest.Punch("joey", "sal")
		c.Actor.Weapon, c.Actor.Damage, c.Cards = sop.Sword, new(0), [][]decide.CardText{cards}
		return c
	}
	rule := func(g *gametest.Game, target, supersedes events.Seq, damage int) events.Seq {
		ruling := decide.Rule{Kind: events.Override, Target: target, Supersedes: supersedes, Reason: "On reflection"}
		ruling.Damage = &damage
		return g.Must(gametest.Ann, ruling)
	}
	for name, tc := range map[string]struct {
		play           func(*gametest.Game) events.Seq
		helped, harmed []string
	}{
		"a blunted sword that wins":  {func(g *gametest.Game) events.Seq { return g.Must(gametest.Ann, blunted("KS", "2H")) }, []string{"sal"}, nil},
		"a blunted sword that loses": {func(g *gametest.Game) events.Seq { return g.Must(gametest.Ann, blunted("2H", "KS")) }, []string{"sal"}, nil},
		"a declined attack": {func(g *gametest.Game) events.Seq {
			contest := g.Must(gametest.Player("joey"), gametest.Punch("joey", "sal"))
			return g.Must(gametest.Ann, decide.AnswerContest{Contest: contest, Reply: decide.Reply{Answer: events.Decline}})
		}, []string{"sal"}, nil},
		"a named winner": {func(g *gametest.Game) events.Seq {
			c := gametest.Punch("joey", "sal")
			c.Winner, c.Reason = rules.Opponent, "She had the high ground"
			return g.Must(gametest.Ann, c)
		}, []string{"sal"}, []string{"joey"}},
		"a ruling that softens another": {func(g *gametest.Game) events.Seq {
			contest := g.Must(gametest.Ann, gametest.Beats("joey", "sal"))
			return rule(g, contest, rule(g, contest, 0, 4), 2)
		}, []string{"sal"}, nil},
		"a yield on a slip": {func(g *gametest.Game) events.Seq {
			c := gametest.Punch("joey", "sal")
			c.Opponent.Yield, c.Slip = true, new(7)
			return g.Must(gametest.Ann, c)
		}, nil, nil},
	} {
		g := gametest.Open(t, events.SOP, "Joey", "Sal")
		act := tc.play(g)
		log, _ := g.View(gametest.Olive).Rulings(view.RulingFilter{Wide: true}, view.Paging{Limit: 1, Newest: true})
		if line := log.Items[0]; line.ID != act || !slices.Equal(line.Helped, tc.helped) || !slices.Equal(line.Harmed, tc.harmed) {
			t.Errorf("%s: entry %d helped %v and harmed %v, want entry %d, %v and %v", name, line.ID, line.Helped, line.Harmed, act, tc.helped, tc.harmed)
		}
	}
}

func TestSlipsAreCountedApart(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Nell", "Sal")
	for slip := range 3 {
		c := gametest.Punch("nell", "sal")
		c.Opponent.Yield, c.Slip = true, new(slip+1)
		g.Must(gametest.Ann, c)
	}
	review, _ := report.ReviewOf(g.View(gametest.Olive))
	i := slices.IndexFunc(review.Staff, func(s report.StaffReview) bool { return s.By.ID == "ann" })
	want := []report.Tilt{{Character: "nell", Name: "Nell", HelpedOnSlips: 3}, {Character: "sal", Name: "Sal", HarmedOnSlips: 3}}
	if got := review.Staff[i].Characters; !slices.Equal(got, want) {
		t.Errorf("the clerk's counts are %+v, want %+v", got, want)
	}
}

func TestOddsAndLuckAreForStaff(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	drawn := g.Must(gametest.Ann, gametest.Beats("joey", "sal"))
	g.Must(gametest.Ann, decide.Rule{Kind: events.Void, Target: drawn, Reason: "Typed twice"})
	named := gametest.Punch("joey", "sal")
	named.Winner, named.Reason = rules.Actor, "He had the high ground"
	undrawn := g.Must(gametest.Bob, named)

	if c, _ := g.View(gametest.Olive).Contest(drawn); c.Odds == nil || math.Abs(*c.Odds-0.5) > 1e-12 {
		t.Errorf("between equals the odds are %v, want a half", c.Odds)
	}
	if c, _ := g.View(gametest.Olive).Contest(undrawn); c.Odds != nil {
		t.Errorf("a named winner has the odds %v", *c.Odds)
	}
	if c, _ := g.View(gametest.Player("joey")).Contest(drawn); c.Odds != nil {
		t.Error("a player is told the odds, which give away the other's attribute")
	}
	luck, _ := report.FairnessOf(g.View(gametest.Olive))
	if joey := luck.Characters[0]; joey.Character != "joey" || joey.Contests != 1 || joey.Won != 1 || joey.Expected != 0.5 || len(luck.Staff) != 2 || luck.Staff[0].By.ID != "ann" {
		t.Errorf("the luck is %+v and %+v, want Joey's one void win, entered by Ann", luck.Characters, luck.Staff)
	}
	g.Must(gametest.Admin, decide.Close{})
	g.Must(gametest.Admin, decide.Publish{})
	if luck, err := report.FairnessOf(g.View(gametest.Player("joey"))); err != nil || luck.Characters != nil || luck.Staff != nil {
		t.Errorf("a player of a published game gets %+v and %v, want no rows of luck", luck, err)
	}
}
