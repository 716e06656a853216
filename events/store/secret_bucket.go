package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	secretsBucket  = "larp_secrets"
	secretsStream  = "KV_" + secretsBucket
	secretsSubject = "$KV." + secretsBucket + "."
)

// A secretBucket keeps the secrets on a cluster.
type secretBucket struct {
	values jetstream.KeyValue
	stream jetstream.Stream
}

// bucketConfig spells out the bucket's stream. The NATS client's own settings for a bucket would
// forbid the deletion that erases a real name, and would let a replica that is behind answer reads.
func (s *Store) bucketConfig() jetstream.StreamConfig {
	return jetstream.StreamConfig{
		Name: secretsStream, Subjects: []string{secretsSubject + ">"}, Replicas: s.replicas,
		Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew, MaxMsgsPerSubject: jetstream.KeyValueMaxHistory,
	}
}

func (s *Store) openSecretBucket(ctx context.Context) (b secretBucket, err error) {
	b.stream, err = s.ledgers.Stream(ctx, secretsStream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		b.stream, err = s.ledgers.CreateStream(ctx, s.bucketConfig())
	}
	if err == nil {
		b.values, err = s.ledgers.KeyValue(ctx, secretsBucket)
	}
	if err != nil {
		return b, fmt.Errorf("opening the bucket of secrets: %w", err)
	}
	return b, b.finishErasing(ctx)
}

// finishErasing removes the old values that a server left behind by dying in the middle of replace.
func (b secretBucket) finishErasing(ctx context.Context) error {
	if state := b.stream.CachedInfo().State; state.Msgs == state.NumSubjects {
		return nil
	}
	latest, err := b.after(ctx, 0)
	for key, secret := range latest {
		if err == nil {
			err = b.removeBefore(ctx, key, secret.revision, erased)
		}
	}
	return err
}

func (b secretBucket) read(ctx context.Context, key string) (secret, error) {
	switch entry, err := b.values.Get(ctx, key); {
	case errors.Is(err, jetstream.ErrKeyNotFound):
		return secret{}, ErrNotFound
	case err != nil:
		return secret{}, err
	default:
		return secret{entry.Value(), entry.Revision()}, nil
	}
}

func (b secretBucket) replace(ctx context.Context, key string, revision uint64, value []byte, old disposal) error {
	switch stored, err := b.values.Update(ctx, key, value, revision); {
	case lostRace(err):
		return errOutdated
	case err != nil || revision == 0:
		return err
	default:
		return b.removeBefore(ctx, key, stored, old)
	}
}

func (b secretBucket) after(ctx context.Context, revision uint64) (map[string]secret, error) {
	secrets := map[string]secret{}
	for {
		m, err := b.stream.GetMsg(ctx, revision+1, jetstream.WithGetMsgSubject(secretsSubject+">"))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return secrets, nil
		} else if err != nil {
			return nil, err
		}
		revision = m.Sequence
		secrets[strings.TrimPrefix(m.Subject, secretsSubject)] = secret{m.Data, revision}
	}
}

func (b secretBucket) erase(ctx context.Context, prefix string) error {
	if err := b.removeBefore(ctx, prefix+">", math.MaxUint64, erased); !errors.Is(err, jetstream.ErrMsgNotFound) {
		return err
	}
	return nil // none is left
}

// removeBefore removes every value of a key that is older than a revision. The key may end in a wildcard.
func (b secretBucket) removeBefore(ctx context.Context, key string, revision uint64, how disposal) (err error) {
	remove := b.stream.SecureDeleteMsg
	if how == dropped {
		remove = b.stream.DeleteMsg
	}
	for err == nil {
		var oldest *jetstream.RawStreamMsg
		if oldest, err = b.stream.GetMsg(ctx, 1, jetstream.WithGetMsgSubject(secretsSubject+key)); err != nil {
			break
		}
		if oldest.Sequence >= revision {
			return nil
		}
		if err = remove(ctx, oldest.Sequence); err != nil {
			if _, gone := b.stream.GetMsg(ctx, oldest.Sequence); errors.Is(gone, jetstream.ErrMsgNotFound) {
				err = nil // another server erased it first
			}
		}
	}
	return fmt.Errorf("erasing the old %s: %w", key, err)
}
