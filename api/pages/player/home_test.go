package player_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

func TestPlayStartsWithTheMoves(t *testing.T) {
	s := newScene(t, events.SOP)
	layla, david := s.Cast("ليلى", 1, 3, 0, 0), s.Cast("דוד", 1, 3, 2, 0)
	s.issue(layla.Character, decide.PowerCard{Name: "Sea fog", Color: sop.Red, Text: "Hide."})
	fight := s.Send(gametest.Beats(david.Character, layla.Character))
	s.Send(decide.Damage{Character: layla.Character, Amount: new(1), Cause: "A falling crate"})
	phone := s.phone(layla)
	phone.Resize(390, 800)
	phone.See("New for you", "Next daily healing")
	if hidden := browsertest.Eval[float64](phone, `document.querySelector(".moves").getBoundingClientRect().bottom - document.querySelector(".nav").getBoundingClientRect().top`); hidden > 0 {
		t.Errorf("%.0f px of the moves are below the first screen", hidden)
	}
	if n := browsertest.Eval[int](phone, `document.querySelectorAll('a[href*="/entries/`+fmt.Sprint(fight)+`"]').length`); n != 1 {
		t.Errorf("the fight is listed %d times", n)
	}
	phone.Tap("What the words mean")
	phone.See("you heal twice as much", "they win with no draw")
	phone.Look("home-news")

	challenge := s.SendAs(david.Token, gametest.Punch(david.Character, layla.Character))
	phone.See("challenges you")
	s.SendAs(david.Token, decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: events.Withdraw}})
	phone.See("withdrew", "did nothing")
	phone.Wait(`document.querySelector("#news").textContent.includes("withdrew")`)

	s.Send(decide.Damage{Character: layla.Character, Amount: new(1)})
	phone.See("You wake at the daily healing after next: Sun 20:00, 1 Nov")
	phone.Look("home-out-cold")
}

func TestNewsLastsUntilItIsOpenedOrDismissed(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, player.Section)
	s := server.Game("con", events.SOP)
	joey, sal := s.Cast("Joey", 1, 3, 2, 0), s.Cast("Sal", 1, 3, 2, 0)
	phone := pagetest.NewBrowser(t, server.URL, joey.Token)
	hasNews := func() bool { return strings.Contains(phone.Send("/g/con/", nil).Body, "New for you") }

	s.SendAs(joey.Token, decide.Damage{Character: joey.Character, Amount: new(1)})
	challenge := s.SendAs(joey.Token, gametest.Punch(joey.Character, sal.Character))
	if hasNews() {
		t.Error("what Joey did is news to him")
	}
	s.SendAs(sal.Token, decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: events.Decline}})
	if !hasNews() {
		t.Error("the end of a challenge is no news, since its start was none")
	}
	phone.Send(fmt.Sprint("/g/con/entries/", s.SendAs(joey.Token, gametest.Punch(joey.Character, sal.Character))), nil)
	for range 30 {
		s.SendAs(joey.Token, decide.Damage{Character: joey.Character, Amount: new(0)})
	}
	if !hasNews() {
		t.Error("it was lost behind what Joey has done and seen since")
	}
	phone.Send(fmt.Sprint("/g/con/entries/", challenge), nil)
	if hasNews() {
		t.Error("what he has opened is still news")
	}

	read := s.Send(decide.Rule{Kind: events.Decree, Reason: "The gates are closing"})
	s.Send(decide.Rule{Kind: events.Decree, Reason: "The gates are shut"})
	phone.Send("/g/con/me/seen", url.Values{"seq": {fmt.Sprint(read)}})
	if line := phone.Send("/g/con/cast", nil).Body; !strings.Contains(line, "are shut") {
		t.Error("“Got it” dismissed what had come since the page was shown")
	}
	phone.Send("/g/con/me/seen", url.Values{"seq": {fmt.Sprint(read + 1)}})
	if hasNews() {
		t.Error("what he has dismissed is still news")
	}
}

func TestWhatWasTypedComesBackWithItsForm(t *testing.T) {
	s := newScene(t, events.SOP)
	joey, sal := s.phone(s.Cast("Joey", 1, 3, 2, 0)), s.Cast("Sal", 1, 3, 2, 0)
	joey.Fill("Their badge", "2")
	joey.See("Sal")
	joey.Tap("Something else")
	joey.Fill("What you do", "I throw a vase")
	joey.Fill("Weapon", "Knife or club")
	s.issue("joey", decide.PowerCard{Name: "Sea fog", Color: sop.Red})
	joey.Tap("With a power card")
	joey.Tap("Show a card > Sea fog")
	s.Send(decide.Pause{})
	joey.See("A GM has paused the game")
	joey.SeeNo("Something else")
	s.Send(decide.Resume{})
	joey.SeeNo("A GM has paused the game")
	joey.Tap("Send")
	joey.See("Waiting for Sal")
	if c := s.contest(1); c.Actor.Action != "I throw a vase" || c.Actor.Weapon != sop.Other || c.Actor.Power == nil || c.Opponent.Character != sal.Character {
		t.Errorf("the challenge was sent as %s", c.Text)
	}
}

func TestAnEjectedPlayerLeavesWithTheirHistory(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, player.Section)
	s := server.Game("con", events.SOP)
	joey := s.Cast("Joey", 1, 3, 2, 0)
	s.Send(decide.Rule{Kind: events.Adjust, Character: joey.Character, Status: rules.Ejected, Reason: "Abuse"})
	s.SendAs(pagetest.AdminToken, decide.Close{})
	phone := pagetest.NewBrowser(t, server.URL, joey.Token)
	phone.Want(phone.Send("/g/con/", nil), http.StatusOK, "Download your history")
}

func TestASheetKeepsItsWordsWhole(t *testing.T) {
	s := newScene(t, events.Flip)
	phone := s.phone(s.CastFlip("Lady Featherstonehaugh", flip.Traits{"Prestidigitation": 4, "Investigation": 3, "Wit": 2}))
	phone.See("Prestidigitation")
	phone.Whole("Play", "#sheet, .moves")
	phone.Look("home-long-words")
}
