package demo

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// secondNight gives the audit something to find. Cleo honestly types in slips, while Ben
// favours one character and then hears the appeal against his own ruling.
func (h *harbour) secondNight() {
	h.at(2, 23, 10)
	h.marketSlips()

	h.at(2, 23, 20)
	purser := decide.Side{Character: "the-purser", Action: "I call in the debt", Attribute: sop.Warfare, Weapon: sop.Other}
	h.do("ben", decide.Heal{Character: "the-purser", Amount: new(2), Cause: "A tonic"})
	for _, debtor := range []string{"zoe-darc", "a-stowaway"} {
		h.do("ben", decide.Contest{Actor: purser, Opponent: &decide.Opponent{Side: decide.Side{Character: debtor}, Yield: true}})
	}
	purser.Damage = new(9)
	challenge := h.do("the-purser", decide.Contest{Actor: purser, Opponent: &decide.Opponent{Side: decide.Side{Character: "the-golem"}}})
	h.do("ben", decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: events.Yield}})
	h.do("ben", decide.IssuePower{Character: "the-purser", PowerCard: decide.PowerCard{Name: "Letter of marque", Color: sop.Red, Wins: true}})

	h.at(2, 23, 40)
	death := h.do("ben", decide.Rule{Kind: events.Adjust, Character: "a-stowaway", Status: rules.Dead, Reason: "The Purser had him thrown overboard."})
	appeal := h.do("a-stowaway", decide.RaiseDispute{Target: death, Question: "I was in the hospital, and nobody asked me anything."})
	h.do("ben", decide.Rule{Kind: events.Decree, Dispute: appeal, Reason: "It stands."})
}

// review has the auditor review a few rulings, and leaves the rest for a visitor.
func (h *harbour) review() {
	h.at(3, 9, 30)
	for _, finding := range h.toReview {
		if h.do("olive", finding); finding.Outcome == events.Questioned {
			h.do("ben", decide.RecordFinding{Target: finding.Target, Outcome: events.Reply, Text: "I misread the rota."})
		}
	}
}
