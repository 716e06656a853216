package view_test

import (
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

func wantTold(t *testing.T, got text.Text, want string) {
	t.Helper()
	if got.String() != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARuledDisputeSaysHowItWasAnswered(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	id := g.Must(gametest.Player("joey"), decide.RaiseDispute{Character: "joey", Against: "sal", Question: "Is it locked?", Flip: true})
	ruling := g.Must(gametest.Ann, decide.Rule{Kind: events.Decree, Dispute: id, Reason: "It is open"})
	told := func() string { return must(g.View(gametest.Player("sal")).Entry(id)).Text.String() }
	if got := told(); strings.Contains(got, "for now") || !strings.HasSuffix(got, "until a GM ruled. Ruling 9 (Ann) answers it: “It is open”.") {
		t.Errorf("ruled, it reads %q", got)
	}
	g.Must(gametest.Bob, decide.Rule{Kind: events.Revoke, Target: ruling, Reason: "Wrong door"})
	if got := told(); !strings.HasSuffix(got, "for now.") {
		t.Errorf("open again, it reads %q", got)
	}
}

func TestACorrectedTickSaysWhatItNowHeals(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal", "Mira")
	g.Must(gametest.Ann, decide.Damage{Character: "joey", Amount: new(3)})
	hit := g.Must(gametest.Ann, decide.Damage{Character: "sal", Amount: new(3)})
	tick := g.Must(gametest.Ann, decide.Tick{})
	g.Must(gametest.Ann, decide.Rule{Kind: events.Override, Target: tick, Character: "joey", Points: new(3), Reason: "A good night"})
	g.Must(gametest.Ann, decide.Rule{Kind: events.Void, Target: hit, Reason: "A miss"})
	for caller, want := range map[events.Author]string{
		gametest.Olive:          "After corrections: it heals Joey 3 (not 1) and Sal 0 (not 1).",
		gametest.Player("joey"): "After corrections: it heals Joey 3 (not 1).",
		gametest.Player("mira"): "",
	} {
		wantTold(t, must(g.View(caller).Entry(tick)).AsRuled, want)
		wantTold(t, must(g.View(caller).AsOf(tick).Entry(tick)).AsRuled, "")
	}
	wantTold(t, must(g.View(gametest.Olive).Record("mira")).History[0].AsRuled, "")
}

func TestOnlyStaffCanTraceAnEarlierName(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	fight := g.Must(gametest.Ann, gametest.Beats("joey", "sal"))
	g.Wait(events.Minute)
	edit := g.Must(gametest.Ann, decide.EditCharacter{Character: "joey", Casting: decide.Casting{
		Name: new("The Duke"), Badge: new(9), Unlisted: new(true), Notes: new("A spy"), Player: new("Pat Real"),
	}})
	staff, self := g.View(gametest.Olive), g.View(gametest.Player("joey"))
	wantTold(t, must(staff.Entry(edit)).Text,
		"Ann edited The Duke: name from Joey to The Duke; badge from 1 to 9; unlisted from no to yes; notes changed; player changed.")
	wantTold(t, must(self.Entry(edit)).Text, "Ann edited The Duke: name changed; badge from 1 to 9.")
	if names := staff.FormerNames("joey"); !slices.Equal(names, []string{"Joey"}) || self.FormerNames("joey") != nil {
		t.Errorf("staff are told %q, and the player %q", names, self.FormerNames("joey"))
	}

	before := view.Clocks{AsOf: new(edit - 1)}
	then := must(staff.Read(before))
	for who, c := range map[string]struct {
		v    view.Viewer
		want string
	}{
		"staff, now":          {staff, "The Duke"},
		"staff, then":         {then, "Joey"},
		"staff, by the clock": {must(staff.Read(view.Clocks{KnownAt: gametest.Start})), "Joey"},
		"Sal, then":           {must(g.View(gametest.Player("sal")).Read(before)), "The Duke"},
		"staff for Sal, then": {must(then.For("sal")), "The Duke"},
	} {
		if contest := must(c.v.Contest(fight)); contest.Actor.Name != c.want || !strings.HasPrefix(contest.Text.String(), c.want) {
			t.Errorf("%s reads %q, want the name %s", who, contest.Text, c.want)
		}
	}
}

func TestARecastSaysSo(t *testing.T) {
	g := gametest.Open(t, events.Flip, "Joey")
	g.Must(gametest.Ann, decide.EditCharacter{Character: "joey", Casting: decide.Casting{Player: new("Pat Real")}})
	recast := g.Must(gametest.Ann, decide.Recast{Character: "joey", Recasting: decide.Recasting{Reason: "Pat went home"}})
	adjust := g.Must(gametest.Ann, decide.Rule{Kind: events.Adjust, Character: "joey", Traits: flip.Traits{"Wit": 3}, Reason: "Learnt"})
	v := g.View(gametest.Olive)
	wantTold(t, must(v.Entry(recast-1)).Text, "Ann edited Joey: the player’s real name erased.")
	wantTold(t, must(g.View(gametest.Player("joey")).Entry(recast-1)).Text, "Ann edited Joey.")
	wantTold(t, must(v.Entry(recast)).Text, "Ann recast Joey: a new player has the role, with a new login, and it is now playing. Reason: “Pat went home”.")
	wantTold(t, must(v.Entry(adjust)).Text, "Ann adjusted Joey: Wit is 3. Reason: “Learnt”.")
}

func TestTheUnconsciousWakeWhenTheyAreTold(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	g.Must(gametest.Ann, decide.Rule{Kind: events.Adjust, Character: "sal", Attributes: &events.SomeAttributes{Endurance: new(0)}, Reason: "Frail"})
	for ticks, id := range []string{"joey", "sal"} {
		g.Must(gametest.Ann, decide.Damage{Character: id, Amount: new(sop.MaxAttribute)})
		outlook := must(g.View(gametest.Ann).Outlook(id))
		out := func() bool { return must(g.View(gametest.Ann).Sheet(id)).Unconscious }
		g.Wait(events.Duration(outlook.WakesAt-g.Now) - events.Minute)
		early := out()
		if g.Wait(events.Minute); outlook.WakesIn != ticks+1 || !early || out() {
			t.Errorf("%s was told %+v; unconscious a minute before: %t, and then: %t", id, outlook, early, out())
		}
	}
}

func TestWhoeverAskedForAKillingBlowIsToldTheAnswer(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	g.Must(ann, decide.Damage{Character: "sal", Amount: new(sop.MaxAttribute)})
	blow := g.Must(joey, decide.Contest{Actor: gametest.Punch("joey", "sal").Actor, Opponent: &decide.Opponent{Side: decide.Side{Character: "sal"}}})
	ask := decide.MakeCall{Text: text.KillingBlow, Target: blow}
	refused := g.Must(joey, ask)
	g.Must(ann, decide.ClearCall{Call: refused})
	granted := g.Must(joey, ask)
	g.Must(bob, decide.DeclareDeath{Call: granted, Death: decide.Death{Reason: "So"}})
	wantTold(t, must(g.View(joey).Call(refused)).Standing(), "Ann cleared it without granting the killing blow.")
	wantTold(t, must(g.View(joey).Call(granted)).Standing(), "Bob granted the killing blow.")
}
