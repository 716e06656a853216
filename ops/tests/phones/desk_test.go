package phones_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larpledger/api/commands/decide"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

func TestEachHitOnSlowWifiCounts(t *testing.T) {
	s := newScene(t)
	desk := s.desk("cast/joey")
	desk.Wifi(browsertest.Stalled)
	desk.Tap("Damage")
	desk.Tap("Deal the damage")
	desk.Fill("Amount", "2")
	desk.Tap("Deal the damage")
	desk.Wait(`document.querySelector("#damage button").click() ?? true`)
	desk.See("is still on its way, so nothing more was sent")

	desk.Tap("Cast")
	desk.Tap("Sal")
	desk.Tap("Damage")
	desk.Tap("Deal the damage")
	desk.Fill("Cause", "not sent yet")
	reconnect(desk)
	desk.Wait(`document.querySelector("details[open] > #damage [name=cause]").value === "not sent yet"`)
	if joey, sal := s.sheet("joey").Damage, s.sheet("sal").Damage; joey != 3 || sal != 1 {
		t.Errorf("Joey has %d damage and Sal %d, want 3 and 1", joey, sal)
	}
}

func TestAnEditSendsOnlyWhatWasChanged(t *testing.T) {
	s := newScene(t)
	s.Send(decide.EditCharacter{Character: "joey", Casting: decide.Casting{Player: new("Pat Doe")}})
	desk := s.desk("cast/joey")
	desk.Tap("Edit")
	desk.Fill("Notes", "Owes a favour")
	desk.Wifi(browsertest.Offline)
	desk.Tap("Save")
	desk.See("is not confirmed yet")
	s.Send(decide.EditCharacter{Character: "joey", Casting: decide.Casting{Name: new("Joseph"), Unlisted: new(true), Player: new("")}})
	reconnect(desk)
	if got := s.sheet("joey"); got.Name != "Joseph" || !got.Unlisted || got.Player != "" || got.Notes != "Owes a favour" {
		t.Errorf("the character is %s with %+v, want both GMs' changes", got.Name, *got.Casting)
	}

	desk.Wait(`document.querySelector("[name=unlisted]").checked && document.querySelector("[name=notes]").defaultValue === "Owes a favour"`)
	desk.Tap("Edit")
	desk.Tap("Unlisted")
	desk.Fill("Notes", "")
	desk.Tap("Save")
	reconnect(desk)
	if got := s.sheet("joey"); got.Name != "Joseph" || got.Unlisted || got.Notes != "" {
		t.Errorf("the character is %s with %+v, want it listed and without notes", got.Name, *got.Casting)
	}

	desk.Visit("/g/con/game")
	desk.Fill("Ends", "2026-11-01T12:00")
	desk.Wifi(browsertest.Offline)
	desk.Tap("Save the settings")
	desk.See("is not confirmed yet")
	s.Send(decide.ChangeSettings{Settings: decide.Settings{Name: new("Dock Con"), Timezone: "Europe/Berlin", Healing: decide.Healing{Mode: "manual"}}})
	reconnect(desk)
	got := s.game()
	if ends := got.EndsAt.UTC().Format("2 15:04"); got.Name != "Dock Con" || got.Timezone != "Europe/Berlin" || got.Healing.Mode != "manual" || ends != "1 17:00" {
		t.Errorf("the settings are %+v, want the other GM's, and an end at noon in New York", got.Settings)
	}
}

func TestTypingAheadOfTheSlipsLosesNothing(t *testing.T) {
	s := newScene(t)
	desk := s.desk("record/slip")
	desk.Wait(`document.activeElement.name === "Slip"`)
	desk.Wifi(browsertest.Stalled)
	desk.Press("7\t21:30\t1\ts\tf\tKS\t2\tw\tk\t2H" + kb.Enter + "\t21:31\t2\ts\tf\tQS\t99\tw\tk\t3H" + kb.Enter + "\t21:32\t1\ts\tf\tJ")

	// Slip 7 is accepted and slip 8 refused, in the middle of a card of slip 9.
	reconnect(desk)
	desk.See("slip 7", "“Slip 8” was refused")
	desk.Press("S\t2\tw\tk\t4H")
	desk.Look("slip-refused")
	desk.Tap("Correct it")
	desk.Wait(`document.activeElement.name === "Opponent" && document.activeElement.value === "99"`)
	desk.Fill("Opponent", "1")
	desk.Press(kb.Enter)
	desk.See("slip 8")
	desk.SeeNo("was refused")
	desk.Tap("Record the slip")
	reconnect(desk)

	var got []string
	for _, entry := range s.Entries(view.KindContest) {
		c := entry.Contest
		got = append(got, fmt.Sprint(c.Slip, " ", c.When, " ", c.Actor.Character, " ", c.Rounds[0].Actor.Card, " ", c.Rounds[0].Opponent.Card))
	}
	want := []string{"7 Fri 21:30, 30 Oct joey KS 2H", "8 Fri 21:31, 30 Oct sal QS 3H", "9 Fri 21:32, 30 Oct joey JS 4H"}
	if !slices.Equal(got, want) {
		t.Errorf("the slips are %q, want %q", got, want)
	}
	desk.Wait(`document.activeElement.value === "10"`)
}

func TestALoginIsGoneOnceHandedOver(t *testing.T) {
	s := newScene(t)
	desk := s.desk("")
	desk.LogIn(pagetest.AdminToken)
	for name, leave := range map[string]func(){
		"Bob": func() { desk.Tap("Done") },
		"Cat": func() {
			desk.Tap("Done")
			desk.See("GMs and auditors")
			desk.Back()
		},
		"Dot": desk.Back,
	} {
		desk.Visit("/g/con/game")
		desk.Wait(`history.pushState(null, "", "#staff") ?? true`) // as after an earlier Done
		desk.Fill("Their name", name)
		desk.Tap("Add, and show their login")
		desk.See("Login for " + name)
		leave()
		desk.Wait(`document.querySelector("#staff") && !document.querySelector(".qr")`)
		if !strings.HasPrefix(desk.Address(), "/g/con/game") {
			t.Errorf("after the login for %s the desk is at %s", name, desk.Address())
		}
	}
}

func TestOnlyTheChosenWayShowsItsFields(t *testing.T) {
	desk := newScene(t).desk("record")
	desk.See("How it is settled")
	desk.SeeNo("Actor’s cards")
	desk.Tap("Real cards")
	desk.See("Actor’s cards")
	desk.SeeNo("Reason")
	desk.Tap("I name the winner")
	desk.See("Reason")
	desk.Look("named-winner")
}
