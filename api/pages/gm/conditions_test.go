package gm_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

func TestAPoisonOrBondsTakeOneForm(t *testing.T) {
	s := newScene(t, events.SOP)
	phone, kim := s.phone(), browsertest.Open(t, s.server.URL).Phone()
	kim.LogIn(s.Cast("Kim", 1, 3, 3, 0).Token)
	wantTaps := func(what string, want int) {
		t.Helper()
		if taps := phone.Taps(); taps != want {
			t.Errorf("%s took %d taps, want %d", what, taps, want)
		}
	}
	phone.Tap("Record")
	phone.Tap("Condition")
	phone.Taps()
	phone.Fill("Who", "3")
	phone.Fill("Name", "Poison")
	phone.Fill("Lasts", "4 hours")
	phone.Fill("Damage", "1")
	phone.Fill("Every", "hour")
	phone.Look("condition-form")
	phone.Tap("Give the condition")
	phone.See("4 hours left", "4 doses of 1 damage to come")
	wantTaps("a poison over four hours", 6)
	kim.See("Poison", "4 hours left")

	phone.Visit("/g/con/record/condition")
	phone.Fill("Who", "1 3")
	phone.Fill("Name", "Tied up")
	phone.Tap("Helpless")
	phone.Wifi(browsertest.LoseAnswers)
	phone.Tap("Give the condition")
	wantTaps("tying two up", 4)
	kim.See("You are helpless")
	phone.Wifi(browsertest.Online)
	phone.See("A condition for 2 characters")
	phone.Look("condition-together")
	kim.Look("helpless")
	if given := s.Entries(view.KindCondition); len(given) != 3 {
		t.Fatalf("there are %d conditions, want 3", len(given))
	}
	phone.Tap("Desk")
	phone.See("until a GM ends it")
	phone.Look("condition-desk")
	phone.Visit("/g/con/cast/kim")
	phone.Look("condition-character")
	phone.Tap("Tied up > End it now")
	kim.See("Challenge")

	s.Send(decide.SetCondition{Character: "kim", Name: "Dazed", Helpless: true, Lasts: new(2 * events.Second)})
	kim.See("Dazed” ran out at")
	kim.SeeNo("You are helpless")

	s.Send(decide.SetCondition{Character: "kim", Name: "Dizzy", Lasts: new(4 * events.Second)})
	kim.See("Dizzy")
	kim.Wifi(browsertest.Offline)
	kim.Tap("My sheet")
	kim.See("Dizzy has run out")
	kim.Look("condition-offline")
}

func TestABackDatedConditionIsPreviewedWithItsDoses(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, start := s.clerk(), s.game().StartsAt
	s.server.Skip(2 * time.Hour) // the game began an hour before that
	ann.refused("acts/condition", "to=1&name=Poison&lasts=4", http.StatusUnprocessableEntity, "with its unit")
	ann.refused("acts/condition", "name=Poison", http.StatusUnprocessableEntity, "Nobody was chosen")
	when := start.Add(30 * events.Minute).UTC().In(view.Zone(s.game().Timezone)).Format("Mon 15:04")
	ann.confirm("condition", "to=1 2&name=Poison&lasts=3h&damage=1&every=1h&modifier=-2&occurred_at="+when, "",
		"A condition for 2 characters", "“Poison”, for 3 hours: −2 in every contest; 1 damage every hour.")
	if damage := s.sheet("sal").Damage; damage != 2 {
		t.Errorf("Sal has %d damage, want the 2 of the past doses", damage)
	}
	ann.see("", "gave 2 characters the condition", "1 dose of 1 damage to come", "minutes left")
	ann.see(pageOfEntry(s.last().ID), "dose 2 of 3", "Open the condition itself", "End it now", "Change the amount")
	s.server.Skip(35 * time.Minute)
	ann.see("", "condition “Poison” ran out at", "!End it now")
	s.server.Skip(time.Hour)
	ann.see("", "!ran out")
}

func TestAKillingBlowOnSomeoneWhoIsTiedUp(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, kim := s.clerk(), s.kim()
	tied := s.Send(decide.SetCondition{Character: "sal", Name: "Tied up", Helpless: true})
	call := kim.send(decide.MakeCall{Text: text.KillingBlow, Target: kim.send(gametest.Punch("kim", "sal"))})
	ann.see(pageOfEntry(call), "A killing blow on", "!is awake now")
	ann.post(fmt.Sprintf("conditions/%d/end", tied), "")
	ann.see(pageOfEntry(call), "healed or freed")
}

func TestAConditionForSeveralIsOneLineOnTheDeskAndEndsForAll(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	s.Cast("Kim", 0, 9, 9, 0)
	s.Cast("Lou", 0, 9, 9, 0)
	s.Cast("Vic", 0, 1, 0, 0)
	s.Send(decide.SetCondition{
		Characters: []string{"kim", "lou", "sal", "vic"}, Name: "Gas", Lasts: new(4 * events.Hour), Damage: new(1), Every: new(20 * events.Minute),
		OccurredAt: s.game().StartsAt.Add(10 * events.Minute),
	})
	given := s.Entries(view.KindCondition)
	ann.see("", "End it for all 4", "!End it now", "Vic took 1 damage from “Gas”: dose 1", "!Kim took", "!dose 2")

	ann.post(fmt.Sprintf("conditions/%d/end", given[0].ID), "")
	ann.see("", "End it for all 3")
	ann.post(fmt.Sprintf("conditions/%d/end-all", given[0].ID), "")
	ann.see("", "Ann ended the condition “Gas” for 3 characters.", "!End it")
	ann.refused(fmt.Sprintf("conditions/%d/end-all", given[1].ID), "", http.StatusConflict, "over already")

	ended := s.last().ID
	ann.see(fmt.Sprint("record/several/", ended), "The end of a condition, for 3 characters", "Bring it back for all of them")
	preview := ann.see(fmt.Sprint("acts/undo?target=", ended), "The end of a condition, for 3 characters")
	ann.post("acts/undo/confirm", "reason=Too soon&"+hiddenIn(preview).Encode())
	ann.see("", "End it for all 3")
}
