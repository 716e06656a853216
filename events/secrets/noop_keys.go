package secrets

import (
	"context"
	"strings"

	"larpledger/events"
	"larpledger/events/store"
)

// NoOpKeys remembers the idempotency keys of commands that succeeded with nothing to store,
// such as an edit that changes nothing. The ledger has no trace of those commands, and if
// a repeat were decided again it could undo a change made in between. Only the game's
// writer may use NoOpKeys.
type NoOpKeys struct {
	stored Value[map[string]string]
	byID   map[string]string // by command id: the command's fingerprint, a space and its receipt
}

// A NoOp is a command that stored nothing.
type NoOp struct {
	Fingerprint string
	Receipt     events.Receipt // the ledger's head when the command was answered
}

func newNoOpKeys(s *store.Store, game string) *NoOpKeys {
	return &NoOpKeys{stored: Value[map[string]string]{Store: s, Key: noOpKeysKey(game), Impersonal: true}}
}

// Find returns the command with an id. It never waits for the store.
func (k *NoOpKeys) Find(id string) (NoOp, bool) {
	fingerprint, text, ok := strings.Cut(k.byID[id], " ")
	if !ok {
		return NoOp{}, false
	}
	receipt, _ := events.ParseReceipt(text) // the caller checks the receipt against the ledger
	return NoOp{fingerprint, receipt}, true
}

// Add stores a command under its id.
func (k *NoOpKeys) Add(ctx context.Context, id string, command NoOp) error {
	var byID map[string]string
	err := ReviseMap(ctx, k.stored, func(stored map[string]string) {
		stored[id] = command.Fingerprint + " " + command.Receipt.String()
		byID = stored
	})
	if err == nil {
		k.byID = byID
	}
	return err
}

// Reload learns what other servers have added.
func (k *NoOpKeys) Reload(ctx context.Context) error {
	byID, err := k.stored.Load(ctx)
	if err == nil {
		k.byID = byID
	}
	return err
}
