package view_test

import (
	"fmt"
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
	"larpledger/rules"
)

// wantQuestions checks the entries of each question that a character's player is asked, oldest first.
func wantQuestions(t *testing.T, g *gametest.Game, character string, want ...[]events.Seq) {
	t.Helper()
	v := g.View(gametest.Player(character))
	var got [][]events.Seq
	for _, q := range v.Questions(view.Paging{}).Items {
		got = append(got, q.IDs())
	}
	if fmt.Sprint(got) != fmt.Sprint(want) || v.HasQuestions() != (len(want) > 0) {
		t.Errorf("%s is asked about %v, want %v", character, got, want)
	}
}

func harmlessRound() decide.Contest {
	c := gametest.Beats("joey", "sal")
	c.Actor.Weapon, c.Opponent.Weapon = "", ""
	return c
}

func TestAPlayerIsAskedAboutWhatCostThem(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	joey, sal := gametest.Player("joey"), gametest.Player("sal")
	own := g.Must(sal, decide.AnswerContest{Contest: g.Must(joey, gametest.Punch("joey", "sal")), Reply: decide.Reply{Answer: events.Yield}})
	g.Must(sal, decide.Damage{Amount: new(1)})
	g.Must(gametest.Ann, decide.Rule{Kind: events.Decree, Reason: "The gates are shut"})
	wantQuestions(t, g, "joey")
	wantQuestions(t, g, "sal")

	ruling := g.Must(gametest.Ann, decide.Rule{Kind: events.Override, Target: own, Winner: rules.Opponent, Reason: "Sal did not yield"})
	trap := g.Must(gametest.Ann, decide.Damage{Character: "sal", Amount: new(1)})
	wantQuestions(t, g, "joey", []events.Seq{ruling})
	wantQuestions(t, g, "sal", []events.Seq{trap})

	g.Must(gametest.Ann, decide.Rule{Kind: events.Void, Target: trap, Reason: "There was no trap"})
	wantQuestions(t, g, "sal")
	g.Must(gametest.Ann, decide.Recast{Character: "joey", Recasting: decide.Recasting{Reason: "A new player"}})
	if q := g.View(joey).Question(ruling); q != nil {
		t.Errorf("the role's new player is asked about %v", q.IDs())
	}
}

func TestALongFightIsAskedAboutInParts(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	var rounds []events.Seq
	for range 23 {
		rounds = append(rounds, g.Must(gametest.Ann, harmlessRound()))
	}
	wantQuestions(t, g, "sal", rounds[:20], rounds[20:])
	g.Must(gametest.Player("sal"), decide.RaiseDispute{Target: rounds[0], Question: "I was not there yet"})
	wantQuestions(t, g, "sal", rounds[1:21], rounds[21:])
}

func TestNobodyIsAskedToEndAnAppealInVain(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	round := g.Must(gametest.Ann, harmlessRound())
	appeal := g.Must(gametest.Player("sal"), decide.RaiseDispute{Target: round, Question: "I won"})
	ruling := g.Must(gametest.Ann, decide.Rule{Kind: events.Uphold, Target: round, Dispute: appeal, Reason: "You lost"})
	wantQuestions(t, g, "sal", []events.Seq{ruling})
	wantQuestions(t, g, "joey", []events.Seq{round})
	g.Must(gametest.Ann, decide.ShowLogins{Characters: []string{"sal"}})
	wantQuestions(t, g, "sal")
}

func TestAConfirmationStaysOutOfTheDesksStream(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	round := g.Must(gametest.Ann, harmlessRound())
	confirmation := g.Must(gametest.Player("sal"), decide.Confirm{Entries: []events.Seq{round}})
	stream, err := g.View(gametest.Ann).Happenings(view.Paging{Newest: true})
	if err != nil || stream.Items[0].ID != round || slices.ContainsFunc(stream.Items, func(e view.Entry) bool { return e.ID == confirmation }) {
		t.Errorf("the stream starts with %+v (%v), want the round", stream.Items[0].Header, err)
	}
}
