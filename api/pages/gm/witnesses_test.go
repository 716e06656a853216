package gm_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
)

func TestStaffReadWhoVouchesForAnEntry(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, kim := s.clerk(), s.kim()
	round := s.Send(gametest.Beats("joey", "kim"))
	page := pageOfEntry(round)
	ann.see(page, "Ann entered this for Joey. Joey has not confirmed it.", "Kim has not confirmed it.", "Joey would win about 50 in 100 draws")
	kim.see(page+"/case", "!Who vouches", "!The odds")

	kim.send(decide.Confirm{Entries: []events.Seq{round}})
	ann.see(page, "Ann entered this for Kim. Kim has confirmed it.")
	ann.see("", "!Kim confirmed")
	s.Send(decide.ShowLogins{Characters: []string{"kim"}})
	ann.see(page, "does not count for Ann, who saw that login", "!Kim has confirmed it.")
	kim.send(decide.RaiseDispute{Target: round, Question: "I was at dinner"})
	ann.see(page, "Kim has disputed it.")

	trap := s.Send(decide.Damage{Character: "kim", Amount: new(1)})
	ann.see(pageOfEntry(trap), "A GM’s choice here cost Kim. Kim has not confirmed it.", "!The odds")
}
