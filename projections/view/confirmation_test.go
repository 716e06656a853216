package view_test

import (
	"bytes"
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/audit"
)

func wantUnconfirmed(t *testing.T, g *gametest.Game, caller events.Author, id events.Seq, want ...string) {
	t.Helper()
	if entry, err := g.View(caller).Entry(id); err != nil || !slices.Equal(entry.Unconfirmed, want) {
		t.Errorf("%s reads that entry %d is unconfirmed by %v (%v), want %v", caller.ID, id, entry.Unconfirmed, err, want)
	}
}

func TestWhoIsSpokenFor(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	joey, sal := gametest.Player("joey"), gametest.Player("sal")
	harmless := func() decide.Contest {
		c := gametest.Punch("joey", "sal")
		c.Actor.Weapon, c.Opponent.Weapon = "", ""
		return c
	}
	answer := func(by events.Author, contest events.Seq, answer events.Answer) events.Seq {
		return g.Must(by, decide.AnswerContest{Contest: contest, Reply: decide.Reply{Answer: answer}})
	}
	asked, byPIN := harmless(), harmless()
	asked.Ask, byPIN.Opponent.PIN = true, "1234"

	whole := g.Must(gametest.Ann, harmless())
	wantUnconfirmed(t, g, gametest.Olive, whole, "joey", "sal")
	wantUnconfirmed(t, g, sal, whole, "sal")
	wantUnconfirmed(t, g, gametest.Olive, answer(sal, g.Must(joey, harmless()), events.Accept))
	wantUnconfirmed(t, g, gametest.Olive, answer(gametest.Ann, g.Must(joey, harmless()), events.Decline), "sal")
	wantUnconfirmed(t, g, gametest.Olive, answer(gametest.Ann, g.Must(joey, harmless()), events.Withdraw), "joey")
	wantUnconfirmed(t, g, gametest.Olive, answer(sal, g.Must(gametest.Ann, asked), events.Accept), "joey")
	wantUnconfirmed(t, g, gametest.Olive, g.Must(joey, byPIN), "sal")
	wantUnconfirmed(t, g, gametest.Olive, g.Must(gametest.Ann, decide.Damage{Character: "sal", Amount: new(1)}))
	wantUnconfirmed(t, g, gametest.Olive, g.Must(gametest.Ann, decide.Damage{Character: "sal", Amount: new(1), Paper: decide.Paper{Slip: new(3)}}), "sal")
}

func TestAConfirmationStandsUntilItsPlayerDisputes(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal", "Nell")
	sal := gametest.Player("sal")
	contest := g.Must(gametest.Ann, gametest.Beats("joey", "sal"))
	confirm := decide.Confirm{Entries: []events.Seq{contest, contest}}
	g.Refused(gametest.Player("nell"), confirm, "no_match")
	g.Refused(gametest.Ann, confirm, "forbidden")
	g.Refused(gametest.Admin, confirm, "forbidden")
	g.Refused(sal, decide.Confirm{Entries: []events.Seq{g.Must(sal, gametest.Punch("sal", "nell"))}}, "invalid_field")

	g.Must(gametest.Ann, decide.Pause{})
	g.Must(sal, confirm)
	wantUnconfirmed(t, g, gametest.Olive, contest, "joey")
	if again := g.Must(sal, confirm); again != 0 {
		t.Errorf("confirming twice stored entry %d", again)
	}
	g.Must(gametest.Ann, decide.Resume{})
	g.Must(sal, decide.RaiseDispute{Target: contest, Question: "I had a knife"})
	wantUnconfirmed(t, g, gametest.Olive, contest, "joey", "sal")
	g.Must(gametest.Admin, decide.Close{})
	g.Must(sal, confirm)
	wantUnconfirmed(t, g, gametest.Olive, contest, "joey")
	if verified, err := audit.Verify(bytes.NewReader(g.Ledger), nil); err != nil || !verified.Passed() {
		t.Errorf("the ledger does not verify: %+v, %v", verified.Finding, err)
	}
}
