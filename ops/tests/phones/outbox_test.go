package phones_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
)

func TestASecondTapOnSlowWifiIsAskedAbout(t *testing.T) {
	s := newScene(t)
	desk := s.phone(s.GM)
	desk.Visit("/g/con/cast/joey")
	hitTwice := func(answer string, want int) {
		t.Helper()
		desk.Wifi(browsertest.Stalled)
		desk.Tap("Damage")
		desk.Tap("Deal the damage")
		desk.Wait(`document.querySelector("#damage button").click() ?? true`) // the probe taps no button that is busy
		desk.See("nothing more was sent")
		reconnect(desk)
		desk.See("“Deal the damage” counted once")
		desk.Look("tapped-again")
		desk.Tap(answer)
		desk.SeeNo("counted once")
		reconnect(desk)
		if got := s.sheet("joey").Damage; got != want {
			t.Errorf("after %q Joey has %d damage, want %d", answer, got, want)
		}
	}
	hitTwice("No", 1)
	hitTwice("Yes, another", 3)
}

func TestAFormSaysWhyItCannotBeSentAfterTheClose(t *testing.T) {
	s := newScene(t)
	desk, joey := s.phone(s.GM), s.phone(s.joey)
	desk.Visit("/g/con/cast/joey")
	desk.Tap("Damage")
	joey.Visit("/g/con/badge/2")
	joey.Tap("On one phone")
	joey.Tap("Punch")
	joey.Fill("Their PIN", "123")
	s.SendAs(pagetest.AdminToken, decide.Close{})

	desk.See("The game was closed")
	desk.Tap("Deal the damage")
	desk.Wait(`document.querySelector("#damage #refusal")?.textContent.includes("“When” must be filled in") && document.activeElement.name === "occurred_at"`)
	desk.Look("closed-meanwhile")
	joey.See("The game is over", "The form that you were filling in cannot be sent now")
	joey.Look("form-hidden")
}

func TestAnOutagesNotesLeaveTheDeskInView(t *testing.T) {
	s := newScene(t)
	desk := s.phone(s.GM)
	desk.Visit("/g/con/cast/joey")
	desk.Tap("Damage")
	desk.Wifi(browsertest.Offline)
	for _, amount := range []string{"1", "2", "3"} {
		desk.Fill("Amount", amount)
		desk.Tap("Deal the damage")
	}
	desk.See("No connection", "3 forms are not confirmed yet")
	desk.Look("outage")
	if share := browsertest.Eval[float64](desk, `byId("tray").offsetHeight / innerHeight`); share > 1.0/6 {
		t.Errorf("the notes cover %.0f%% of the screen", 100*share)
	}
	desk.Tap("List")
	desk.Tap("Stop")
	reconnect(desk)
	if got := s.sheet("joey").Damage; got != 5 {
		t.Errorf("Joey has %d damage, want the 2 and the 3 that were not stopped", got)
	}
}

func TestAWaitingFormDoesNotHoldUpAnotherLogin(t *testing.T) {
	s := newScene(t)
	setCut := func(cut bool) {
		s.Send(decide.EditCharacter{Character: "joey", Casting: decide.Casting{Retired: &cut}})
	}
	phone := s.phone(s.joey)
	phone.Tap("I was hurt")
	setCut(true)
	phone.See("A GM has cut your role")
	phone.Tap("Take the damage")
	phone.See("is not confirmed yet")
	phone.LogIn(s.sal.Token)
	phone.See("Sal", "is not confirmed yet")
	setCut(false)
	reconnect(phone)
	if joey, sal := s.sheet("joey").Damage, s.sheet("sal").Damage; joey != 1 || sal != 0 {
		t.Errorf("Joey has %d damage and Sal %d, want 1 and 0", joey, sal)
	}
}
