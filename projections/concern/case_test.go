package concern_test

import (
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/projections/concern"
)

func queueOf(t *testing.T, g *gametest.Game, caller events.Author) concern.Queue {
	t.Helper()
	l, _ := g.View(caller).Ledger()
	q, err := concern.QueueOf(l, "")
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func firstCase(g *gametest.Game) concern.Case {
	l, _ := g.View(gametest.Olive).Ledger()
	return concern.CaseOf(l, concern.Find(l).Concerns[0])
}

func yields(c *decide.Contest) { c.Opponent.Yield = true }

func TestAConcernIsOneCaseUntilItIsJudgedAndAgainWhenItGrows(t *testing.T) {
	g := smallGame(t)
	entries := rig(g, 25, yields)
	other := g.Must(gametest.Bob, decide.Damage{Character: "joey", Amount: new(1)})
	if q := queueOf(t, g, gametest.Olive); len(q.Concerns) != 1 || !slices.Equal(q.Acts, []events.Seq{other}) || q.Left() != 2 {
		t.Fatalf("the queue has %d concerns and the acts %v", len(q.Concerns), q.Acts)
	}
	if q := queueOf(t, g, gametest.Bob); q.Left() != 0 || q.Own != 2 {
		t.Errorf("Bob has %d cases to judge, and %d of his own", q.Left(), q.Own)
	}

	for _, entry := range entries {
		g.Must(gametest.Ann, decide.RecordFinding{Target: entry, Outcome: events.Endorsed})
	}
	g.Must(gametest.Olive, decide.RecordFinding{Targets: entries, Outcome: events.Improper, Text: "So it was", Complaint: "Bias", Character: "sal"})
	g.Must(gametest.Bob, decide.RecordFinding{Targets: entries, Outcome: events.Reply, Text: "Luck"})
	if c := firstCase(g); c.Reviewed() || c.Outcome != "" {
		t.Errorf("single findings, the answer to a complaint and a reply have made the concern %q", c.Outcome)
	}

	for _, outcome := range []events.Outcome{events.Improper, events.Questioned} {
		g.Must(gametest.Olive, decide.RecordFinding{Targets: firstCase(g).Targets(), Outcome: outcome, Text: "Why?"})
		if c := firstCase(g); !c.Reviewed() || c.Outcome != outcome || len(queueOf(t, g, gametest.Ann).Concerns) != 0 {
			t.Errorf("after a finding of %s the concern is %q, with %v unjudged", outcome, c.Outcome, c.Unjudged)
		}
	}
	if q := queueOf(t, g, gametest.Bob); len(q.Replies) != 1 {
		t.Errorf("Bob is asked for the replies %v, want one", q.Replies)
	}

	later := rig(g, 2, yields)
	c, q := firstCase(g), queueOf(t, g, gametest.Olive)
	if c.Reviewed() || c.Outcome != events.Questioned || !slices.Equal(c.Unjudged, later) || len(q.Concerns) != 1 || len(q.Acts) != 1 {
		t.Errorf("with two more entries the concern is %q, with %v unjudged, and the queue has the acts %v", c.Outcome, c.Unjudged, q.Acts)
	}
}

func TestAFindingOnAHugeConcernTakesItsUnjudgedEntriesFirst(t *testing.T) {
	var c concern.Case
	for id := range events.Seq(projections.MaxTargets + 5) {
		c.Entries = append(c.Entries, id+1)
	}
	c.Unjudged = c.Entries[projections.MaxTargets:]
	if targets := c.Targets(); len(targets) != projections.MaxTargets || !slices.Equal(targets[len(targets)-5:], c.Unjudged) {
		t.Errorf("the finding names %d entries, and ends with %v", len(targets), targets[len(targets)-5:])
	}
}
