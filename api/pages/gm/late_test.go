package gm_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules/flip"
)

func TestLateFightsKeepToTheirOwnListAndSayWhyTheyWait(t *testing.T) {
	s := newScene(t, events.Flip)
	ann := s.clerk(pagetest.AdminToken)
	quin, rex := s.CastFlip("Quin", flip.Traits{"Charm": 4}), s.CastFlip("Rex", flip.Traits{"Brawling": 3})
	challenge := decide.Contest{Actor: decide.Side{Trait: "Charm"}, Opponent: &decide.Opponent{Side: decide.Side{Character: "rex", Trait: "Brawling"}}}
	noted := challenge
	noted.Coins = []flip.Face{flip.Tails}
	noted.OccurredAt = s.last().RecordedAt
	var last events.Seq
	for range 6 {
		last = s.SendAs(quin.Token, noted)
	}
	s.SendAs(rex.Token, decide.AnswerContest{Contest: last, Reply: decide.Reply{Answer: events.Accept}})
	declined := s.SendAs(quin.Token, challenge)
	ann.see("", "Quin challenged Rex", "Fights out of range", "Settle", "1 more")
	ann.see(pageOfEntry(last), "Quin was rated 4 and Rex 3. That takes 2 coins, and the fight was noted with 1.")
	ann.see("game", "Fights out of range that still wait: 6.")

	s.SendAs(rex.Token, decide.AnswerContest{Contest: declined, Reply: decide.Reply{Answer: events.Decline}})
	s.SendAs(quin.Token, decide.MakeCall{Target: declined})
	ann.see("cast", "Quin calls", "Quin against Rex. Rex declined")
}
