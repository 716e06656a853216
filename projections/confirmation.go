package projections

import (
	"slices"

	"larpledger/events"
	"larpledger/rules"
)

// An entryParty is one character in one entry.
type entryParty struct {
	entry     events.Seq
	character string
}

// addConfirmation indexes a player's confirmation of some entries.
func (g *Game) addConfirmation(e *Entry, d *events.EntriesConfirmed) {
	e.Parties, e.anonymous = g.charactersByID(e.By.ID), true
	for _, id := range d.Entries {
		e.anonymous = e.anonymous && g.Anonymous(id)
		putAtEnd(g, g.responses, entryParty{id, e.By.ID}, e)
	}
}

// Confirmed reports whether c's player has confirmed e, and has not disputed it since.
func (r Reading) Confirmed(e *Entry, c *Character) bool {
	last := r.last(r.game.responses[entryParty{e.ID, c.ID}])
	return last != nil && !last.IsDispute()
}

// Answered reports whether c's player has confirmed e or disputed it.
func (r Reading) Answered(e *Entry, c *Character) bool {
	return r.last(r.game.responses[entryParty{e.ID, c.ID}]) != nil
}

// IsConfirmation reports whether e is a player's confirmation of other entries.
func (e *Entry) IsConfirmation() bool { return events.Is[*events.EntriesConfirmed](e.Data) }

// Confirmable reports whether c's player can confirm e: c is a party to e, and e is not a contest that still waits.
func (r Reading) Confirmable(e *Entry, c *Character) bool {
	return e.Concerns(c) && !e.IsConfirmation() && (!e.IsContest() || r.Contest(e).Stage != Pending)
}

// Vouches reports whether c's confirmation of e counts in favour of a member of staff. It does not count
// if that person had c's login in hand once play had begun, since they could have sent the confirmation themselves.
func (r Reading) Vouches(e *Entry, c *Character, staff events.Author) bool {
	return r.Confirmed(e, c) && !r.SawLogin(c, staff)
}

// SawLogin reports whether a member of staff had c's login in hand once play had begun.
func (r Reading) SawLogin(c *Character, staff events.Author) bool {
	return slices.ContainsFunc(r.known(c.loginSeen), func(seen *Entry) bool { return seen.By.ID == staff.ID })
}

// noteLoginsSeen records that the author of e was given the logins of e's parties, if play has begun.
func (g *Game) noteLoginsSeen(e *Entry) {
	if g.phase.Played {
		for _, c := range e.Parties {
			push(g, &c.loginSeen, e)
		}
	}
}

// SpokenFor returns the parties to e whose part someone else sent: staff, or another player who used their PIN.
// Only a contest that has ended, or an entry from a paper slip, has such parties.
func (r Reading) SpokenFor(e *Entry) (characters []*Character) {
	if !e.IsContest() {
		if e.Slip() == 0 {
			return nil
		}
		return e.Parties
	}
	contest := r.Contest(e)
	if contest.Stage == Pending {
		return nil
	}
	byPIN := contest.Played != nil && contest.Played.Consent == events.ConsentPIN
	for i, c := range e.Parties {
		side := [...]rules.Side{rules.Actor, rules.Opponent}[i]
		if _, byStaff := r.StaffFor(e, side); byStaff || byPIN && side == rules.Opponent {
			characters = append(characters, c)
		}
	}
	return characters
}

// StaffFor returns the member of staff who sent a step for one side of a contest, and false if nobody did. A GM
// who gives a referred contest its difficulty counts as acting for the opponent.
func (r Reading) StaffFor(e *Entry, side rules.Side) (events.Author, bool) {
	contest := r.Contest(e)
	sentWhole := contest.Played != nil && len(contest.Replies) == 0
	if e.By.Moderates() && (side == rules.Actor || sentWhole) {
		return e.By, true
	}
	for _, reply := range contest.Replies {
		before := r.Before(reply.Seq).Contest(e)
		answersFor := before.Entitled(reply.Answer)
		if answersFor == TheGMs && contest.Referred {
			answersFor = rules.Opponent
		}
		if reply.By.Moderates() && reply.Answer != "" && answersFor == side {
			return reply.By, true
		}
	}
	return events.Author{}, false
}
