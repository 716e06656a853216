package concern

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules"
)

var bothSides = []rules.Side{rules.Actor, rules.Opponent}

// A contest is one that has ended, with its entry.
type contest struct {
	projections.Contest
	entry *projections.Entry
}

// party returns the character on one side, or nil for an obstacle or a difficulty.
func (c *contest) party(side rules.Side) *projections.Character {
	if side == rules.Actor {
		return c.entry.Parties[0]
	}
	if c.Unopposed() {
		return nil
	}
	return c.entry.Parties[1]
}

// rivals returns the character that faces a side, if there is one.
func (c *contest) rivals(side rules.Side) []*projections.Character {
	if side == rules.Actor {
		return c.entry.Parties[1:]
	}
	return c.entry.Parties[:1]
}

// play is what all the tests need to know of a game.
type play struct {
	view.Ledger
	contests  []*contest
	hasPlayed map[*projections.Character]bool // the character's own player has sent its part in a contest
}

func survey(l view.Ledger) *play {
	p := &play{Ledger: l, hasPlayed: map[*projections.Character]bool{}}
	for _, e := range l.Known() {
		if !e.IsContest() {
			continue
		}
		c := &contest{l.Reading.Contest(e), e}
		if c.Stage == projections.Pending {
			continue
		}
		p.contests = append(p.contests, c)
		p.noteSender(e.By)
		for _, reply := range c.Replies {
			p.noteSender(reply.By)
		}
	}
	return p
}

func (p *play) noteSender(by events.Author) {
	if by.Role == events.Player {
		p.hasPlayed[p.Fold.Character(by.ID)] = true
	}
}

// runByStaff reports whether c is a GM's own creature: it is not human or is unlisted, and no player has ever fought as it.
func (p *play) runByStaff(c *projections.Character) bool {
	profile := p.Reading.Profile(c)
	return (!profile.Human || profile.Unlisted) && !p.hasPlayed[c]
}
