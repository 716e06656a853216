package gate_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/gate"
)

func TestOnlyListedRolesAreStaff(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	g.Must(gametest.Ann, decide.EditCharacter{Character: "sal", Casting: decide.Casting{Unlisted: new(true)}})
	fight := g.Fold.Entry(g.Must(gametest.Ann, gametest.Beats("joey", "sal")))
	for role, staff := range map[events.Role]bool{
		events.Admin: true, events.GM: true, events.Auditor: true, events.Player: false, events.Server: false, "": false, "guest": false,
	} {
		caller := gate.For(g.Fold, events.Author{Role: role, ID: "nobody"})
		for what, got := range map[string]bool{
			"is staff": caller.Staff(), "passes NeedStaff": gate.NeedStaff(role) == nil, "sees a fight": caller.Sees(fight),
			"sees a sheet": caller.Owns(g.Fold.Character("joey")), "knows the unlisted": caller.Character("sal") != nil,
		} {
			if got != staff {
				t.Errorf("the role %q %s: %t", role, what, got)
			}
		}
	}
}

func TestTheUnlistedAreKnownOnceMetByName(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal", "Spy")
	g.Must(gametest.Ann, decide.EditCharacter{Character: "spy", Casting: decide.Casting{Unlisted: new(true)}})
	joey, spy := gate.For(g.Fold, gametest.Player("joey")), g.Fold.Character("spy")

	masked := gametest.Beats("spy", "joey")
	masked.Actor.As = "A shadow"
	fight := g.Fold.Entry(g.Must(gametest.Ann, masked))
	dispute := g.Fold.Entry(g.Must(gametest.Player("joey"), decide.RaiseDispute{Question: "Who?", Target: fight.ID}))
	if joey.Knows(spy) || joey.SeesAuthor(fight) || joey.Alias(fight, spy) != "A shadow" || joey.Alias(dispute, spy) != "A shadow" {
		t.Error("a label gave its wearer away")
	}

	g.Must(gametest.Ann, gametest.Beats("spy", "joey"))
	if !joey.Knows(spy) || joey.Names(fight, spy) {
		t.Error("an open fight must make the spy known, and leave the masked one masked")
	}
	if gate.For(g.Fold, gametest.Player("sal")).Knows(spy) {
		t.Error("a bystander learnt of the spy")
	}
}

func TestWitnessesOfACardSeeItsHolderAndNotEachOther(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal", "Kim")
	card := g.Must(gametest.Ann, decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Badge", Color: "white"}})
	use := g.Fold.Entry(g.Must(gametest.Player("joey"), decide.UsePower{Power: card, ShownTo: []string{"sal", "kim"}}))
	names := func(caller, other string) bool {
		return gate.For(g.Fold, gametest.Player(caller)).Names(use, g.Fold.Character(other))
	}
	if !names("joey", "kim") || !names("sal", "joey") || names("sal", "kim") {
		t.Errorf("holder sees witness: %t; witness sees holder: %t; witness sees witness: %t", names("joey", "kim"), names("sal", "joey"), names("sal", "kim"))
	}
}

func TestWhoeverAskedHearsTheAnswerButNotAnothersSheet(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "Sal")
	dispute := g.Must(gametest.Player("joey"), decide.RaiseDispute{Question: "Is Sal not hurt?"})
	ruling := g.Fold.Entry(g.Must(gametest.Ann, decide.Rule{Kind: events.Adjust, Character: "sal", Damage: new(1), Dispute: dispute, Reason: "She is"}))
	joey, sal := gate.For(g.Fold, gametest.Player("joey")), gate.For(g.Fold, gametest.Player("sal"))
	if !joey.Sees(ruling) || joey.SeesEffect(ruling) || !sal.SeesEffect(ruling) {
		t.Errorf("Joey sees it: %t, and its effect: %t; Sal sees its effect: %t", joey.Sees(ruling), joey.SeesEffect(ruling), sal.SeesEffect(ruling))
	}
}
