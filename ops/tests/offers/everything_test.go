package offers

import (
	"fmt"
	"time"

	"larpledger/events"
	"larpledger/ops/testkit"
)

// everything is a state in which Joey has been a party to every kind of entry, and to contests that end in every way.
var everything = state{name: "everything", enter: func(s *scene) {
	s.fightInEveryWay()
	if s.rules.Health {
		s.sufferEverything()
	}
	s.beJudgedInEveryWay()
}}

// do sends a command that must be taken, slowly enough for a player's limits.
func (s *scene) do(by testkit.Client, path, body string, args ...any) events.Seq {
	s.server.Advance(time.Second)
	return must(by.Post(path, body, args...)).ID()
}

// byGM has a GM enter a contest of Joey's against Sal, with more fields for Joey's side, for Sal's, and for the contest.
func (s *scene) byGM(actor, opponent, rest string) events.Seq {
	return s.do(s.GM, "/contests", `{"actor": {"character": "joey", %[1]s%[2]s}, "opponent": {"character": "sal", %[1]s%[3]s}%[4]s}`, s.move(), actor, opponent, rest)
}

func (s *scene) fightInEveryWay() {
	for _, answer := range []string{"accept", "yield", "decline"} {
		challenge := s.do(s.joey, "/contests", `{"actor": {%s}, "opponent": {"character": "sal"}}`, s.move())
		s.do(s.sal, fmt.Sprintf("/contests/%d/answer", challenge), `{"answer": %q, %s}`, answer, s.move())
	}
	withdrawn := s.do(s.joey, "/contests", `{"actor": {%s}, "opponent": {"character": "sal"}}`, s.move())
	s.do(s.joey, fmt.Sprintf("/contests/%d/answer", withdrawn), `{"answer": "withdraw"}`)
	s.do(s.cy, "/contests", `{"actor": {%[1]s}, "opponent": {"character": "joey", "pin": %[2]q, %[1]s}}`, s.move(), s.joey.PIN)
	s.do(s.GM, "/contests", `{"actor": {"character": "sal", "as": "Someone unseen", %[1]s}, "opponent": {"character": "joey", %[1]s}}`, s.move())
	s.do(s.joey, "/contests", `{"actor": {"action": "I try"}, "obstacle": %q}`, s.door)
	s.byGM(`, "modifier": 2, "why": "Words"`, `, "modifier": -1`, "")
	s.do(s.joey, "/confirmations", `{"entries": [%d]}`, s.byGM("", "", `, "winner": "opponent", "reason": "Words"`))

	draw := s.realDraw()
	if s.rules.Cards {
		s.byGM("", "", `, "cards": [["QD", "JOKER"]]`)
		s.byGM(`, "weapon": "sword"`, `, "weapon": "firearm", "damage": 1`, `, "cards": [["7S", "7H"], ["AC", "JD"]]`)
		s.do(s.GM, "/contests", `{"actor": {"character": "joey", "move": "Punch"}, "opponent": {"character": "sal", "move": "Dodge"}}`)
	} else {
		s.byGM(`, "trait": "Sly"`, `, "trait": "Words"`, "")
		s.do(s.GM, "/contests", `{"actor": {"character": "joey", "trait": "Sly"}, "difficulty": 3}`)
	}
	const late = `{"actor": {%[1]s}, "opponent": {"character": %[2]q, %[1]s}, %[3]s, "occurred_at": %[4]q}`
	earlier := events.At(testkit.Friday.Add(-time.Minute))
	s.do(s.joey, "/contests", late, s.move(), "cy", draw, earlier)
	s.do(s.cy, "/contests", late, s.move(), "joey", draw, earlier)
	s.do(s.sal, fmt.Sprintf("/contests/%d/answer", s.do(s.joey, "/contests", late, s.move(), "sal", draw, earlier)), `{"answer": "accept"}`)
}

func (s *scene) sufferEverything() {
	card := s.do(s.GM, "/characters/joey/powers", `{"name": "Words", "text": "Words", "color": "red", "bonus": 1, "heals": 2, "item": true, "uses": 9}`)
	s.byGM(fmt.Sprintf(`, "power": %d`, card), "", "")
	s.do(s.joey, "/power-uses", `{"power": %d, "shown_to": ["sal", "cy"]}`, card)
	s.do(s.GM, "/damage", `{"character": "joey", "amount": 95, "cause": "Words", "slip": 7}`)
	s.do(s.joey, "/healing", `{"character": "joey", "power": %d}`, card)
	s.do(s.joey, "/characters/joey/care", `{"care": "resting"}`)
	s.do(s.GM, "/ticks", `{"days": 2}`)
	s.do(s.GM, "/healing", `{"character": "joey", "amount": 1}`)
	s.do(s.joey, fmt.Sprintf("/powers/%d/give", card), `{"to": "sal"}`)
	s.do(s.sal, fmt.Sprintf("/powers/%d/give", card), `{"to": "joey"}`)
	s.do(s.GM, fmt.Sprintf("/powers/%d/withdraw", card), "")
	s.do(s.GM, "/conditions", `{"character": "joey", "name": "Words", "damage": 1, "every": "2s", "lasts": "3m"}`)
	s.do(s.GM, "/rulings", `{"kind": "adjust", "character": "joey", "damage": 3, "attributes": {"psyche": 2}, "reason": "Words"}`)
	must(s.GM.Post("/settings", `{"house_rules": {"labels": {"psyche": "Fair"}, "moves": [{"name": "Sly", "attribute": "psyche", "damage": 2}]}}`))
	s.byGM(`, "move": "Sly"`, "", "")
}

func (s *scene) beJudgedInEveryWay() {
	s.do(s.GM, fmt.Sprintf("/conditions/%d/end", s.do(s.GM, "/conditions", `{"character": "joey", "name": "Words", "helpless": true}`)), "")
	s.do(s.GM, "/conditions", `{"character": "joey", "name": "Words", "modifier": -1, "lasts": "90m"}`)
	overruled, voided := s.byGM("", "", ""), s.byGM("", "", "")
	appeal := s.do(s.joey, "/disputes", `{"question": "Words", "target": %d}`, overruled)
	s.do(s.GM, "/rulings", `{"kind": "override", "target": %d, "winner": "actor", "dispute": %d, "reason": "Words"}`, overruled, appeal)
	s.do(s.GM, "/rulings", `{"kind": "revoke", "target": %d, "reason": "Words"}`, s.do(s.GM, "/rulings", `{"kind": "void", "target": %d, "reason": "Words"}`, voided))
	s.do(s.GM, "/rulings", `{"kind": "void", "target": %d, "reason": "Words"}`, s.byGM("", "", ""))
	s.do(s.GM, "/rulings", `{"kind": "strike", "target": %d, "reason": "Words"}`, s.do(s.joey, "/disputes", `{"question": "Words", "against": "sal"}`))
	s.do(s.GM, "/rulings", `{"kind": "decree", "reason": "Words"}`)

	olive := s.Hire("Olive", events.Auditor)
	s.do(olive, "/findings", `{"target": %d, "outcome": "improper", "text": "Words", "shared": true}`, appeal)
	s.do(olive, "/findings", `{"targets": [%d], "complaint": "Words", "character": "joey", "outcome": "endorsed", "text": "Words", "shared": true}`, voided)
	call := s.do(s.joey, "/calls", `{"place": "Words", "text": "Words", "target": %d}`, voided)
	s.do(s.GM, fmt.Sprintf("/calls/%d/claim", call), "")
	s.do(s.GM, fmt.Sprintf("/calls/%d/clear", call), "")
	must(s.GM.Post("/pause", ""))
	must(s.GM.Post("/resume", ""))
	must(s.GM.Post("/characters/joey/edit", `{"briefing": "Words"}`))
}
