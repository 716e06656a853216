package pages

import (
	"math"

	"larpledger/projections/text"
	"larpledger/projections/view"
)

// witnessWords tells staff why a player's word on an entry matters, and what that player has said.
func witnessWords(w view.Witness) text.Text {
	name := text.Name(w.Name)
	var why, said text.Text
	switch {
	case w.Speaker != "":
		why = text.Say("%s entered this for %s.", text.Name(w.Speaker), name)
	case w.SpokenFor:
		why = text.Say("Another player entered this with %s’s PIN.", name)
	case w.Cost:
		why = text.Say("A GM’s choice here cost %s.", name)
	}
	switch {
	case len(w.SawLogin) > 0:
		said = text.Say("It was confirmed from %s’s login, but that does not count for %s, who saw that login during the game.", name, text.Join(" or ", w.SawLogin...))
	case w.Word == view.Confirmed:
		said = text.Say("%s has confirmed it.", name)
	case w.Word == view.Disputed:
		said = text.Say("%s has disputed it.", name)
	default:
		said = text.Say("%s has not confirmed it.", name)
	}
	return text.Sentences(why, said)
}

// oddsWords tells staff what chance the actor had in a draw. It is empty if nothing was drawn, or the reader is a player.
func oddsWords(c *view.Contest) text.Text {
	if c == nil || c.Odds == nil {
		return ""
	}
	actor := c.Actor.Label()
	switch wins := int(math.Round(*c.Odds * 100)); {
	case *c.Odds == 0:
		return text.Say("%s could not have won this draw.", actor)
	case *c.Odds == 1:
		return text.Say("%s could not have lost this draw.", actor)
	case wins == 0:
		return text.Say("%s would win fewer than 1 in 100 draws like this one.", actor)
	case wins == 100:
		return text.Say("%s would win more than 99 in 100 draws like this one.", actor)
	default:
		return text.Say("%s would win about %d in 100 draws like this one.", actor, wins)
	}
}
