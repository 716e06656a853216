package player

import (
	"cmp"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

// sideOf returns the side that a character has in a contest that it is part of.
func sideOf(c *view.Contest, character string) rules.Side {
	if c.Actor.Character == character {
		return rules.Actor
	}
	return rules.Opponent
}

// An ownContest is a contest from the point of view of one of its two players.
type ownContest struct {
	*view.Contest
	Self         view.Sheet
	Login        pages.Login
	Mine, Theirs *view.Side
	Acting       bool // this player is the actor
	MyTurn       bool
	Last         round // the round that this contest repeats, if it waits for this player
}

func ownContestOf(v view.Viewer, c *view.Contest, login pages.Login) (*ownContest, error) {
	self, err := v.Sheet(login.ID)
	side := sideOf(c, login.ID)
	own := &ownContest{Contest: c, Self: self, Login: login, Mine: c.Side(side), Theirs: c.Side(side.Other()), Acting: side == rules.Actor, MyTurn: c.WaitingFor == side}
	// "Another round" proposes this player's move again, but not their card. The form takes the card from the last round.
	if own.MyTurn && !own.Acting && own.Mine.Attribute != "" {
		own.Last = lastRound(v, login.ID, *own.Theirs, c.ID)
	}
	return own, err
}

// headline says who waits for this player's answer. It names the player if the page is another login's.
func (c *ownContest) headline(r *pages.Request) string {
	name := text.With("name", c.Theirs.Label())
	if c.Login.Key == r.Login.Key {
		return r.Say(pages.Either[text.Message](c.Acting, "{name} answers you", "{name} challenges you"), name)
	}
	return r.Say(pages.Either[text.Message](c.Acting, "{name} answers {player}", "{name} challenges {player}"), name, text.With("player", c.Self.Name))
}

// choices returns what this player can accept the challenge with.
func (c *ownContest) choices(r *pages.Request) choices {
	all := choicesOf(r.As(c.Login), "", c.Self, view.Side{Power: cmp.Or(c.Mine.Power, c.Last.Mine.Power)})
	all.Proposed = pages.AgreedDamage(*c.Mine)
	return all
}

// rematch reports whether this player can start another round. If one has followed already, it returns the latest round.
func (c *ownContest) rematch(can decide.Options) (offered bool, latest events.Seq) {
	// To play again, the player must know against whom, and with what.
	if c.Played == nil || c.Theirs.Character == "" || c.Self.Health != nil && c.Mine.Attribute == "" {
		return false, 0
	}
	next := can.NextRound(c.ID, c.Theirs.Character)
	if next.Code() == "overtaken" {
		return false, next.Refusal.Entry
	}
	return next.OK && can.Contest(c.Self.ID).OK, 0
}
