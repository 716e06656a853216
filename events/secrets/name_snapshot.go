package secrets

import (
	"maps"

	"larpledger/events"
)

// A NameSnapshot is a game's real names at one point of its ledger. It never changes.
type NameSnapshot struct {
	names  map[string]string
	latest events.StoredCommand            // the last command that changed any name
	setBy  map[string]events.StoredCommand // by character: the last command that changed its name, if that was since the game was loaded
}

// with returns a new snapshot that has some changes. The fold must already have the command that made them.
func (s *NameSnapshot) with(fold Fold, changes map[string]string) *NameSnapshot {
	next := &NameSnapshot{names: renamed(s.names, changes), setBy: map[string]events.StoredCommand{}}
	next.latest, _ = fold.Command(fold.PlayersChanged())
	maps.Copy(next.setBy, s.setBy)
	for character := range changes {
		next.setBy[character] = next.latest
	}
	return next
}

// Settled returns the secret to write to a backup whose ledger has reached the snapshot.
func (s *NameSnapshot) Settled() ([]byte, error) { return encode(nameRecord{Names: s.names}) }

// StagedOver returns the secret to write to a backup whose ledger is about to be brought up to
// the snapshot. copied is the secret that the backup has now. Wherever the copying
// of the ledger is cut off, a restore then finds the names that go with the ledger.
func (s *NameSnapshot) StagedOver(copied []byte) ([]byte, error) {
	record, err := Value[nameRecord]{}.decode(copied)
	if copied == nil && len(s.setBy) == 0 || err != nil {
		return s.Settled()
	}
	record.Staged = nil
	for character, name := range differences(record.Names, s.names) {
		command, seen := s.setBy[character]
		if !seen {
			command = s.latest
		}
		record.stage(NameChange{command.First, command.Receipt, map[string]string{character: name}})
	}
	return encode(record)
}
