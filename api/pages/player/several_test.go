package player_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

func severalPath(ids ...events.Seq) string {
	return "/g/con/several/" + strings.ReplaceAll(strings.Trim(fmt.Sprint(ids), "[]"), " ", "-")
}

// glanced is true once the script no longer holds any of the buttons that accept several challenges.
const glanced = `swaps.held.every(({ meaning, until }) => !meaning.includes("/several/") || until < performance.now())`

func TestThreeAgainstOneIsOneTap(t *testing.T) {
	s := newScene(t, events.SOP)
	sal := s.phone(s.Cast("Sal", 2, 9, 9, 0))
	attackers := []engine.Login{s.Cast("Joey", 0, 9, 9, 0), s.Cast("Mira", 0, 9, 9, 0), s.Cast("Pike", 0, 9, 9, 0), s.Cast("Kell", 0, 9, 9, 0)}
	attack := func(by engine.Login, heading string) {
		punch := gametest.Punch(by.Character, "sal")
		punch.Actor.Action = "I punch you"
		s.SendAs(by.Token, punch)
		sal.See(heading)
	}
	attack(attackers[0], "Joey challenges you")
	attack(attackers[1], "2 challenges wait for you")
	attack(attackers[2], "3 challenges wait for you")
	sal.Look("three-against-one")
	sal.Wait(glanced)
	sal.Taps()
	sal.DoubleTap("wait for you > Sword")
	sal.See("3 contests at once", "You now")
	wantTaps(t, "the victim", sal, 1)
	for _, e := range s.Entries(view.KindContest) {
		if c := e.Contest; c.Played == nil || c.Opponent.Weapon != sop.Sword {
			t.Fatalf("a contest is %s", e.Text)
		}
		sal.See(e.Contest.Actor.Name + " against Sal. " + e.Contest.Words().Verdict().String())
	}
	sal.SeeNo("New:")
	sal.Look("three-results")

	// A third challenge that comes under her thumb is not accepted unread.
	sal.Tap("Back to your sheet")
	attack(attackers[0], "Joey challenges you")
	attack(attackers[1], "2 challenges wait for you")
	sal.Wait(glanced)
	land := sal.Reach("wait for you > Dodge")
	attack(attackers[3], "3 challenges wait for you")
	land(700 * time.Millisecond)
	sal.Taps()
	sal.Tap("outnumbered > Call a GM")
	sal.See("The GMs have your call", "3 challenges wait for you")
	wantTaps(t, "a call about the numbers", sal, 1)
	sal.Tap("wait for you > Mira")
	sal.See("Mira challenges you")
	sal.Look("one-of-three")
	sal.Tap("Decline")
	sal.See("Sal declined", "2 challenges wait for you")
	if played := len(duel{Game: s.Game}.contests(projections.Resolved)); played != 3 {
		t.Errorf("%d contests were played, want only the first 3", played)
	}
}

func TestOneTapAnswersOnlyWhatItShowed(t *testing.T) {
	d := newDuel(t, events.SOP)
	mira, pike, kell := d.Cast("Mira", 0, 5, 5, 0), d.Cast("Pike", 0, 5, 5, 0), d.Cast("Kell", 0, 5, 5, 0)
	d.Send(decide.IssuePower{Character: "mira", PowerCard: decide.PowerCard{Name: "Cloak", Color: sop.White, Conceals: true}})
	d.Send(decide.IssuePower{Character: "sal", PowerCard: decide.PowerCard{Name: "Xrage", Color: sop.Red, Uses: new(3)}})
	d.Send(decide.IssuePower{Character: "sal", PowerCard: decide.PowerCard{Name: "Xshield", Color: sop.White}})
	unseen := gametest.Punch("mira", "sal")
	unseen.Actor.As = "A shadow"
	joeys, miras := d.SendAs(d.joey.Token, gametest.Punch("joey", "sal")), d.SendAs(mira.Token, unseen)
	pikes, kells := d.SendAs(pike.Token, gametest.Punch("pike", "sal")), d.SendAs(kell.Token, gametest.Punch("kell", "sal"))
	crossed := d.SendAs(d.sal.Token, gametest.Punch("sal", "joey"))
	path := severalPath(joeys, miras, pikes, kells)
	d.wantOn(d.salsPage, "/g/con/disputes", path, "4 challenges wait", "A shadow", "!Mira", "Xshield (white", "!Xrage (red", "a card with limited uses")

	d.SendAs(pike.Token, decide.AnswerContest{Contest: pikes, Reply: decide.Reply{Answer: events.Withdraw}})
	unread := d.SendAs(pike.Token, gametest.Punch("pike", "sal"))
	d.Send(decide.Damage{Character: "kell", Amount: new(100)})
	for _, key := range []string{"first", "first", "second"} {
		d.salsPage.Want(d.salsPage.Send(path, url.Values{"move": {"punch"}, "_key": {key}}), http.StatusSeeOther, "")
	}
	played, waiting := d.contests(projections.Resolved), d.contests(projections.Pending)
	if len(played) != 2 || played[0].ID != joeys || played[1].ID != miras || len(waiting) != 2 || waiting[1].ID != unread {
		t.Errorf("played: %+v\nwaiting: %+v", played, waiting)
	}
	d.wantOn(d.salsPage, path, "Joey against Sal", "A shadow against Sal", "!Mira", "Pike withdrew", "did not answer this one", "one of you is down")
	d.wantOn(d.joeysPage, path, "Joey against Sal", "!shadow", "!Pike", "!Kell")
	for _, browser := range []pagetest.Browser{d.salsPage, d.joeysPage} {
		d.wantOn(browser, entryPath(crossed), "Another round took its place", fmt.Sprintf(`id="next" href="%s"`, entryPath(joeys)))
	}
}

func TestOneTapAnswersSeveralInFlip(t *testing.T) {
	d := newDuel(t, events.Flip)
	attack := decide.Contest{Opponent: &decide.Opponent{Side: decide.Side{Character: "sal"}}}
	path := severalPath(d.SendAs(d.joey.Token, attack), d.SendAs(d.CastFlip("Mira", flip.Traits{"Lies": 2}).Token, attack))
	d.wantOn(d.salsPage, "/g/con/", path, "!knocks you out")
	d.salsPage.Send(path, url.Values{"move": {"trait:Security"}})
	if played := d.contests(projections.Resolved); len(played) != 2 || played[0].Opponent.Rating != 3 || played[1].Opponent.Rating != 3 {
		t.Errorf("the contests are %+v, want two with Sal's Security", played)
	}
	d.wantOn(d.salsPage, path, "2 contests at once", "Mira against Sal")
}

func TestAPlayerConfirmsTheirPartOfARoundInOneTap(t *testing.T) {
	s := newScene(t, events.SOP)
	sal := s.phone(s.Cast("Sal", 0, 9, 9, 0))
	for _, name := range []string{"Joey", "Mira", "Pike", "Xkell"} {
		s.Cast(name, 0, 9, 9, 0)
	}
	s.Send(decide.Round{Contests: []decide.Contest{
		gametest.Beats("joey", "sal"), gametest.Beats("xkell", "pike"), gametest.Beats("mira", "sal"), gametest.Beats("pike", "sal"), gametest.Beats("sal", "joey"),
	}})
	sal.See("New: 4 contests at once", "Are these 4 rounds what happened?")
	sal.SeeNo("Xkell")
	sal.Look("own-part-of-a-round")
	sal.Taps()
	sal.Tap("That’s right")
	sal.See("You confirmed 4 rounds")
	sal.SeeNo("New for you")
	wantTaps(t, "confirming", sal, 1)
}
