package projections

import "larpledger/events"

// These methods are what package secrets needs to know of a game.

// PlayersChanged returns the last event that changed a real name, or 0.
func (g *Game) PlayersChanged() events.Seq { return g.phase.PlayersChanged }

// Seed returns the number of the seed in use, and the commitment to it. A closed game has revealed that seed.
func (g *Game) Seed() (number int, commitment events.Hash, revealed bool) {
	return g.phase.SeedNumber, g.phase.Commitment, g.phase.Closed()
}

// LoginsIssued returns how many logins a character has had, or 0 if there is no such character.
func (g *Game) LoginsIssued(character string) int {
	if c := g.Character(character); c != nil {
		return len(c.Logins) + 1
	}
	return 0
}
