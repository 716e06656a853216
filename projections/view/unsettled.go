package view

import (
	"errors"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
	"larpledger/rules"
)

// WhyUnsettled tells staff why the rules cannot decide a late fight that waits for a GM. It returns "" for any other entry, and to a player.
func (v Viewer) WhyUnsettled(id events.Seq) text.Text {
	e := v.game.Entry(id)
	if !v.gate.Staff() || e == nil || !e.IsLateFight() || len(e.Parties) < 2 || v.r.Contest(e).WaitingFor != projections.TheGMs {
		return ""
	}
	actor, opponent := v.name(e.Parties[0].ID), v.name(e.Parties[1].ID)
	switch _, err := v.game.ResolveLate(e, e.By, "", ""); {
	case err == nil:
		return "The sheets of its time have been corrected since it was accepted, and the rules can decide it now. Name no winner."
	case errors.Is(err, rules.ErrUndecided) && v.game.Phase().Rules().Coins:
		rated := v.r.AsRated(e)
		return text.Say("%s was rated %d and %s %d. That takes %d coins, and the fight was noted with %d.",
			actor, rated.Actor.Rating, opponent, rated.Opponent.Rating, rated.Coins(), len(v.r.Contest(e).Noted.Coins))
	case errors.Is(err, rules.ErrUndecided):
		return "On the sheets of its time, the cards that were noted are a tie."
	default:
		return text.Say("The rules cannot decide it at its time, because %v.", err)
	}
}
