package routes_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

func (s *stage) usesLeft(holder string) int {
	s.t.Helper()
	return *s.Sheet(holder).Powers[0].UsesLeft
}

func TestAPotionHealsOnce(t *testing.T) {
	s := sopStage(t)
	potion := s.issue("joey", `"color": "white", "heals": 1, "uses": 1`)
	s.hurt("sal", 2)
	heal := fmt.Sprintf(`{"character": "sal", "power": %d}`, potion)
	healed := s.joey.Post("/healing", "%s", heal).ID()
	want(t, "uses left", s.usesLeft("joey"), 0)
	s.refuses(s.joey, "/healing", heal, 409, "used_up", "power")
	s.refuses(s.joey, "/power-uses", fmt.Sprintf(`{"power": %d}`, potion), 409, "used_up", "power")

	void := s.rule(events.Void, `"target": %d`, healed).ID
	want(t, "uses left after a void", s.usesLeft("joey"), 1)
	s.joey.Post("/healing", "%s", heal).Want(201)
	s.rule(events.Revoke, `"target": %d`, void)
	want(t, "uses left after an overdraft", s.usesLeft("joey"), 0)
}

func TestOneUseIsNotStretchedOverSeveralChallenges(t *testing.T) {
	s := sopStage(t)
	kim := s.Cast(`{"name": "Kim", "attributes": {"strength": 3}}`)
	card := s.issue("joey", `"color": "red", "wins": true, "uses": 1`)
	const challenge = `{"actor": {"attribute": "strength", "power": %d}, "opponent": {"character": %q}}`
	first, second := s.joey.Post("/contests", challenge, card, "sal"), s.joey.Post("/contests", challenge, card, "kim")
	const accept = `{"answer": "accept", "attribute": "strength"}`
	s.sal.Post(answerTo(first), accept).Want(201)
	s.refuses(kim, answerTo(second), accept, 409, "used_up", "")
	kim.Post(answerTo(second), `{"answer": "decline"}`).Want(201)
}

func TestResultsShowTheBonusAndTheArmour(t *testing.T) {
	s := sopStage(t)
	blade := s.issue("joey", `"color": "white", "bonus": 3`)
	s.issue("joey", `"color": "white", "absorbs": 5`)
	s.issue("sal", `"color": "white", "absorbs": 1`)
	fight := testkit.As[view.Contest](s.GM.Post("/contests", `{"actor": {"character": "joey", "attribute": "strength", "weapon": "sword", "power": %d},
		"opponent": {"character": "sal", "attribute": "warfare", "weapon": "fists"}, "cards": [["2H", "5S"]]}`, blade))
	wantIn(t, fight.Text.String(), "(2) + Strength 3 + 3 power card = 8.", "Sal takes 1 damage (2 − 1 absorbed).")
	want(t, "as played", fmt.Sprint(*fight.Played.Damage, fight.Played.Absorbed, s.Sheet("sal").Damage), "2 1 1")

	first := s.rule(events.Override, `"target": %d, "winner": "opponent"`, fight.ID).ID
	want(t, "with the other winner", fmt.Sprint(s.contest(fight.ID).Effective.Absorbed, s.Sheet("joey").Damage), "1 0")
	s.rule(events.Override, `"target": %d, "winner": "opponent", "damage": 2, "supersedes": %d`, fight.ID, first)
	want(t, "with the ruling's own damage", fmt.Sprint(s.contest(fight.ID).Effective.Absorbed, s.Sheet("joey").Damage), "0 2")
}

func TestAnItemChangesHands(t *testing.T) {
	s := sopStage(t)
	key := s.issue("joey", `"color": "white", "item": true, "uses": 2`)
	gift := s.issue("joey", `"color": "red"`)
	give := func(card events.Seq) string { return fmt.Sprintf("/powers/%d/give", card) }
	s.joey.Post("/power-uses", `{"power": %d}`, key).Want(201)
	s.refuses(s.joey, give(gift), `{"to": "sal"}`, 403, "forbidden", "")
	s.refuses(s.sal, give(key), `{"to": "sal"}`, 404, "not_found", "")

	given := testkit.As[view.Holding](s.joey.Post(give(key), `{"to": "sal"}`))
	want(t, "the card", fmt.Sprint(given.ID, " ", given.Character, " ", *given.UsesLeft), fmt.Sprint(key, " sal 1"))
	s.refuses(s.joey, give(key), `{"to": "sal"}`, 403, "forbidden", "")
	s.refuses(s.GM, give(key), `{"from": "joey", "to": "joey"}`, 409, "moved", "")
	s.hurt("sal", 9)
	s.refuses(s.sal, give(key), `{"to": "joey"}`, 409, "unconscious", "")

	s.Cast(`{"id": "xthief", "name": "Xthief", "unlisted": true}`)
	s.GM.Post(give(key), `{"to": "xthief"}`).Want(201)
	seen := s.everythingFor(s.sal)
	wantIn(t, seen, "Joey gave Sal the white card “Trick”.", "from Sal to someone else.")
	wantNotIn(t, strings.ToLower(seen), "xthief")
}
