package venue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"larpledger/events/store"
	"larpledger/projections/problem"
)

// recall returns what is kept beside the ledger under a key, or the zero T.
func recall[T any](ctx context.Context, s *store.Store, key string) (value T, err error) {
	kept, err := s.Secret(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return value, nil
	} else if err != nil {
		return value, problem.OfStore(err)
	}
	if err := json.Unmarshal(kept, &value); err != nil {
		return value, fmt.Errorf("reading %s: %w", key, err)
	}
	return value, nil
}

// keep replaces what is kept under a key, and erases the old.
func keep[T any](ctx context.Context, s *store.Store, key string, value T) error {
	return problem.OfStore(s.Revise(ctx, key, func([]byte) ([]byte, error) { return json.Marshal(value) }))
}
