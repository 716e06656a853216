package simulation

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/audit"
	"larpledger/rules"
)

func TestForgedCallsAreCaught(t *testing.T) {
	t.Parallel()
	g := gametest.Open(t, events.SOP, "Joey", "Sal", "Kim", "Rex", "Lee")
	joey, sal, kim, rex, lee := gametest.Player("joey"), gametest.Player("sal"), gametest.Player("kim"), gametest.Player("rex"), gametest.Player("lee")
	here := &events.CallMade{Place: "Here"}
	call := func(by events.Author) events.Seq { return g.Must(by, decide.MakeCall{Place: here.Place}) }

	fight := g.Must(gametest.Ann, gametest.Beats("joey", "sal"))
	g.Must(gametest.Ann, decide.Pause{})
	open, taken, cleared, ejects, formers := call(joey), call(sal), call(kim), call(rex), call(lee)
	g.Must(gametest.Ann, decide.ClaimCall{Call: taken})
	g.Must(kim, decide.ClearCall{Call: cleared})
	g.Must(gametest.Ann, decide.Rule{Kind: events.Adjust, Character: "rex", Status: rules.Ejected, Reason: "So"})
	g.Must(gametest.Ann, decide.Recast{Character: "lee", Recasting: decide.Recasting{Reason: "So"}})
	g.Wait(events.Minute)

	// with returns what an audit finds once the ledger has one more event, properly chained.
	with := func(e events.Event) *audit.Finding {
		chain := g.Fold.Chain()
		e.Game, e.Seq, e.RecordedAt, e.Command = chain.Game, chain.Head.Seq+1, g.Now, new(events.Command)
		e.Entry, e.OccurredAt = cmp.Or(e.Entry, e.Seq), cmp.Or(e.OccurredAt, g.Now)
		ledger, err := chain.Append(slices.Clone(g.Ledger), []events.Event{e})
		if err != nil {
			t.Fatal(err)
		}
		report, err := audit.Verify(bytes.NewReader(ledger), nil)
		if err != nil {
			t.Fatal(err)
		}
		return report.Finding
	}
	wantCaught := func(says string, e events.Event) {
		t.Helper()
		if f := with(e); f == nil || f.Seq != g.Head()+1 || !strings.Contains(f.Text, says) {
			t.Errorf("%s by %s in entry %d gave %+v, want %q", e.Data.Type(), e.By.ID, e.Entry, f, says)
		}
	}
	claim, clearing := new(events.CallClaimed), new(events.CallCleared)
	for _, honest := range []events.Event{{By: kim, Data: here}, {By: lee, Data: here}, {By: gametest.Bob, Entry: open, Data: claim}, {By: sal, Entry: taken, Data: clearing}} {
		if f := with(honest); f != nil {
			t.Errorf("%s by %s is honest, and gave %+v", honest.Data.Type(), honest.By.ID, f)
		}
	}
	wantCaught("still waiting", events.Event{By: joey, Data: here})
	wantCaught("ejected", events.Event{By: rex, Data: here})
	wantCaught("could not have sent", events.Event{By: gametest.Olive, Data: here})
	wantCaught("says where", events.Event{By: kim, Data: new(events.CallMade)})
	wantCaught("to call about", events.Event{By: kim, Data: &events.CallMade{Target: fight}})
	wantCaught("to call about", events.Event{By: gametest.Ann, Data: &events.CallMade{Target: 999}})
	wantCaught("back-dated", events.Event{By: gametest.Ann, Data: here, OccurredAt: gametest.Start})
	wantCaught("starts an entry", events.Event{By: kim, Entry: open, Data: here})

	wantCaught("already claimed", events.Event{By: gametest.Bob, Entry: taken, Data: claim})
	wantCaught("already cleared", events.Event{By: gametest.Bob, Entry: cleared, Data: claim})
	wantCaught("could not have sent", events.Event{By: joey, Entry: open, Data: claim})
	wantCaught("no call", events.Event{By: gametest.Bob, Entry: fight, Data: claim})
	wantCaught("no call", events.Event{By: gametest.Bob, Data: claim})
	wantCaught("back-dated", events.Event{By: gametest.Bob, Entry: open, Data: claim, OccurredAt: gametest.Start})

	wantCaught("already cleared", events.Event{By: kim, Entry: cleared, Data: clearing})
	wantCaught("could not have sent", events.Event{By: sal, Entry: open, Data: clearing})
	wantCaught("ejected", events.Event{By: rex, Entry: ejects, Data: clearing})
	wantCaught("earlier player", events.Event{By: lee, Entry: formers, Data: clearing})

	g.Must(gametest.Admin, decide.Close{})
	wantCaught("closed game", events.Event{By: kim, Data: here})
}
