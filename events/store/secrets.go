package store

import (
	"context"
	"errors"
	"fmt"
)

// A secretKeeper holds the secrets: in files for an embedded store, and in a bucket on
// a cluster. Every write gets a revision, which is higher than any earlier revision of any key.
type secretKeeper interface {
	// read returns a secret, or [ErrNotFound].
	read(ctx context.Context, key string) (secret, error)
	// replace stores a value if the key still has the given revision, which is 0 for a new key.
	// It then disposes of the old value. It returns errOutdated if the key has another revision.
	replace(ctx context.Context, key string, revision uint64, value []byte, old disposal) error
	// after returns the secrets that were stored after a revision, by key.
	after(ctx context.Context, revision uint64) (map[string]secret, error)
	// erase removes the secrets whose keys start with a prefix, which ends in a dot.
	erase(ctx context.Context, prefix string) error
}

type secret struct {
	value    []byte
	revision uint64
}

// A disposal says what becomes of a value that is replaced.
type disposal int

const (
	erased  disposal = iota // the old value is overwritten in the store's files
	dropped                 // the old value may stay in the store's files for a while
)

var errOutdated = errors.New("another write came first")

// SecretsAfter returns the secrets that were stored after a revision, and the revision to ask with next time.
// With revision 0 it returns every secret.
func (s *Store) SecretsAfter(ctx context.Context, revision uint64) (map[string][]byte, uint64, error) {
	stored, err := s.secrets.after(ctx, revision)
	if err != nil {
		return nil, revision, fmt.Errorf("reading the secrets: %w", err)
	}
	values := map[string][]byte{}
	for key, secret := range stored {
		values[key], revision = secret.value, max(revision, secret.revision)
	}
	return values, revision, nil
}

// Secret returns a secret, or [ErrNotFound].
func (s *Store) Secret(ctx context.Context, key string) ([]byte, error) {
	var stored secret
	err := s.backend.retryThroughElection(ctx, quickTimeout, func(ctx context.Context) (err error) {
		stored, err = s.secrets.read(ctx, key)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading the secret %s: %w", key, err)
	}
	return stored.value, nil
}

// Establish stores fresh under a key that has no value yet. It returns the key's value, whether new or old.
func (s *Store) Establish(ctx context.Context, key string, fresh []byte) (value []byte, err error) {
	err = s.backend.retryThroughElection(ctx, slowTimeout, func(ctx context.Context) error {
		value = fresh
		err := s.secrets.replace(ctx, key, 0, fresh, erased)
		if errors.Is(err, errOutdated) {
			// The value that won may still be on its way to the replicas, so failing to read it means to try again.
			if stored, miss := s.secrets.read(ctx, key); miss == nil {
				value, err = stored.value, nil
			}
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("storing the secret %s: %w", key, err)
	}
	return value, nil
}

// Guard makes [Store.Revise] call checkRoom first, and fail with its error.
// Guard must be called before a second goroutine uses the store.
func (s *Store) Guard(checkRoom func() error) { s.checkRoom = checkRoom }

// Revise replaces a secret with what change returns, and erases the old value from the store's files.
// change is given nil if the key has no value. It may be called more than once, even with its own result.
func (s *Store) Revise(ctx context.Context, key string, change func(old []byte) ([]byte, error)) error {
	return s.revise(ctx, key, change, erased)
}

// ReviseImpersonal is [Store.Revise] without the erasure, for a value that holds nothing
// personal. That saves room: JetStream frees a block of dropped values at once, but
// frees a block of erased values only at its next sweep, up to two minutes later.
func (s *Store) ReviseImpersonal(ctx context.Context, key string, change func(old []byte) ([]byte, error)) error {
	return s.revise(ctx, key, change, dropped)
}

func (s *Store) revise(ctx context.Context, key string, change func(old []byte) ([]byte, error), how disposal) error {
	if err := s.checkRoom(); err != nil {
		return err
	}
	return s.backend.retryThroughElection(ctx, slowTimeout, func(ctx context.Context) error { return s.tryToRevise(ctx, key, change, how) })
}

func (s *Store) tryToRevise(ctx context.Context, key string, change func(old []byte) ([]byte, error), how disposal) error {
	for {
		old, err := s.secrets.read(ctx, key)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return fmt.Errorf("reading the secret %s: %w", key, err)
		}
		value, err := change(old.value)
		if err != nil {
			return err
		}
		switch err := s.secrets.replace(ctx, key, old.revision, value, how); {
		case err == nil:
			return nil
		case !errors.Is(err, errOutdated):
			return fmt.Errorf("storing the secret %s: %w", key, err)
		}
	}
}
