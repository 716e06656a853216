package peers

import (
	"context"
	"errors"
	"time"

	"larpledger/events/store"
)

const (
	notFoundTimeout = 9 * time.Second // as long as a cluster takes to elect a leader
	notFoundPause   = 200 * time.Millisecond
)

// RetryNotFound reads something that is known to have been stored. On a cluster,
// a leader that has just been replaced may still answer, and lack what a peer
// stored since. So there [store.ErrNotFound] is believed only once it has lasted.
func RetryNotFound[T any](ctx context.Context, s *store.Store, read func() (T, error)) (T, error) {
	for giveUp := time.Now().Add(notFoundTimeout); ; {
		found, err := read()
		if !errors.Is(err, store.ErrNotFound) || !s.Shared() || time.Now().After(giveUp) {
			return found, err
		}
		select {
		case <-ctx.Done():
			return found, ctx.Err()
		case <-time.After(notFoundPause):
		}
	}
}
