package phones_test

import (
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
)

// late is longer than any of the script's timers.
const late = 2500 * time.Millisecond

// wantHeld makes a tap, and checks that the page holds it back and says so.
func (s scene) wantHeld(d *browsertest.Device, land func(time.Duration), delay time.Duration) {
	s.t.Helper()
	before := s.game().Head.Seq
	land(delay)
	d.See("that button is new here")
	reconnect(d)
	if s.game().Head.Seq != before {
		s.t.Error("a tap that was meant for another button changed the ledger")
	}
}

// phoneOfSalAndTess plays as Sal, and holds Tess's login too. So two challenges can wait there that no one tap answers.
func (s scene) phoneOfSalAndTess() *browsertest.Device {
	s.t.Helper()
	phone := s.phone(s.Cast("Tess", 20, 20, 20, 0))
	phone.LogIn(s.sal.Token)
	return phone
}

func TestALateTapDoesNotConfirmANewerEntry(t *testing.T) {
	s := newScene(t)
	s.Send(decide.Damage{Character: "sal", Amount: new(1), Cause: "A trap"})
	sal := s.phone(s.sal)
	sal.Visit("/g/con/history?unconfirmed=yes")
	land := sal.Reach("That’s right")
	s.Send(decide.Damage{Character: "sal", Amount: new(2), Cause: "A dart"})
	sal.See("A dart")
	s.wantHeld(sal, land, late)
	sal.Look("held-tap")

	// What the player's own answer moves is not held.
	sal.Taps()
	sal.Tap("A dart > That’s right")
	sal.Wait(`!document.querySelector("main").innerText.includes("A dart")`)
	sal.Tap("That’s right")
	sal.See("Nothing to confirm")
	if taps := sal.Taps(); taps != 2 {
		t.Errorf("two confirmations took %d taps", taps)
	}
}

func TestALateTapDoesNotAnswerTheNextChallenge(t *testing.T) {
	s := newScene(t)
	first := s.SendAs(s.joey.Token, gametest.Punch("joey", "sal"))
	sal := s.phoneOfSalAndTess()
	s.SendAs(s.Cast("Mira", 1, 1, 1, 1).Token, gametest.Punch("mira", "tess"))
	sal.See("Mira challenges Tess")
	land := sal.Reach("Joey challenges you > Dodge")
	s.SendAs(s.joey.Token, decide.AnswerContest{Contest: first, Reply: decide.Reply{Answer: events.Withdraw}})
	sal.SeeNo("Joey challenges you")
	s.wantHeld(sal, land, late)
	s.wantOneEvent(sal, "the next tap", func() { sal.Tap("Mira challenges Tess > Dodge") })
}

func TestALateTapDoesNotRateTheNextRequest(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, player.Section)
	s := scene{venue: browsertest.Open(t, server.URL), Game: server.Game("con", events.Flip), t: t}
	request := decide.Contest{Actor: decide.Side{Action: "I pick the lock"}, Unopposed: true}
	first := s.SendAs(s.CastFlip("Mira", nil).Token, request)
	s.SendAs(s.CastFlip("Noor", nil).Token, request)
	ann := s.phone(s.GM)
	land := ann.Reach("Mira needs > Difficulty 3")
	s.Send(decide.AnswerContest{Contest: first, Reply: decide.Reply{Answer: events.Decline}})
	ann.SeeNo("Mira needs a difficulty")
	s.wantHeld(ann, land, late)
}

func TestAChallengeHasNoAnswerWhereRestWas(t *testing.T) {
	s := newScene(t)
	sal := s.phone(s.sal)
	// The second time, the news of the first challenge has moved Rest down a line.
	for _, name := range []string{"rest", "rest-under-news"} {
		sal.Look(name)
		sal.Wait(`window.rest = document.querySelector("#care button").getBoundingClientRect()`)
		challenge := s.SendAs(s.joey.Token, punch())
		sal.See("Joey challenges you")
		if browsertest.Eval[bool](sal, "swaps.places().some(({ sends, box }) => sends && swaps.overlap(box, rest))") {
			t.Errorf("%s: a button that sends has taken the place of Rest", name)
		}
		s.SendAs(s.joey.Token, decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: events.Withdraw}})
		sal.See("New: Joey withdrew")
	}
}

func TestAChallengeOverAnotherControlIsHeldForAGlance(t *testing.T) {
	s := newScene(t)
	hasty, steady := s.phone(s.sal), s.phone(s.sal)
	landHastily, landSteadily := hasty.Reach("On one phone"), steady.Reach("On one phone")
	s.SendAs(s.joey.Token, punch())
	s.wantHeld(hasty, landHastily, 1200*time.Millisecond)
	s.wantOneEvent(steady, "a tap after a glance", func() { landSteadily(late) })
}

// punch is the challenge that one tap on a phone sends to Sal.
func punch() decide.Contest {
	contest := gametest.Punch("joey", "sal")
	contest.Opponent.Side = decide.Side{Character: "sal"}
	return contest
}
