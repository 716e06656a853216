package gm_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/projections/view"
)

func TestAnExplosionTakesOneFormOnAPhone(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	for n := 3; n <= 60; n++ {
		s.Cast(fmt.Sprint([]string{"Guard ", "The Harbourmaster ", "Mira van der Holt "}[n%3], n), 1, 3, 2, 0)
	}
	phone.Tap("Record")
	phone.Tap("Several")
	phone.Tap("Deal the damage")
	phone.See("Nobody was chosen")
	phone.Tap("Tick everyone")
	phone.See("60 chosen")
	phone.Tap("Nobody")
	phone.Fill("Cause", "The boiler")
	phone.Fill("Badges", "1 95")
	phone.See("1 chosen: Joey", "badge 95")
	phone.Fill("Badges", "1 59")
	phone.Tap("Guard 30")
	s.Send(decide.Rule{Kind: events.Decree, Reason: "A refresh keeps the ticks"})
	phone.Tap("Holt 59")
	phone.See("3 chosen: Joey, Mira van der Holt 59, Guard 30")
	if below := browsertest.Eval[float64](phone, `scrollTo(0, 900), document.querySelector(".at-hand button").getBoundingClientRect().bottom - innerHeight`); below > 0 {
		t.Errorf("in the middle of the list, the button is %.0f px below the screen", below)
	}
	phone.Look("several")
	phone.Whole("several", ".roll")
	phone.DoubleTap("Deal the damage")
	phone.See("1 damage each, for 3 characters", "The boiler", "Guard 30")
	phone.Look("together")
	if dealt := s.Entries(view.KindDamage); len(dealt) != 3 {
		t.Fatalf("there are %d entries, want 3", len(dealt))
	}

	phone.Tap("Guard 30")
	phone.See("It never happened")
	phone.Tap("Undo it for all of them")
	if browsertest.Eval[bool](phone, `!!document.querySelector("#flash.good")`) {
		t.Error("the preview still says that the damage was recorded")
	}
	phone.See("This will be undone")
	phone.Fill("Reason", "The boiler was cold")
	phone.Look("undo")
	phone.Tap("Confirm the ruling")
	phone.Wait(`document.querySelectorAll("#together .tag").length === 3 && location.pathname.includes("/several/")`)
	phone.SeeNo("Undo it")
	if damage := s.sheet("joey").Damage; damage != 0 {
		t.Errorf("Joey has %d damage after it was undone", damage)
	}
}

func TestSeveralAreBackdatedAndUndoneThroughAPreview(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	fight := s.fight()
	ann.see(ann.post("acts/several", "kind=damage&amount=1&ticked=sal"), "Sal took 1 damage")

	const form = "kind=damage&amount=3&ticked=joey&to=sal&occurred_at=Fri 21:00"
	ann.see(ann.post("acts/several", form), "3 damage each, for 2 characters", "back-dated", "Results put in doubt 1", fmt.Sprint("no. ", fight))
	result := ann.post("acts/several/confirm", form)
	ann.see(result, "Undo it for all of them")
	ofSal := s.last().ID

	cover := s.Send(decide.Rule{Kind: events.Override, Target: ofSal - 1, Amount: new(1), Reason: "Joey had cover"})
	ann.see(fmt.Sprint("acts/undo?target=", ofSal), "has already ruled on this", "Joey had cover")
	undo := fmt.Sprint("reason=No&target=", ofSal)
	ann.refused("acts/undo/confirm", undo, http.StatusConflict, "came first")
	ann.see(ann.post("acts/undo/confirm", fmt.Sprint(undo, "&supersedes=", cover)), "Joey void", "Sal void", "!Undo it")

	ann.see(ann.post("acts/several", "kind=healing&amount=1&to=1 2"), "1 healing each, for 2 characters")
}

func TestARealCoinIsTypedInAsASlip(t *testing.T) {
	s := newScene(t, events.Flip)
	ann := s.clerk()
	ann.see("record/slip?coin=1", "A dispute, with a real coin", "!Several")
	const slip = "Slip=41&When=Fri 21:00&Actor=sa&Opponent=1&Dispute=Was it locked?&Coins=H"
	if next := ann.post("record/slip", slip, "Slip 41 is recorded"); !strings.HasSuffix(next, "?Slip=42&coin=1") {
		t.Errorf("the next form is %s", next)
	}
	ann.post("record/slip", slip, "counts once")
	ann.see("cast?q=41", "Fight slip 41", "A real coin fell heads, so it goes the way of Sal", "back-dated")
	ann.see(fmt.Sprint("entries/", s.last().ID), "Answer in words")
}

func TestTheSlipFormTakesACoinOnAPhone(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	phone.Visit("/g/con/record/slip")
	phone.Tap("A dispute?")
	phone.See("A dispute, with a real coin")
	for _, field := range [][2]string{{"Slip number", "41"}, {"When", "Fri 21:00"}, {"Actor", "1"}, {"Opponent", "2"}, {"Dispute", "Was it locked?"}} {
		phone.Fill(field[0], field[1])
	}
	phone.Press("\tt")
	phone.Look("coin-slip")
	phone.Tap("Record the slip")
	phone.See("A real coin fell tails, so it goes the way of Sal")
}
