package player_test

import (
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
)

func TestABriefingComesOnceAndIsReadOutOfRange(t *testing.T) {
	s := newScene(t, events.SOP)
	login := s.Cast("Vesper", 1, 3, 2, 0)
	brief := func(words string) {
		s.Send(decide.EditCharacter{Character: "vesper", Casting: decide.Casting{Briefing: &words}})
	}
	brief("You are the heir.")
	phone := s.phone(login)
	const held = `offlineSheet.held.parts.querySelector(".briefing")?.textContent.includes`
	phone.Wait(held + `("the heir")`)
	brief("You are the <b>spy</b>.\n\nWhat you want:\n– The map.\n– A way out.")
	phone.See("A GM changed your briefing")
	phone.Wait(held + `("The map")`)
	s.Send(decide.Damage{Character: "vesper", Amount: new(1), Cause: "a splinter"})
	phone.See("a splinter")
	phone.SeeNo("The map")
	phone.Look("briefing-link")
	if page := browsertest.Eval[string](phone, `ask(page.address).then(({ html }) => html.documentElement.innerHTML)`); strings.Contains(page, "The map") {
		t.Error("a page came with the briefing that the phone holds already")
	}

	phone.Wifi(browsertest.Offline)
	phone.Tap("Your briefing")
	phone.See("Out of range", "You are the <b>spy</b>.", "A way out.")
	phone.Look("offline-briefing")
	if stored := phone.Stored(); strings.Contains(stored, "spy") {
		t.Errorf("the phone has stored %s", stored)
	}
	phone.Tap("Close")
	phone.Wifi(browsertest.Online)
	phone.Tap("Your briefing")
	phone.See("Only you and the staff", "A way out.")
	phone.Look("briefing")
}
