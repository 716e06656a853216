package secrets

import (
	"context"
	"errors"

	"github.com/go-json-experiment/json"

	"larpledger/events/store"
)

// A storedMap is a secret whose value is one JSON object, with nothing personal
// in it. A secret that is missing reads as an empty map.
type storedMap[V string | int] struct {
	store *store.Store
	key   string
}

func (s storedMap[V]) read(ctx context.Context) (map[string]V, error) {
	text, err := s.store.Secret(ctx, s.key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return map[string]V{}, err
	}
	return decodeMap[V](text)
}

// revise stores the map as change leaves it, and returns it. change runs again
// if another server wrote first.
func (s storedMap[V]) revise(ctx context.Context, change func(map[string]V)) (m map[string]V, err error) {
	err = s.store.ReviseImpersonal(ctx, s.key, func(old []byte) ([]byte, error) {
		if m, err = decodeMap[V](old); err != nil {
			return nil, err
		}
		change(m)
		return json.Marshal(m)
	})
	return m, err
}

func decodeMap[V string | int](text []byte) (map[string]V, error) {
	m := map[string]V{}
	if text == nil {
		return m, nil
	}
	return m, json.Unmarshal(text, &m)
}
