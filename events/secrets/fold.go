package secrets

import "larpledger/events"

// A Fold is a game's ledger, read into memory. The secrets are kept outside the
// ledger, and ask the fold which of them belong to it.
type Fold interface {
	// Chain returns the game's id and the ledger's last event.
	Chain() events.Chain
	// Command returns the command that stored the event at seq, if the ledger has that event.
	Command(seq events.Seq) (events.StoredCommand, bool)
	// PlayersChanged returns the last event that changed a real name, or 0.
	PlayersChanged() events.Seq
	// Seed returns the number of the seed in use, and the commitment to it. A closed game has revealed that seed.
	Seed() (number int, commitment events.Hash, revealed bool)
	// LoginsIssued returns how many logins a character has had, or 0 if there is no such character.
	LoginsIssued(character string) int
}
