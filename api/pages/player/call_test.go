package player_test

import (
	"fmt"
	"net/url"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules"
)

func TestARefusedAttackOffersItsAttackerAGM(t *testing.T) {
	d := newDuel(t, events.SOP)
	attack := func() events.Seq { return d.SendAs(d.joey.Token, gametest.Punch("joey", "sal")) }
	answered := func(token string, answer events.Answer) events.Seq {
		return d.SendAs(token, decide.AnswerContest{Contest: attack(), Reply: decide.Reply{Answer: answer}})
	}
	offer := func(contest events.Seq) string { return fmt.Sprintf(`<button name="target" value="%d">`, contest) }

	for _, ended := range []events.Seq{answered(d.joey.Token, events.Withdraw), answered(d.sal.Token, events.Yield)} {
		d.wantOn(d.joeysPage, entryPath(ended), "!"+offer(ended))
	}
	declined := answered(d.sal.Token, events.Decline)
	d.wantOn(d.joeysPage, "/g/con/", offer(declined))
	lapsed := attack()
	d.SendAs(pagetest.AdminToken, decide.Close{}) // at which a challenge lapses
	d.SendAs(pagetest.AdminToken, decide.Reopen{})
	d.Send(decide.Rule{Kind: events.Adjust, Character: "sal", Status: rules.Dead, Reason: "So"})
	next := d.joeysPage.Send("/g/con/challenges", url.Values{"badge": {"2"}, "actor.move": {"punch"}}).Header.Get("Location")
	onTheDead := d.contests(projections.Withdrawn)[1].ID
	d.wantOn(d.joeysPage, next, `id="hindrance"`, offer(onTheDead))
	for _, refused := range []events.Seq{declined, lapsed, onTheDead} {
		d.wantOn(d.joeysPage, entryPath(refused), offer(refused))
		d.wantOn(d.salsPage, entryPath(refused), "!"+offer(refused))
	}

	d.joeysPage.Send("/g/con/calls", url.Values{"target": {fmt.Sprint(declined)}, "place": {""}})
	if calls := d.Entries(view.KindCall); len(calls) != 1 || calls[0].Call.Target != declined {
		t.Errorf("the calls are %+v, want one about contest %d", calls, declined)
	}
	d.wantOn(d.joeysPage, "/g/con/call", "The GMs have your call", entryPath(declined))
	d.wantOn(d.joeysPage, entryPath(declined), "!about something else")
	d.wantOn(d.joeysPage, entryPath(lapsed), "Your open call is about something else")
}

func TestCallingAGMAboutADeclinedAttackIsOneTap(t *testing.T) {
	s := newScene(t, events.SOP)
	joey, sal := s.phone(s.Cast("Joey", 0, 5, 5, 0)), s.Cast("Sal", 0, 5, 5, 0)
	joey.Visit("/g/con/badge/2")
	joey.Tap("Punch")
	joey.See("Waiting for Sal")
	s.SendAs(sal.Token, decide.AnswerContest{Contest: s.contest(1).ID, Reply: decide.Reply{Answer: events.Decline}})
	joey.See("Sal declined")
	joey.Look("declined")
	joey.Taps()
	joey.Tap("Call a GM")
	joey.See("The GMs have your call")
	wantTaps(t, "the call", joey, 1)
}
