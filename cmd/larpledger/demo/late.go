package demo

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

// outOfRange has two fights on the breakwater, where there is no wifi. Li Wei accepts one, and Joey's is left for a visitor to accept.
func (h *harbour) outOfRange() {
	note := func(actor, action, opponent, cards string, minute int) events.Seq {
		return h.do(actor, decide.Contest{
			Actor:    decide.Side{Action: action, Attribute: sop.Psyche},
			Opponent: &decide.Opponent{Side: decide.Side{Character: opponent, Attribute: sop.Psyche}},
			Cards:    rounds(cards), Paper: decide.Paper{OccurredAt: h.time(3, 9, minute)},
		})
	}
	stare := note("mother-tide", "I stare you down, out on the breakwater", "li-wei", "KH 3C", 20)
	h.do("li-wei", decide.AnswerContest{Contest: stare, Reply: decide.Reply{Answer: events.Accept}})
	note("mother-tide", "I read your fortune in the foam", "joey", "4D QS", 25)
}
