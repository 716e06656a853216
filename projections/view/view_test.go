package view_test

import (
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

func TestOnlyStaffsViewersHoldRealNames(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	outside := view.Outside{Players: map[string]string{"joey": "A real name"}, LoggedIn: func(string) bool { return true }}
	for caller, staff := range map[events.Author]bool{gametest.Olive: true, gametest.Player("joey"): false, {Role: "guest"}: false} {
		v := view.New(g.Fold, caller, outside)
		if _, err := v.Ledger(); (v.Players != nil) != staff || (v.LoggedIn != nil) != staff || (err == nil) != staff {
			t.Errorf("%v holds the names %v, and is answered %v for the fold", caller, v.Players, err)
		}
	}
}

func TestASentenceMarksTheNamesThatItsReaderKnows(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	masked := gametest.Beats("sal", "joey")
	masked.Actor.As = "A shadow"
	id := g.Must(gametest.Ann, masked)
	for caller, want := range map[events.Author][]string{
		gametest.Olive: {"Ann", "Joey", "Sal"}, gametest.Player("joey"): {"A shadow", "Joey"},
	} {
		entry, err := g.View(caller).Entry(id)
		var names []string
		for role, words := range entry.Text.Parts() {
			if role == text.NameRole {
				names = append(names, words)
			}
		}
		if slices.Sort(names); err != nil || !slices.Equal(slices.Compact(names), want) {
			t.Errorf("%s reads %q, with the names %q and the error %v", caller.ID, entry.Text, names, err)
		}
	}
}

func TestEveryKindIsInOneGroup(t *testing.T) {
	var grouped []view.Kind
	for _, group := range view.Groups(projections.RulesetOf(events.SOP)) {
		grouped = append(grouped, group.Kinds...)
	}
	if !slices.Equal(slices.Sorted(slices.Values(grouped)), slices.Sorted(slices.Values(view.Kinds()))) {
		t.Errorf("the groups have %v, and the kinds are %v", grouped, view.Kinds())
	}
	for _, group := range view.Groups(projections.RulesetOf(events.Flip)) {
		if slices.Contains(group.Kinds, view.KindTick) {
			t.Error("Flip offers ticks")
		}
	}
}

func TestARulingShowsOnItsTargetFromThenOn(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	hit := g.Must(gametest.Ann, decide.Damage{Character: "joey", Amount: new(3)})
	g.Must(gametest.Bob, decide.Rule{Kind: events.Override, Target: hit, Amount: new(1), Reason: "A graze"})
	v := g.View(gametest.Player("joey"))
	now, _ := v.Entry(hit)
	then, _ := v.AsOf(hit).Entry(hit)
	if want := "By ruling 7 (Bob), the amount is 1. Reason: “A graze”."; now.AsRuled.String() != want || then.AsRuled != "" || then.ID != hit {
		t.Errorf("it is now %q, want %q; and was then %q", now.AsRuled, want, then.AsRuled)
	}
}
