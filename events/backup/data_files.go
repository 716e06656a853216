package backup

import (
	"context"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"larpledger/events/durable"
	"larpledger/events/store"
)

// These files are in the server's data folder. They are not part of a backup.
const (
	choiceFile   = "backup-choice.json" // a choice
	locationFile = "backup-place.json"  // a location
	holdsFile    = "backup-holds.json"  // savedHolds, so that a hold outlasts a restart without the stick
)

// loadDataFile reads a JSON file in a store's data folder. It returns the zero T
// if the store has no data folder, or the file is missing or damaged.
func loadDataFile[T any](s *store.Store, name string) (none T) {
	if !s.HasDataDir() {
		return none
	}
	var value T
	if text, err := os.ReadFile(filepath.Join(s.DataDir(), name)); err != nil || json.Unmarshal(text, &value) != nil {
		return none
	}
	return value
}

// saveDataFile writes a JSON file in a store's data folder. It does nothing if the store has no data folder.
func saveDataFile[T any](ctx context.Context, s *store.Store, name string, value T) error {
	text, err := json.Marshal(value)
	if err != nil || !s.HasDataDir() {
		return err
	}
	return durable.At(s.DataDir()).WriteFile(ctx, name, text)
}
