package player

import (
	"cmp"
	"maps"
	"slices"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/plain"
)

// sideOf returns the side that a character has in a contest that it is part of.
func sideOf(c *view.Contest, character string) rules.Side {
	if c.Actor.Character == character {
		return rules.Actor
	}
	return rules.Opponent
}

// ownSide returns the side of r's login in a contest. A shared phone may not know its owner, but it knows the opponent.
func ownSide(r *pages.Request, c *view.Contest) rules.Side {
	if r.Shared != nil {
		return sideOf(c, r.Shared.Opponent).Other()
	}
	return sideOf(c, r.Login.ID)
}

// An ownContest is a contest from the point of view of one of its two players.
type ownContest struct {
	*view.Contest
	Self         view.Sheet // empty on a shared phone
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

// sharedContestOf returns a contest as the owner of a shared phone has it. They answer nothing there.
func sharedContestOf(r *pages.Request, c *view.Contest) *ownContest {
	side := ownSide(r, c)
	return &ownContest{Contest: c, Login: r.Login, Mine: c.Side(side), Theirs: c.Side(side.Other()), Acting: side == rules.Actor}
}

// headline says who waits for this player's answer. It names the player if the page is another login's.
func (c *ownContest) headline(r *pages.Request) string {
	name := text.With("name", c.Theirs.Called())
	if c.Login.Key == r.Login.Key {
		return r.Say(pages.Either[text.Message](c.Acting, "{name} answers you", "{name} challenges you"), name)
	}
	return r.Say(pages.Either[text.Message](c.Acting, "{name} answers {player}", "{name} challenges {player}"), name, text.With("player", c.Self.Name))
}

// onTheirPhone reports whether a challenge to this player is a round that the actor's phone left undecided.
// A shared phone sends a nonce for both sides, and a player can send the opponent's only with their PIN.
func (c *ownContest) onTheirPhone() bool {
	return c.Mine.Nonce != "" && (c.By == nil || c.By.Role == events.Player)
}

// lacksProposedTrait reports whether the actor proposed a Trait that is not on this player's sheet.
func (c *ownContest) lacksProposedTrait() bool {
	_, has := c.Self.Traits.Rating(plain.Respell(c.Mine.Trait, slices.Collect(maps.Keys(c.Self.Traits))))
	return typedTrait(*c.Mine) != "" && !has
}

// proposal returns the move that this player can accept a challenge with in one tap, or "" if there is none.
func (c *ownContest) proposal() text.Text {
	if c.onTheirPhone() || c.lacksProposedTrait() {
		return ""
	}
	return declared(c.Mine)
}

// choices returns what this player can accept the challenge with.
func (c *ownContest) choices(r *pages.Request) choices {
	all := choicesOf(r.As(c.Login), "", c.Self, view.Side{Power: cmp.Or(c.Mine.Power, c.Last.Mine.Power)})
	all.Proposed = pages.AgreedDamage(*c.Mine)
	return all
}
