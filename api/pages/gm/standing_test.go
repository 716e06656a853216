package gm_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// A guest is a player with a phone.
type guest struct {
	clerk
	login engine.Login
	s     scene
}

// kim joins the cast with badge 3, and can take 5 damage.
func (s scene) kim() guest {
	s.t.Helper()
	login := s.Cast("Kim", 1, 3, 2, 0)
	return guest{newClerk(s.t, s.server, login.Token), login, s}
}

func (g guest) send(command decide.Command) events.Seq {
	g.t.Helper()
	return g.s.SendAs(g.login.Token, command)
}

// wokenBy checks that a change tells the guest's open page to refresh.
func (g guest) wokenBy(change func()) {
	g.t.Helper()
	caller, err := g.s.server.Engine.Enter(g.t.Context(), g.login.Token, "con")
	if err != nil {
		g.t.Fatal(err)
	}
	// The writer wakes watchers after it answers, so let a command that concerns nobody flush the earlier signals.
	g.s.Send(decide.MakeCall{Text: "A note"})
	changed := make(chan struct{}, 1)
	stop, err := caller.Watch(changed)
	if err != nil {
		g.t.Fatal(err)
	}
	defer stop()
	change()
	select {
	case <-changed:
	case <-time.After(30 * time.Second):
		g.t.Error("the player's open page was not told to refresh")
	}
}

func pageOfEntry(id events.Seq) string { return fmt.Sprint("entries/", id) }

func TestAPotionSaysWhatItHealed(t *testing.T) {
	s := newScene(t, events.SOP)
	kim := s.kim()
	potion := func() string {
		card := decide.PowerCard{Name: "Potion", Color: sop.White, Heals: 3, Uses: new(1)}
		return fmt.Sprint("cards/", s.Send(decide.IssuePower{Character: "kim", PowerCard: card}))
	}

	first := potion()
	kim.see(first, "This would spend one use, and heal nothing", "!I used this card")
	kim.refused(first+"/heal", "self=yes", http.StatusConflict, "There is no damage to heal")
	s.Send(decide.Damage{Character: "kim", Amount: new(2)})
	kim.see(first, "Heal myself", "!heal nothing")
	drunk := kim.see(kim.post(first+"/heal", "self=yes"), "Kim was healed by 2 with", "Used up", "You now", "!by 3", "!1 use")
	if !strings.Contains(drunk.Body, "Health 5 of 5") {
		t.Error("the page does not give Kim's health")
	}

	// Neither a refusal nor the sentence may tell Kim that Sal is unhurt.
	kim.see(kim.post(potion()+"/heal", "badge=2"), "Kim healed Sal by up to 3", "!not hurt")
	s.wantLast("Nothing was healed: Sal was not hurt")
}

func TestAKillingBlowIsRefusedOrTakenBack(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, kim := s.clerk(), s.kim()
	s.Send(decide.Damage{Character: "sal", Amount: new(100)})
	blow := kim.send(decide.Contest{Actor: decide.Side{Attribute: sop.Strength, Weapon: sop.Fists}, Opponent: &decide.Opponent{Side: decide.Side{Character: "sal"}}})
	call := kim.send(decide.MakeCall{Text: text.KillingBlow, Target: blow})
	ann.see(pageOfEntry(call), "Refuse the killing blow", "!Done")

	death := s.Send(decide.DeclareDeath{Call: call, Death: decide.Death{Reason: "So"}})
	kim.see("call", "Ann granted the killing blow")
	kim.wokenBy(func() { s.Send(decide.Rule{Kind: events.Revoke, Target: death, Reason: "A mistake"}) })
	for _, page := range []string{"call", "history", pageOfEntry(blow)} {
		kim.see(page, "but that was taken back", "!granted")
	}
	ann.see(pageOfEntry(call), "but that was taken back", "!granted")
}

func TestACallOutlastsTheGMWhoTookIt(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, kim := s.clerk(), s.kim()
	ben, cat := s.Login(decide.AddStaff{Name: "Ben", Role: events.GM}), s.Login(decide.AddStaff{Name: "Cat", Role: events.GM})
	call := kim.send(decide.MakeCall{Place: "The bar"})
	claim := fmt.Sprintf("calls/%d/claim", call)
	s.SendAs(ben.Token, decide.ClaimCall{Call: call})
	kim.see("call", "Ben is coming")

	kim.wokenBy(func() { s.SendAs(pagetest.AdminToken, decide.DismissStaff{Staff: "ben"}) })
	kim.see("call", "The GM who took it has left", "!Ben")
	kim.see("history", "open again", "!is coming")
	ann.see("", "I’ll go", "!Ben has it")

	s.SendAs(cat.Token, decide.ClaimCall{Call: call})
	ann.see(pageOfEntry(call), "Take over from Cat")
	ann.refused(claim, "from=ben", http.StatusConflict, "Cat has taken")
	ann.post(claim, "from=cat")
	ann.see(pageOfEntry(call), "!Take over")
	kim.see("call", "Ann is coming")
}

func TestAnAppealThatAFindingHearsLeavesTheDesk(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, kim, olive := s.clerk(), s.kim(), s.Login(decide.AddStaff{Name: "Olive", Role: events.Auditor})
	act := s.Send(decide.Rule{Kind: events.Adjust, Character: "kim", Damage: new(2), Reason: "A curse"})
	var appeals []events.Seq
	for range decide.MaxDisputes {
		appeals = append(appeals, kim.send(decide.RaiseDispute{Target: act, Question: "Why me?"}))
	}
	ann.see("", "Open disputes")
	kim.see(pageOfEntry(appeals[0]), "not heard yet", "!What the GM did")

	for _, appeal := range appeals {
		kim.wokenBy(func() {
			s.SendAs(olive.Token, decide.RecordFinding{Target: appeal, Outcome: events.Questioned, Text: "For staff only"})
		})
	}
	ann.see("", "!Open disputes")
	ann.see("disputes", "No dispute is waiting", "!10 open")
	kim.see(pageOfEntry(appeals[0]), "no ruling has undone what the GM did", "!not heard yet", "!For staff only", "!questioned")
	s.Send(decide.Rule{Kind: events.Revoke, Target: act, Reason: "No curse"})
	kim.see(pageOfEntry(appeals[0]), "What the GM did no longer stands")
	kim.post("disputes", "question=Heard+appeals+leave+room+for+another")
}

func TestTheDeadAreNotOfferedRestOrHurt(t *testing.T) {
	s := newScene(t, events.SOP)
	kim := s.kim()
	kim.post("me/care", "care=resting")
	kim.see("", "Get up", "I was hurt")
	death := s.Send(decide.Rule{Kind: events.Adjust, Character: "kim", Status: rules.Dead, Reason: "So"})
	kim.see("", "You are out of the game", "!Get up", "!I was hurt", "!Next daily healing")
	kim.refused("me/damage", "amount=1", http.StatusConflict, "is dead")
	s.Send(decide.Rule{Kind: events.Revoke, Target: death, Reason: "Not so"})
	kim.see("", "Get up", "I was hurt")
}

func TestAnExplosionIsOneThingToUndoRevokeAndStrike(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, kim := s.clerk(), s.kim()
	bob := newClerk(t, s.server, s.Login(decide.AddStaff{Name: "Bob", Role: events.GM}).Token)
	victims := []string{"joey", "sal", "kim"}
	wantDamage := func(want int) {
		t.Helper()
		for _, id := range victims {
			if got := s.sheet(id).Damage; got != want {
				t.Errorf("%s has %d damage, want %d", id, got, want)
			}
		}
	}
	blast := s.Send(decide.Damage{Characters: victims, Amount: new(2), Cause: "The boiler"})
	bob.see("", "3 characters took 2 damage each", "!Sal took")
	ann.see(pageOfEntry(blast), "See all 3")

	void := s.Send(decide.Rule{Kind: events.Void, Together: true, Target: blast, Reason: "It was cold"})
	wantDamage(0)
	// The desk has the ruling in its stream, and among the rulings that Bob has not read.
	if desk := bob.see("", "It was undone for all of them", "ruled for all 3 characters"); strings.Count(desk.Body, "It was cold") != 2 {
		t.Errorf("the desk gives the reason %d times, want 2", strings.Count(desk.Body, "It was cold"))
	}
	ann.see(fmt.Sprint("record/several/", blast), "Revoke the ruling that undid this")
	ann.see(pageOfEntry(void), "Revoke it for all of them")
	ann.confirm("ruling", fmt.Sprint("kind=revoke&target=", void), "reason=It+was+hot", "for all 3 entries", "the 3 sheets that change")
	wantDamage(2)

	ann.confirm("ruling", fmt.Sprint("kind=strike&target=", blast-1), "reason=Rude", "for all 3 entries", "!The same words stay")
	ann.see("entries", "!The boiler")
	kim.see("history", "!The boiler")
	s.Send(decide.Rule{Kind: events.Revoke, Target: s.last().ID, Reason: "Not rude"})
	ann.see("entries", "![struck]")
}

func TestAListOfOnlyCommasIsRefused(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, kim := s.clerk(), s.kim()
	const refusal = "nothing but commas"
	ann.refused("acts/ruling", "kind=decree&to=,", http.StatusUnprocessableEntity, refusal)
	ann.refused("acts/ruling/confirm", "kind=decree&reason=Secret&to=+,+,", http.StatusUnprocessableEntity, refusal)
	ann.see(ann.post("acts/ruling", "kind=decree&to=1,sal,"), "goes only to Joey, Sal")
	ann.see(ann.post("acts/ruling", "kind=decree&to="), "Every player gets this announcement")

	card := s.Send(decide.IssuePower{Character: "kim", PowerCard: decide.PowerCard{Name: "Sight", Color: sop.Red}})
	kim.refused(fmt.Sprintf("cards/%d/use", card), "shown_to=,", http.StatusUnprocessableEntity, refusal)
}

func TestNewsIsToldAsItStandsAndNeverAboveANewerEntry(t *testing.T) {
	s := newScene(t, events.SOP)
	kim := s.kim()
	hit := s.Send(decide.Damage{Character: "kim", Amount: new(1), Cause: "A dart"})
	own := kim.send(decide.Damage{Amount: new(1)})
	kim.see("history", "New: Kim took 1 damage")
	kim.see(pageOfEntry(own), "!New:")

	s.Send(decide.Rule{Kind: events.Void, Target: hit, Reason: "It missed"})
	kim.see(pageOfEntry(own), "New: Ann voided")
	if home := kim.see("", "New for you", "A dart"); !strings.Contains(home.Body, `class="entry bad void"`) {
		t.Error("the void hit is not struck through in the news")
	}
}
