package simulation

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/audit"
	"larpledger/rules"
)

func TestAContestThatWaitsMustBePlayable(t *testing.T) {
	t.Parallel()
	joey, sal := gametest.Player("joey"), gametest.Player("sal")
	// Each case has a game of its own, in which these get the same ids.
	setUp := func() (g *gametest.Game, his, hers, asked events.Seq) {
		g = gametest.Open(t, events.SOP, "Joey", "Sal")
		card := decide.PowerCard{Name: "Trick", Color: "white", Uses: new(1)}
		his = g.Must(gametest.Ann, decide.IssuePower{Character: "joey", PowerCard: card})
		hers = g.Must(gametest.Ann, decide.IssuePower{Character: "sal", PowerCard: card})
		ask := gametest.Punch("joey", "sal")
		ask.Ask, ask.Actor.Power, ask.Opponent.Power = true, his, hers
		return g, his, hers, g.Must(gametest.Ann, ask)
	}
	_, his, hers, asked := setUp()
	counter := decide.AnswerContest{Contest: asked, Reply: decide.Reply{Answer: events.Accept, Side: decide.Side{Damage: new(9)}}}
	for _, c := range []struct {
		by                 events.Author
		command, meanwhile decide.Command
		says               string
	}{
		{sal, counter, decide.UsePower{Character: "sal", Power: hers}, "used up"},
		{sal, counter, decide.UsePower{Character: "joey", Power: his}, "used up"},
		{sal, counter, decide.Damage{Character: "joey", Amount: new(5)}, "unconscious"},
		{joey, gametest.Punch("joey", "sal"), decide.Damage{Character: "joey", Amount: new(5)}, "unconscious"},
		{joey, gametest.Punch("joey", "sal"), decide.Rule{Kind: events.Adjust, Character: "sal", Status: rules.Dead, Reason: "So"}, "dead"},
	} {
		g, _, _, _ := setUp()
		decided, _, _ := g.Decide(c.by, c.command, false)
		g.Must(gametest.Ann, c.meanwhile)
		chain := g.Fold.Chain()
		ledger, err := chain.Append(slices.Clone(g.Ledger), stale{events: decided}.asNext(g))
		if err != nil {
			t.Fatal(err)
		}
		report, err := audit.Verify(bytes.NewReader(ledger), nil)
		if f := report.Finding; err != nil || f == nil || f.Seq != g.Head()+1 || !strings.Contains(f.Text, c.says) {
			t.Errorf("%T after %+v gave %+v, %v; want %q", c.command, c.meanwhile, f, err, c.says)
		}
	}
}

func TestAHistoryShowsAWaitingContestAtItsChallengeForEver(t *testing.T) {
	t.Parallel()
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	card := g.Must(gametest.Ann, decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Key", Color: "white"}})
	challenge := g.Must(gametest.Player("joey"), gametest.Punch("joey", "sal"))
	g.Wait(events.Minute)
	moved := g.Must(gametest.Ann, decide.GivePower{Power: card, Gift: decide.Gift{To: "sal"}})
	g.Must(gametest.Player("sal"), decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: events.Yield}})

	history, err := staffView(g.Fold).AsOf(moved).History("joey", everything)
	if err != nil {
		t.Fatal(err)
	}
	if then := history.Items[len(history.Items)-2]; then.ID != challenge || len(then.After.Powers) != 1 {
		t.Errorf("at entry %d Joey holds %v; want the card that he had at challenge %d", then.ID, then.After.Powers, challenge)
	}
}
