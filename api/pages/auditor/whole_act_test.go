package auditor_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
)

// brawl has Ann play a round in which three characters attack Sal, and returns its contests.
func (s crew) brawl() (contests []events.Seq) {
	var round decide.Round
	for _, attacker := range []string{"corwin", "nell", "pip"} {
		contest := gametest.Beats(attacker, "sal")
		contest.Actor.Modifier, contest.Actor.Why = new(2), "Three on one"
		round.Contests = append(round.Contests, contest)
	}
	s.game.Send(round)
	for _, e := range s.game.Entries(view.KindContest) {
		contests = append(contests, e.ID)
	}
	return contests
}

func TestARoundIsOneCaseInTheQueue(t *testing.T) {
	s := newCrew(t)
	last := s.brawl()[2]
	s.olive.read("/queue", "1 left", "fought a round of a brawl", "Your finding on all 3 entries", "modifier +2 for")
	s.olive.read(fmt.Sprint("/entries/", last), fmt.Sprint("/audit/entries/", last, "/act"))

	// Endorsing the rest of the round leaves a finding on one contest as it is.
	s.olive.submit(s.olive.read(fmt.Sprint("/entries/", last)), "outcome="+string(events.Improper)+"&text=Pip+was+away")
	s.olive.submit(s.olive.read("/queue", "1 left", "Your finding on all 2 entries"), "outcome=endorsed")
	s.olive.read("/queue", "0 left")
	s.olive.read(fmt.Sprint("/entries/", last, "/act"), "One act, of 3 entries", "improper", "endorsed")
}

func TestEveryImproperContestOfARoundCanBeMarkedAsDealtWith(t *testing.T) {
	s := newCrew(t)
	contests := s.brawl()
	s.olive.find(http.StatusOK, "", "target=%d&target=%d&outcome=improper&text=They+were+away", contests[1], contests[2])
	page := s.olive.read(fmt.Sprint("/entries/", contests[0], "/act"), "Your finding on this")
	s.olive.wantAll("the round", page, "Mark them as dealt with", fmt.Sprintf(`value="%s"`, pages.SeqList(contests[1:])))
}

func TestTheLinksToARoundKeepTheClockTurnedBack(t *testing.T) {
	s := newCrew(t)
	contests := s.brawl()
	head := s.game.Send(decide.Tick{})
	s.olive.read(fmt.Sprint("/log?wide=yes&as_of=", head), fmt.Sprintf("/entries/%d/act?as_of=%d", contests[0], head))
	s.olive.read(fmt.Sprintf("/entries/%d?as_of=%d", contests[1], head), fmt.Sprintf("/entries/%d/act?as_of=%d", contests[1], head))
}
