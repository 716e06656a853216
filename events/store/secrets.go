package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	secretsBucket  = "larp_secrets"
	secretsStream  = "KV_" + secretsBucket
	secretsSubject = "$KV." + secretsBucket + "."
)

// openSecrets makes the bucket's stream by hand. The usual one forbids the
// deletion that erases a real name, and lets a lagging replica answer.
func (s *Store) openSecrets(ctx context.Context) (err error) {
	s.secrets, err = s.ledgers.KeyValue(ctx, secretsBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		if _, err = s.ledgers.CreateStream(ctx, jetstream.StreamConfig{
			Name: secretsStream, Subjects: []string{secretsSubject + ">"}, Replicas: s.replicas,
			Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew, MaxMsgsPerSubject: jetstream.KeyValueMaxHistory,
		}); err == nil {
			s.secrets, err = s.ledgers.KeyValue(ctx, secretsBucket)
		}
	}
	if err != nil {
		return fmt.Errorf("opening the bucket of secrets: %w", err)
	}
	return nil
}

// Secret returns a secret, or [ErrNotFound].
func (s *Store) Secret(ctx context.Context, key string) ([]byte, error) {
	value, _, err := s.revision(ctx, key)
	return value, err
}

func (s *Store) revision(ctx context.Context, key string) ([]byte, uint64, error) {
	entry, err := s.secrets.Get(ctx, key)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		err = ErrNotFound
	}
	if err != nil {
		return nil, 0, fmt.Errorf("reading the secret %s: %w", key, err)
	}
	return entry.Value(), entry.Revision(), nil
}

// Establish stores a secret unless there is one, and returns the one that stands.
func (s *Store) Establish(ctx context.Context, key string, fresh []byte) ([]byte, error) {
	switch _, err := s.secrets.Update(ctx, key, fresh, 0); {
	case lostRace(err):
		return s.Secret(ctx, key)
	case err != nil:
		return nil, fmt.Errorf("storing the secret %s: %w", key, err)
	}
	return fresh, nil
}

// Revise replaces a secret with what change makes of it, nil if there was none,
// and overwrites the old one on disk. change runs again after a lost race.
func (s *Store) Revise(ctx context.Context, key string, change func(old []byte) ([]byte, error)) error {
	for {
		old, revision, err := s.revision(ctx, key)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		value, err := change(old)
		if err != nil {
			return err
		}
		switch revision, err = s.secrets.Update(ctx, key, value, revision); {
		case err == nil:
			return s.eraseBefore(ctx, key, revision)
		case !lostRace(err):
			return fmt.Errorf("storing the secret %s: %w", key, err)
		}
	}
}

func (s *Store) eraseBefore(ctx context.Context, key string, revision uint64) error {
	stream, err := s.ledgers.Stream(ctx, secretsStream)
	for err == nil {
		var oldest *jetstream.RawStreamMsg
		if oldest, err = stream.GetMsg(ctx, 1, jetstream.WithGetMsgSubject(secretsSubject+key)); err != nil {
			break
		}
		if oldest.Sequence >= revision {
			return nil
		}
		err = stream.SecureDeleteMsg(ctx, oldest.Sequence)
	}
	return fmt.Errorf("erasing the old %s: %w", key, err)
}
