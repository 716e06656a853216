package gm_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
)

func TestTheSlipsFormAndTheBoardOfferTheGamesOwnMoves(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	s.Send(decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{
		ExtraAttributes: []events.AttributeName{{Name: "Magic"}}, Moves: []events.Move{{Name: "Hex", Attribute: "magic", Damage: 1}},
	}}})
	ann.see("record/slip", "Hex", "Magic", "Modifier", "!Gun")
	ann.post("record/slip", "Slip=1&When=Fri 21:30&Actor=1&Actor move=Hex&Actor attribute=&Actor card=9&Actor modifier=-2&Actor why=Fog&"+
		"Opponent=2&Opponent move=&Opponent attribute=magic&Opponent card=8&Opponent modifier=&Opponent why=")
	if c := s.last().Contest; c.Actor.Move != "Hex" || c.Actor.Modifier != -2 || c.Played.Winner != "opponent" {
		t.Errorf("the slip is recorded as %s", c.Text)
	}

	board := ann.post("record/brawl", "A.to=1&B.to=2")
	ann.see(ann.post(board+"/round", ordersOn(ann.see(board, "Hex 0, deals 1", "!Gun")).Encode()), "Round 1")
	if c := s.last().Contest; c.Actor.Move != "Hex" {
		t.Errorf("the round has %s", c.Text)
	}
}
