package player_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/flip"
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
		phone.See(contest.Words().Verdict().String())
		cards := browsertest.Eval[string](phone, `[...document.querySelectorAll("svg.card")].map((card) => card.ariaLabel).join()`)
		for _, round := range contest.Rounds {
			if want := text.CardName(round.Actor.Card).String() + "," + text.CardName(round.Opponent.Card).String(); !strings.Contains(cards, want) {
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

func TestOnePhoneWithRealCardsAndADispute(t *testing.T) {
	s := newScene(t, events.SOP)
	joey, salsLogin := s.phone(s.Cast("Joey", 0, 3, 2, 0)), s.Cast("Sal", 2, 1, 2, 0)
	sal := s.phone(salsLogin)

	joey.Tap("On one phone")
	joey.Fill("Their badge", "2")
	joey.Look("switch-on")
	joey.Tap("Punch")
	joey.See("Each of you picks")
	joey.Tap("Their action > Sword")
	joey.Tap("We drew real cards")
	joey.Fill("Your cards", "8c 7h")
	joey.Fill("Their cards", "9d 14")
	joey.Fill("Their PIN", salsLogin.PIN)
	joey.Tap("Play it")
	joey.See("“Their cards” cannot be read", `"14" is not a card`)
	joey.Look("together")
	joey.Fill("Their cards", "9d ks")
	joey.Fill("Their PIN", "abcdef")
	joey.Tap("Play it")
	joey.Wait(`document.querySelector("[name='opponent.pin']").closest(".field").querySelector(".problem")`)
	joey.Fill("Their PIN", salsLogin.PIN)
	joey.Tap("Play it")
	joey.See("Sal wins", "Joey takes 2 damage", "7 + Strength (secret)", "real cards", "Drawn first, and tied")
	contest := s.seeResult(1, joey)
	if kept := browsertest.Eval[int](joey, "localStorage.length"); kept != 0 {
		t.Errorf("the phone keeps %d forms, with the other's PIN", kept)
	}
	joey.Look("table")

	sal.See("New for you", "Sal wins", "Played on one phone, with a PIN")
	sal.Look("news")
	sal.Tap("That’s right")
	sal.SeeNo("New for you")

	joey.Tap("Dispute this")
	joey.Fill("What is wrong?", "It was only a knife")
	joey.Tap("Ask, and flip a coin")
	joey.See("The dispute", "The coin fell", "waiting for a GM")
	joey.Look("dispute")
	dispute := s.Entries(view.KindDispute)[0].Dispute
	if dispute.Target != contest.ID || dispute.Against != "sal" {
		t.Errorf("the dispute is about %d, against %q", dispute.Target, dispute.Against)
	}
	joey.See(map[flip.Face]string{flip.Heads: "Heads Joey raised", flip.Tails: "Tails Joey raised"}[*dispute.Coin])

	s.Send(decide.Rule{Kind: events.Override, Target: contest.ID, Dispute: dispute.ID, Damage: new(1), Reason: "A knife it was", Note: "watch this one"})
	joey.See("A knife it was", "ruled")
	joey.Visit(fmt.Sprintf("/g/con/entries/%d", contest.ID))
	joey.See("Joey takes 1 damage")
	joey.Look("ruled")
	joey.Tap("Record and proof")
	joey.See("A receipt is the number", contest.Receipt.String())
	joey.Tap("Open the case file")
	joey.Tap("Proof of this case")
	joey.See("Case file", contest.Receipt.String(), "It was only a knife", "A knife it was")
	joey.SeeNo("watch this one")
	joey.Look("case")
}

func TestFlip(t *testing.T) {
	s := newScene(t, events.Flip)
	zoe := s.phone(s.CastFlip("Zoë", flip.Traits{"Hacking": 4, "Fast talk": 3, "Driving": 1}))
	dansLogin := s.CastFlip("Dan", flip.Traits{"Security": 3})
	dan := s.phone(dansLogin)
	zoe.Look("flip-home")

	zoe.Tap("Cast")
	zoe.Fill("Find someone", "da")
	zoe.SeeNo("(you)")
	zoe.Tap("Dan")
	zoe.Fill("What you do", "I get past the firewall")
	zoe.Tap("Hacking")
	dan.See("Zoë challenges you", "I get past the firewall")
	dan.Look("flip-challenged")
	dan.Tap("challenges you > Security")
	contest := s.seeResult(1, dan, zoe)
	if shown := browsertest.Eval[int](dan, `document.querySelectorAll(".coin").length`); shown != 2 || len(contest.Coins) != 2 {
		t.Errorf("4 against 3 shows %d coins, and stored %d; want 2", shown, len(contest.Coins))
	}
	dan.See("The ratings are 1 apart, so there are 2 coins")
	dan.Look("flip-result")

	zoe.Tap("Another round")
	dan.Tap("challenges you > No Trait")
	if other := s.seeResult(2, dan, zoe).Opponent; other.Rating != flip.DefaultRating {
		t.Errorf("no Trait, in place of the one proposed, is rated %d", other.Rating)
	}

	zoe.Tap("Another round")
	dan.Tap("Yield")
	dan.Look("yield")
	dan.Tap("Give in")
	zoe.See("Zoë wins", "The opponent yielded")

	// Whoever has walked off is told how it ended, but not again of what they watched.
	zoe.Tap("Another round")
	zoe.See("Waiting for Dan")
	zoe.Tap("Harbour Con")
	zoe.See("Their badge")
	zoe.SeeNo("New for you")
	dan.Tap("Decline")
	zoe.See("New for you", "Dan declined")

	zoe.Visit("/g/con/badge/2")
	zoe.Tap("On one phone")
	zoe.Look("flip-badge")
	zoe.Tap("Fast talk")
	zoe.Fill("Their Trait", "security")
	zoe.Tap("We flipped real coins")
	zoe.Fill("The coins", "t")
	zoe.Fill("Their PIN", dansLogin.PIN)
	zoe.Look("flip-together")
	zoe.Tap("Play it")
	zoe.See("Dan wins", "Tails", "real coins")
}
