package view_test

import (
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
)

// shownIn returns the ids of a case's entry, origin, disputes and rulings.
func shownIn(file view.CaseFile) []events.Seq {
	ids := []events.Seq{file.Entry.ID}
	if file.Origin != nil {
		ids = append(ids, file.Origin.ID)
	}
	for _, d := range file.Disputes {
		ids = append(ids, d.ID)
	}
	for _, r := range file.Rulings {
		ids = append(ids, r.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func TestOneCaseHoldsTheWholeChainFromEitherEnd(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	fight := g.Must(ann, gametest.Beats("joey", "sal"))
	ruling := g.Must(bob, decide.Rule{Kind: events.Void, Target: fight, Reason: "No"})
	appeal := g.Must(joey, decide.RaiseDispute{Target: ruling, Question: "Why?"})
	answer := g.Must(ann, decide.Rule{Kind: events.Decree, Dispute: appeal, Reason: "It stands"})
	finding := g.Must(olive, decide.RecordFinding{Target: appeal, Outcome: events.Endorsed})
	g.Must(ann, gametest.Beats("sal", "joey"))

	chain := []events.Seq{fight, ruling, appeal, answer}
	titles := []string{
		"Joey’s fight with Sal", "Bob’s ruling on Joey’s fight with Sal",
		"Joey’s appeal against Bob’s ruling on Joey’s fight with Sal", "Ann’s ruling on Joey’s appeal against Bob’s ruling",
	}
	for i, id := range chain {
		file := must(g.View(olive).CaseFile(id, ""))
		if !slices.Equal(shownIn(file), chain) || len(file.Findings) != 1 || file.Findings[0].ID != finding || file.Subject.Title.String() != titles[i] {
			t.Errorf("the case of %d is %q, and has %v with %d findings", id, file.Subject.Title, shownIn(file), len(file.Findings))
		}
		if theirs := must(g.View(joey).CaseFile(id, "")); !slices.Equal(shownIn(theirs), chain) || len(theirs.Findings) != 0 {
			t.Errorf("Joey’s case of %d has %v with %d findings", id, shownIn(theirs), len(theirs.Findings))
		}
	}
	for _, id := range shownIn(must(g.View(sal).CaseFile(fight, ""))) {
		if _, err := g.View(sal).Entry(id); err != nil {
			t.Errorf("Sal’s case has %d, which Sal may not see", id)
		}
	}
}

func TestATitleKeepsAnAttackerUnseen(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal", "Nell")
	ambush := gametest.Beats("joey", "sal")
	ambush.Actor.As = "A shadow"
	fight := g.Must(ann, ambush)
	ruling := g.Must(bob, decide.Rule{Kind: events.Void, Target: fight, Reason: "No"})
	appeal := g.Must(sal, decide.RaiseDispute{Target: ruling, Question: "Why?"})
	for _, id := range []events.Seq{fight, ruling, appeal} {
		if title := g.View(sal).Title(id).String(); strings.Contains(title, "Joey") || !strings.Contains(title, "A shadow’s fight with Sal") {
			t.Errorf("Sal reads %q", title)
		}
		if title := g.View(gametest.Player("nell")).Title(id).String(); title != "an entry" {
			t.Errorf("Nell reads %q", title)
		}
	}
}
