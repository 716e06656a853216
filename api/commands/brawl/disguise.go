package brawl

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// labelOf returns what a fighter's opponents read in place of the name, or "" if they read the name.
// A name cannot be taken back, so whoever may be hiding stays hidden until a GM says otherwise.
func labelOf(game *projections.Game, f Fighter, now events.Time) string {
	switch card := game.Power(f.Move.Power); {
	case f.Move.As != nil && *f.Move.As != "":
		return *f.Move.As
	case card != nil && card.Conceals:
		return text.Unseen
	case f.Move.As != nil:
		return ""
	}
	c := game.Character(f.Character)
	label := lastLabel(game, c)
	if label != "" && label != projections.Struck {
		return label
	}
	alwaysConceals := func(card *projections.Power) bool { return card.Conceals && card.Uses == 0 }
	if label != "" || game.Now().Profile(c).Unlisted || slices.ContainsFunc(game.Now().At(now).Powers(c), alwaysConceals) {
		return text.Unseen
	}
	return ""
}

// lastLabel returns the label under which c last acted against someone, or "". It passes over a challenge that c did not answer.
func lastLabel(game *projections.Game, c *projections.Character) string {
	for _, e := range slices.Backward(c.Entries()) {
		if !e.IsContest() || len(e.Parties) < 2 {
			continue
		}
		if contest := game.Now().Contest(e); e.Parties[0] == c || contest.Stage == projections.Resolved {
			return contest.Side(contest.SideOf(c.ID)).As
		}
	}
	return ""
}

// canShow reports whether a character holds a power card, and has not used it up.
func canShow(game *projections.Game, character string, id events.Seq, now events.Time) bool {
	card := game.Power(id)
	return card != nil && game.Now().At(now).Holder(card) == game.Character(character) && !game.Now().UsedUp(card)
}

// lastingCard returns the card that a fighter shows in every contest, or 0. A card with limited
// uses is chosen for one round, so that the next tap does not spend it again.
func lastingCard(game *projections.Game, f Fighter, now events.Time) events.Seq {
	if canShow(game, f.Character, f.Move.Power, now) && game.Power(f.Move.Power).Uses == 0 {
		return f.Move.Power
	}
	return 0
}
