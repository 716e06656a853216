package venue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"larpledger/events/store"
	"larpledger/projections/problem"
)

// load returns the value that is stored among the secrets under a key, or the zero T.
func load[T any](ctx context.Context, s *store.Store, key string) (value T, err error) {
	stored, err := s.Secret(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return value, nil
	} else if err != nil {
		return value, problem.OfStore(err)
	}
	if err := json.Unmarshal(stored, &value); err != nil {
		return value, fmt.Errorf("reading %s: %w", key, err)
	}
	return value, nil
}

// save stores a value among the secrets, and erases the key's old value.
func save[T any](ctx context.Context, s *store.Store, key string, value T) error {
	return problem.OfStore(s.Revise(ctx, key, func([]byte) ([]byte, error) { return json.Marshal(value) }))
}
