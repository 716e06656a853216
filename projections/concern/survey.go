package concern

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules"
)

var bothSides = []rules.Side{rules.Actor, rules.Opponent}

// A contest is one that has ended, with its entry. It also keeps what several tests ask of it, because
// reading each contest's events again is slow once a game outgrows the processor's cache.
type contest struct {
	projections.Contest
	entry   *projections.Entry
	alone   streak  // of just the entry
	seats   [2]seat // the actor's, and then the opponent's
	authors []events.Author
	odds    float64 // the actor's, if wasDrawn

	wasDrawn, onSlip, inBrawl bool
	foughtOut                 bool // a yield or a named winner makes the sides' choices meaningless
}

// A seat is one side of a contest.
type seat struct {
	side             rules.Side
	character, rival *projections.Character // nil for an obstacle or a difficulty
	staff            string                 // who sent this side, or "" for a player

	// These are set only if the contest was fought out.
	stance       stance
	weapon, move int8 // their strengths
}

// party returns the character on one side, or nil for an obstacle or a difficulty.
func (c *contest) party(side rules.Side) *projections.Character {
	if side == rules.Actor {
		return c.seats[0].character
	}
	return c.seats[1].character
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
	known := l.Known()
	for i, e := range known {
		c := p.readContest(known[i : i+1 : i+1])
		if c == nil {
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

// readContest takes a list of one entry. It returns nil if that is no contest, or is one that still waits.
func (p *play) readContest(alone []*projections.Entry) *contest {
	e := alone[0]
	if !e.IsContest() {
		return nil
	}
	c := &contest{Contest: p.Reading.Contest(e), entry: e, alone: streak{alone, p.actOf(e), 1}, authors: p.Reading.Authors(e)}
	if c.Stage == projections.Pending {
		return nil
	}
	c.odds, c.wasDrawn = c.Odds()
	c.onSlip, c.inBrawl = e.Slip() != 0, e.PlaceInRound() > 0
	c.foughtOut = c.Played != nil && !slices.Contains([]rules.Ground{rules.ByYield, rules.ByGM, rules.ByHelpless}, c.Played.DecidedBy)
	p.takeSeats(c)
	return c
}

func (p *play) takeSeats(c *contest) {
	var parties [2]*projections.Character
	if parties[0] = c.entry.Parties[0]; !c.Unopposed() {
		parties[1] = c.entry.Parties[1]
	}
	for i, side := range bothSides {
		s := &c.seats[i]
		s.side, s.character, s.rival = side, parties[i], parties[1-i]
		if len(c.authors) > 0 {
			by, _ := p.Reading.StaffFor(c.entry, side)
			s.staff = by.ID
		}
		if c.foughtOut {
			s.stance = stance{side == rules.Actor, c.Side(side.Other()).Deals() > 0}
			s.weapon, s.move = limited(weaponStrength(c, side)), limited(p.moveStrength(c, side))
		}
	}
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
