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
	creatures map[*projections.Character]bool
}

func survey(l view.Ledger) *play {
	p, hasPlayed := &play{Ledger: l}, map[*projections.Character]bool{}
	noteSender := func(by events.Author) {
		if by.Role == events.Player {
			hasPlayed[l.Fold.Character(by.ID)] = true
		}
	}
	for _, e := range l.Known() {
		if !e.IsContest() {
			continue
		}
		c := &contest{l.Reading.Contest(e), e}
		if c.Stage == projections.Pending {
			continue
		}
		p.contests = append(p.contests, c)
		noteSender(e.By)
		for _, reply := range c.Replies {
			noteSender(reply.By)
		}
	}
	p.creatures = p.findCreatures(hasPlayed)
	return p
}

// runByStaff reports whether c is a GM's own creature.
func (p *play) runByStaff(c *projections.Character) bool { return p.creatures[c] }

// findCreatures returns the characters that have no player, and are unlisted or not human. Where
// most of the cast is not human and has no player either, being so marks nobody out.
func (p *play) findCreatures(hasPlayed map[*projections.Character]bool) map[*projections.Character]bool {
	unlisted, either := map[*projections.Character]bool{}, map[*projections.Character]bool{}
	for _, c := range p.Fold.Characters() {
		if profile := p.Reading.Profile(c); !hasPlayed[c] && !profile.HasPlayer && (profile.Unlisted || !profile.Human) {
			unlisted[c], either[c] = profile.Unlisted, true
		}
	}
	if 2*len(either) > len(p.Fold.Characters()) {
		return unlisted
	}
	return either
}
