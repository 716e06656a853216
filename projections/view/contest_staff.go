package view

import (
	"errors"

	"larpledger/projections/text"
	"larpledger/rules"
)

// This file has what only staff are told of a contest, which stays in English.

// Rejudged tells staff why a contest is affected. Its arguments are what the rules now make of the contest.
func (c ContestWords) Rejudged(outcome rules.Outcome, err error) text.Text {
	const lead = "On the corrected sheets "
	switch {
	case err != nil && !errors.Is(err, rules.ErrUndecided):
		return text.Say(lead+"this contest would have been refused: %v.", err)
	case c.Flipper != "":
		return lead + "this contest would have been played in another row of the coin table."
	case err != nil:
		return lead + "the cards that were drawn would not have decided it."
	}
	return lead + c.wouldHaveWon(outcome)
}

// ByRules tells what the rules would have made of a slip whose winner a GM named.
func (c ContestWords) ByRules(outcome rules.Outcome, err error) text.Text {
	switch {
	case errors.Is(err, rules.ErrUndecided):
		return text.Say("The rules give no winner: the slip has %v.", err)
	case err != nil:
		return text.Say("The rules would have refused it: %v.", err)
	}
	return "By the rules " + c.wouldHaveWon(outcome)
}

func (c ContestWords) wouldHaveWon(outcome rules.Outcome) text.Text {
	grounds := map[rules.Ground]text.Text{
		rules.ByHelpless:   " against a helpless opponent",
		rules.ByYield:      " as the opponent yields",
		rules.ByPower:      " by the power card",
		rules.ByEndurance:  " the tie on " + text.Attribute(c.TieBreaker),
		rules.ByOutmatched: " with no coin, the ratings being 3 or more apart",
	}
	return text.Say("%s would have won%s.", c.side(outcome.Winner).who, grounds[outcome.DecidedBy])
}
