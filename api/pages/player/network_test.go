package player_test

import (
	"fmt"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/projections/view"
)

func TestLostNetworkDoublesNothing(t *testing.T) {
	s := newScene(t, events.SOP)
	joey, sal := s.phone(s.Cast("Joey", 0, 3, 2, 0)), s.phone(s.Cast("Sal", 2, 1, 2, 0))

	// The challenge arrives, but its sender never hears so, and reloads.
	joey.Fill("Their badge", "2")
	joey.Wifi(browsertest.LoseAnswers)
	joey.Tap("Punch")
	joey.See("“Punch” is not confirmed yet")
	sal.See("Joey challenges you")
	joey.Reload()
	joey.See("“Punch” is not confirmed yet")
	joey.Wifi(browsertest.Online)
	joey.Wait(`document.querySelector("#table-pending")`)
	joey.SeeNo("not confirmed")
	if joey.Posts() < 3 { // the login, and the challenge at least twice
		t.Errorf("the server saw %d forms, so nothing was sent again", joey.Posts())
	}

	// The answer cannot leave, then meets a hotel's portal and a busy server.
	sal.Wifi(browsertest.Offline)
	sal.Tap("challenges you > Sword")
	sal.See("“Sword” is not confirmed yet", "No connection. This page is as of")
	sal.Look("offline")
	sal.Tap("History")
	sal.See("That page could not be reached", "Joey challenges you")
	for _, signal := range []browsertest.Signal{browsertest.Portal, browsertest.Overloaded} {
		sal.Wifi(signal)
		if !browsertest.Eval[bool](sal, "outbox.send(outbox.items[0]).then((done) => !done)") {
			t.Errorf("with signal %d the phone took its answer for sent", signal)
		}
	}
	if state := s.contest(1).State; state != "pending" {
		t.Fatalf("the contest is %s before the answer could arrive", state)
	}
	sal.Wifi(browsertest.Online)
	contest := s.seeResult(1, sal, joey)
	sal.SeeNo("No connection")

	loser := contest.Side(contest.Played.Winner.Other()).Character
	if got := s.sheet(loser).Damage; got != *contest.Played.Damage {
		t.Errorf("the loser has %d damage after one hit of %d", got, *contest.Played.Damage)
	}
}

func TestOldFormWaitsToBeAsked(t *testing.T) {
	s := newScene(t, events.SOP)
	joey := s.phone(s.Cast("Joey", 0, 3, 2, 0))
	joey.Wifi(browsertest.Overloaded)
	joey.Tap("Rest")
	joey.See("“Rest” is not confirmed yet")
	joey.Wait(`Object.keys(localStorage).map((key) => localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), madeAt: 1 })).length`)
	joey.Reload()
	joey.Wifi(browsertest.Online)
	joey.See("“Rest” from a while ago was never confirmed")
	if sent := s.Entries(view.KindCare); len(sent) != 0 {
		t.Fatalf("an old form was sent unasked: %s", sent[0].Text)
	}
	joey.Tap("Send it")
	joey.See("resting", "Get up")
}

func TestLockedPhoneCatchesUp(t *testing.T) {
	s := newScene(t, events.SOP)
	login := s.Cast("Sal", 2, 1, 2, 0)
	sal := s.phone(login)
	sal.Wait("window.neverReloaded = true")

	sal.Lock()
	sal.Wait("!live.running")
	s.Send(decide.Damage{Character: "sal", Amount: new(2), Cause: "a falling piano"})
	sal.Unlock()
	sal.See("wounded: −1", "a falling piano", "heals 1")
	sal.Wait(`window.neverReloaded && document.querySelector("#sheet .pips").ariaLabel === "Health 1 of 3"`)

	// The server is in UTC, where it is Saturday, and the phone in Kathmandu.
	for _, page := range []string{"", "history", "entries/4", "entries/4/case"} {
		sal.Visit("/g/con/" + page)
		sal.See("Fri 22:0")
	}

	// A refresh leaves typing alone, and so does a pause, which takes the forms away.
	sal.Tap("Play")
	sal.Tap("I was hurt")
	sal.Fill("Cause", "a tr")
	s.Send(decide.Rule{Kind: events.Decree, Reason: "Mind the step"})
	sal.Wait(fmt.Sprintf(`document.getElementById("page").dataset.seq >= %d`, s.Entries(view.KindRuling)[0].ID))
	sal.Press("ap")
	s.Send(decide.Pause{})
	sal.See("A GM has paused the game")
	sal.SeeNo("Take the damage")
	sal.SeeNo("On one phone")
	sal.Look("paused")
	s.Send(decide.Resume{})
	sal.SeeNo("A GM has paused the game")
	sal.Tap("Take the damage")
	sal.See("Sal took 1 damage: “a trap”", "unconscious")
	sal.Look("unconscious")

	s.Login(decide.ReissueLogin{Character: "sal"})
	sal.See("Take your seat", "It may have been replaced")
}
