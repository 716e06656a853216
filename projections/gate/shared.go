package gate

import (
	"larpledger/events"
	"larpledger/projections"
)

// A Bout is the rounds that a player and an opponent play on the player's phone.
type Bout struct {
	Opponent string
	Since    events.Seq // no earlier contest is one of its rounds
	Unseen   bool       // the player acts under a label
}

// sharing is what a gate needs to know of a phone that two players read.
type sharing struct {
	Bout
	owner, opponent Gate
}

// Shared returns a player's gate while the opponent in a bout reads their phone. It lets through the
// bout's rounds, and the disputes, rulings and findings on those rounds, as far as both players may
// know them. It owns no character, so it hides both sheets. It never lets through more than g does.
func (g Gate) Shared(bout Bout) Gate {
	opponent := Gate{game: g.game, self: g.Character(bout.Opponent)}
	return Gate{game: g.game, self: g.self, shared: &sharing{bout, g, opponent}}
}

// knows reports whether both players may know that c is in the bout.
func (s *sharing) knows(c *projections.Character) bool {
	return c == s.opponent.self || c == s.owner.self && !s.Unseen
}

// sees reports whether both players may read e on the owner's phone.
func (s *sharing) sees(e *projections.Entry) bool {
	if !s.owner.Sees(e) || !s.opponent.Sees(e) {
		return false
	}
	game := s.owner.game
	about := func(target events.Seq) bool { return target < e.ID && s.sees(game.Entry(target)) }
	// To show on one phone both an entry that names its owner and an entry that hides them would unmask them.
	named := s.opponent.Names(e, s.owner.self)
	switch {
	case s.Unseen && named:
		return false
	case e.IsContest():
		return e.ID >= s.Since && named != s.Unseen && s.owner.Names(e, s.opponent.self)
	case e.IsDispute():
		return about(e.Data.(*events.DisputeRaised).Target)
	case e.Ruling() != nil:
		return about(e.Ruling().Target) || about(e.Ruling().Dispute)
	}
	return e.Finding() != nil && about(e.Finding().Target)
}
