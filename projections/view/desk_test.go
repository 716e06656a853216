package view_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
)

func TestAnAppealWaitsWheneverNoOtherGMsAnswerStands(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	hit := g.Must(bob, decide.Damage{Character: "joey", Amount: new(1)})
	appeal := g.Must(joey, decide.RaiseDispute{Target: hit, Question: "Why?"})
	answer := decide.Rule{Kind: events.Decree, Dispute: appeal, Reason: "It stands"}
	waiting := func(when string, want int) {
		t.Helper()
		if got, _ := g.View(ann).WaitingDisputes(1); got.Count != want {
			t.Errorf("%s, %d disputes wait, want %d", when, got.Count, want)
		}
	}

	g.Must(bob, answer)
	waiting("after its author's answer", 1)
	heard := g.Must(ann, answer)
	waiting("after another GM's answer", 0)
	if left := g.Fold.Now().DisputesThatMayWait(); len(left) > 0 {
		t.Error("the desk still has to look at the appeal")
	}
	if then, _ := g.View(ann).AsOf(heard - 1).WaitingDisputes(1); then.Count != 1 {
		t.Errorf("as of before that answer, %d disputes wait, want 1", then.Count)
	}
	g.Must(ann, decide.Rule{Kind: events.Revoke, Target: heard, Reason: "Too hasty"})
	waiting("after that answer is revoked", 1)
}

func TestRulingsByOthersAreCountedOnlySoFar(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	var rulings []events.Seq
	for range view.MostRulingsCounted + 10 {
		rulings = append(rulings, g.Must(bob, decide.Rule{Kind: events.Decree, Reason: "Hear ye"}))
	}
	for after, want := range map[events.Seq]int{0: view.MostRulingsCounted + 1, rulings[len(rulings)-8]: 2} {
		got := must(g.View(ann).RulingsByOthers(after, 5))
		if got.More() != want || len(got.Items) != 5 || got.Items[0].ID != rulings[len(rulings)-1] {
			t.Errorf("after %d, there are %d rulings and %d more, want the last 5 and %d more", after, len(got.Items), got.More(), want)
		}
	}
}

func TestTheStreamOnlyCountsACrowdThatWasHealed(t *testing.T) {
	var names, ids []string
	for i := range 13 {
		names, ids = append(names, fmt.Sprint("Guard", i)), append(ids, fmt.Sprint("guard", i))
	}
	g := gametest.Open(t, events.SOP, names...)
	for _, days := range []int{1, 3} {
		g.Must(ann, decide.Damage{Characters: ids, Amount: new(2)})
		tick := g.Must(ann, decide.Tick{Days: &days})
		line := must(g.View(ann).Happenings(view.Paging{Limit: 1, Newest: true})).Items[0].Text.String()
		if !strings.HasSuffix(line, "It healed 13 characters.") {
			t.Errorf("after %d days the stream says %q", days, line)
		}
		if whole := must(g.View(ann).Entry(tick)).Text.String(); !strings.Contains(whole, "Guard0") {
			t.Errorf("after %d days the entry itself says %q", days, whole)
		}
	}
}

func TestAStrikesWordsAreFoundInABriefingOnlyAsWholeWords(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	brief := func(character, words string) {
		g.Must(ann, decide.EditCharacter{Character: character, Casting: decide.Casting{Briefing: &words}})
	}
	brief("joey", "You know Zoey Strauss.")
	brief("sal", "You owe ZOË, Strauß, a favour.")
	if found := g.View(ann).EntriesSaying([]string{"Zoe Strauss"}, 9); len(found) != 1 || found[0].ID != g.Head() {
		t.Errorf("found %v, want only Sal's briefing", found)
	}
}
