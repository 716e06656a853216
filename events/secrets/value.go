package secrets

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"larpledger/events/store"
)

// A Value is a secret that holds one T, as JSON. A secret that is missing reads as the zero T.
type Value[T any] struct {
	Store *store.Store
	Key   string
	// Impersonal says that the value holds nothing personal, so that its old versions need not be erased.
	Impersonal bool
}

// Load returns the value.
func (v Value[T]) Load(ctx context.Context) (value T, err error) {
	stored, err := v.Store.Secret(ctx, v.Key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return value, err
	}
	return v.decode(stored)
}

// Save replaces the value, without reading the old one.
func (v Value[T]) Save(ctx context.Context, value T) error {
	return v.write(ctx, func([]byte) ([]byte, error) { return encode(value) })
}

// Revise stores what change makes of the value. If change fails, Revise stores nothing and returns
// that error. change may be called more than once, even with its own result.
func (v Value[T]) Revise(ctx context.Context, change func(T) (T, error)) error {
	return v.write(ctx, func(stored []byte) ([]byte, error) {
		value, err := v.decode(stored)
		if err == nil {
			value, err = change(value)
		}
		if err != nil {
			return nil, err
		}
		return encode(value)
	})
}

func (v Value[T]) write(ctx context.Context, change func(stored []byte) ([]byte, error)) error {
	if v.Impersonal {
		return v.Store.ReviseImpersonal(ctx, v.Key, change)
	}
	return v.Store.Revise(ctx, v.Key, change)
}

// encode sorts the keys of maps, so that a backup can tell by the bytes that a value is unchanged.
func encode[T any](value T) ([]byte, error) { return json.Marshal(value, json.Deterministic(true)) }

func (v Value[T]) decode(stored []byte) (value T, err error) {
	if len(stored) == 0 {
		return value, nil
	}
	if err := json.Unmarshal(stored, &value); err != nil {
		return value, fmt.Errorf("reading the secret %s: %w", v.Key, err)
	}
	return value, nil
}

// ReviseMap is [Value.Revise] for a map that change alters in place. change is never given a nil map.
func ReviseMap[M ~map[string]V, V any](ctx context.Context, v Value[M], change func(M)) error {
	return v.Revise(ctx, func(m M) (M, error) {
		if m == nil {
			m = M{}
		}
		change(m)
		return m, nil
	})
}
