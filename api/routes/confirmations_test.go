package routes_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

func TestAPlayerConfirmsWhatWasEnteredForThem(t *testing.T) {
	s := sopStage(t)
	round := s.GM.Post("/contests", `{"actor": %s, "opponent": %s}`, joeyPunches, salCuts).Want(201).ID()
	body := fmt.Sprintf(`{"entries": [%d]}`, round)
	unconfirmed := func(caller testkit.Client) string {
		return strings.Join(testkit.As[view.Entry](caller.Get("/entries/%d", round)).Unconfirmed, " ")
	}
	want(t, "unconfirmed, to a GM", unconfirmed(s.GM), "joey sal")
	want(t, "unconfirmed, to Sal", unconfirmed(s.sal), "sal")

	s.GM.Post("/pause", "").Want(201)
	first := s.sal.WithKey("tap").Post("/confirmations", "%s", body).Want(201, fmt.Sprintf(`"entries":[%d]`, round), `"receipt"`)
	head := s.Head()
	s.server.Restart()
	want(t, "the answer, sent again", s.sal.WithKey("tap").Post("/confirmations", "%s", body).Body, first.Body)
	s.sal.Post("/confirmations", "%s", body).Want(201)
	want(t, "the head, after Sal confirmed three times", s.Head(), head)
	want(t, "unconfirmed, once Sal has confirmed", unconfirmed(s.GM), "joey")

	s.GM.Post("/resume", "").Want(201)
	s.sal.Post("/disputes", `{"target": %d, "question": "I had a gun"}`, round).Want(201)
	want(t, "unconfirmed, once Sal has disputed", unconfirmed(s.GM), "joey sal")
	s.Admin.Post("/close", "").Want(201)
	s.joey.Post("/confirmations", "%s", body).Want(201)
	want(t, "unconfirmed, once Joey has confirmed in the closed game", unconfirmed(s.GM), "sal")
}

func TestAConfirmationIsRefusedWhole(t *testing.T) {
	s := sopStage(t)
	own, others := s.hurt("joey", 1), s.hurt("sal", 1)
	waiting := s.joey.Post("/contests", `{"actor": %s, "opponent": {"character": "sal"}}`, joeyPunches).Want(201).ID()
	with := func(id events.Seq) string { return fmt.Sprintf(`{"entries": [%d, %d]}`, own, id) }
	head := s.Head()
	s.refuses(s.joey, "/confirmations", with(others), 422, "no_match", "entries")
	s.refuses(s.joey, "/confirmations", with(9999), 422, "no_match", "entries")
	s.refuses(s.joey, "/confirmations", with(waiting), 422, "invalid_field", "entries")
	s.refuses(s.joey, "/confirmations", `{"entries": []}`, 422, "missing_field", "entries")
	s.refuses(s.joey, "/confirmations", `{"entries": [`+strings.Repeat("1,", 1000)+`1]}`, 422, "invalid_field", "entries")
	s.refuses(s.GM, "/confirmations", with(others), 403, "forbidden", "")
	want(t, "the head", s.Head(), head)
}
