package player_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/api/internal/engine"
	"larpledger/api/internal/pages"
	"larpledger/api/internal/pages/browsertest"
	"larpledger/api/internal/pages/pagetest"
	"larpledger/api/internal/pages/player"
	"larpledger/api/internal/view"
	"larpledger/events"
)

// A scene is a game, and a venue in which to play it.
type scene struct {
	*pagetest.Game
	t     *testing.T
	venue *browsertest.Venue
}

func newScene(t *testing.T, ruleset events.Ruleset) scene {
	t.Helper()
	t.Parallel()
	server := pagetest.Serve(t, player.Section)
	return scene{server.Game("con", ruleset), t, browsertest.Open(t, server.URL)}
}

func (s scene) phone(logins ...engine.Login) *browsertest.Device {
	s.t.Helper()
	phone := s.venue.Phone()
	for _, login := range logins {
		phone.LogIn(login.Token)
	}
	return phone
}

// contest returns the last contest, after checking that there have been count of them.
func (s scene) contest(count int) *view.Contest {
	s.t.Helper()
	contests := s.Entries(view.KindContest)
	if len(contests) != count {
		s.t.Fatalf("the ledger has %d contests, want %d", len(contests), count)
	}
	return contests[count-1].Contest
}

// seeResult waits until each phone shows the ledger's result of the last of count contests.
func (s scene) seeResult(count int, phones ...*browsertest.Device) *view.Contest {
	s.t.Helper()
	for _, phone := range phones {
		phone.Wait(fmt.Sprintf(`document.querySelector("#table-resolved #contest-%d")`, s.contest(count).ID))
	}
	contest := s.contest(count)
	for _, phone := range phones {
		phone.See(pages.Verdict(contest))
		cards := browsertest.Eval[string](phone, `[...document.querySelectorAll("svg.card")].map((card) => card.ariaLabel).join()`)
		for _, round := range contest.Rounds {
			if want := view.CardName(round.Actor.Card) + "," + view.CardName(round.Opponent.Card); !strings.Contains(cards, want) {
				s.t.Errorf("a phone shows %s, but the ledger has %s", cards, want)
			}
		}
	}
	return contest
}

func wantTaps(t *testing.T, who string, phone *browsertest.Device, most int) {
	t.Helper()
	if taps := phone.Taps(); taps > most {
		t.Errorf("%s took %d taps, want %d at most", who, taps, most)
	}
}

func TestTwoPhonesFight(t *testing.T) {
	s := newScene(t, events.SOP)
	joey, sal := s.phone(s.Cast("Joey", 0, 5, 4, 0)), s.phone(s.Cast("Sal", 2, 4, 4, 0))
	joey.Look("home")

	joey.Fill("Their badge", "2")
	joey.See("Sal")
	joey.Tap("Punch")
	joey.See("Waiting for Sal")
	joey.Look("waiting")
	sal.See("Joey challenges you", "I punch you")
	sal.Look("challenged")
	sal.Tap("challenges you > Sword")
	first := s.seeResult(1, sal, joey)
	wantTaps(t, "the actor", joey, 2)
	wantTaps(t, "the opponent", sal, 1)
	if len(first.Actor.Nonce) != 32 || len(first.Opponent.Nonce) != 32 || first.Actor.Nonce == first.Opponent.Nonce {
		t.Errorf("the nonces are %q and %q, want one from each phone", first.Actor.Nonce, first.Opponent.Nonce)
	}
	joey.See("Warfare (secret)")
	joey.Look("result")

	joey.Tap("Another round")
	sal.See("Joey challenges you")
	sal.Look("again")
	sal.Tap("Accept")
	if second := s.seeResult(2, sal, joey); second.Opponent.Weapon != "sword" || second.Actor.Weapon != "fists" {
		t.Errorf("the second round was %s, want the weapons of the first", second.Text)
	}
	wantTaps(t, "the actor's second round", joey, 1)
	wantTaps(t, "the opponent's second round", sal, 1)

	// The longest way: a scan, and an answer that goes back to the actor.
	joey.Visit("/g/con/badge/2")
	joey.Look("badge")
	joey.Tap("Punch")
	sal.Tap("challenges you > Dodge")
	joey.See("Sal answers you", "I dodge")
	joey.Look("counter")
	joey.Tap("Accept")
	s.seeResult(3, joey, sal)
	wantTaps(t, "the actor, after the scan,", joey, 2)
	wantTaps(t, "the opponent", sal, 1)
}
