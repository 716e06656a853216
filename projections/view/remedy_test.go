package view_test

import (
	"bytes"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/audit"
)

func TestAnImproperActWaitsUntilItIsUndoneOrMarked(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	card := g.Must(ann, decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Marque", Color: "red"}})
	move := func(to string) events.Seq {
		return g.Must(bob, decide.GivePower{Power: card, Gift: decide.Gift{To: to}})
	}
	find := func(by events.Author, act events.Seq, outcome events.Outcome) events.Seq {
		return g.Must(by, decide.RecordFinding{Target: act, Outcome: outcome, Text: "Because"})
	}
	waiting := func(when string, want int) {
		t.Helper()
		if got := len(must(g.View(ann).Faulted()).ToRemedy); got != want {
			t.Errorf("%s, %d findings wait for a remedy, want %d", when, got, want)
		}
	}

	moved := move("sal")
	find(olive, moved, events.Improper)
	waiting("after the finding", 1)
	move("joey")
	waiting("with the card moved back", 0)
	moved = move("sal")
	waiting("with the card moved once more", 0)

	find(ann, moved, events.DealtWith)
	find(olive, moved, events.Improper)
	waiting("with a mark from before the finding", 1)
	g.Refused(bob, decide.RecordFinding{Target: moved, Outcome: events.DealtWith, Text: "Fine now"}, "forbidden")
	g.Refused(ann, decide.RecordFinding{Target: moved, Outcome: events.DealtWith}, "missing_field")
	mark := find(olive, moved, events.DealtWith)
	waiting("after the mark", 0)
	if line := must(g.View(ann).Ruling(moved)); !line.DealtWith || line.Outcome != events.Improper || !line.Stands {
		t.Errorf("the act is %s, is dealt with: %t, and stands: %t", line.Outcome, line.DealtWith, line.Stands)
	}
	// A release that knows only plain findings would take the mark for a verdict.
	if _, joint := g.Fold.Entry(mark).Data.(*events.JointFindingRecorded); !joint {
		t.Errorf("the mark is stored as %s", g.Fold.Entry(mark).Data.Type())
	}
	if verdict := must(audit.Verify(bytes.NewReader(g.Ledger), nil)); !verdict.Passed() {
		t.Errorf("verify objects: %v", verdict.Finding)
	}
}

func TestAMarkHearsNoAppeal(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	hit := g.Must(bob, decide.Damage{Character: "joey", Amount: new(1)})
	appeal := g.Must(joey, decide.RaiseDispute{Target: hit, Question: "Why?"})
	g.Must(olive, decide.RecordFinding{Target: appeal, Outcome: events.DealtWith, Text: "We talked"})
	if !must(g.View(ann).Dispute(appeal)).Unheard() {
		t.Error("the appeal counts as heard")
	}
}
