package store

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
)

// The first release kept an embedded store's secrets in a bucket. If it found the bucket empty, it
// would conclude that the secrets were lost. So a fence takes the bucket's place: a bucket that forbids
// deletion, and holds two values of fenceKey. As the first release starts, it tries
// to erase the older value, fails, and stops with the key in its error message.
const (
	fenceKey    = "secrets.this-data-folder-needs-a-newer-larpledger"
	fenceValues = 2
)

// retireBucket moves a bucket's secrets to files, and leaves the fence in its place.
// If the move is cut off, the next start carries on with it.
func (s *Store) retireBucket(ctx context.Context, files *secretFiles) error {
	stream, err := s.ledgers.Stream(ctx, secretsStream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = s.createFence(ctx) // the new stream takes over any messages that an unfinished deletion left on disk
	}
	if err != nil {
		return err
	}
	secrets, err := secretBucket{stream: stream}.after(ctx, 0)
	if err != nil {
		return err
	}
	if delete(secrets, fenceKey); len(secrets) > 0 || !stream.CachedInfo().Config.DenyDelete {
		if err := files.adopt(ctx, secrets, stream.CachedInfo().State.LastSeq); err != nil {
			return err
		}
		// This removes the stream's files, and with them any real name that an unfinished erasure left there.
		if err := s.ledgers.DeleteStream(ctx, secretsStream); err != nil {
			return err
		}
		s.log.Debug("stored", "step", "the bucket's deletion")
		if stream, err = s.createFence(ctx); err != nil {
			return err
		}
	}
	for values := stream.CachedInfo().State.Msgs; values < fenceValues && err == nil; values++ {
		s.log.Debug("stored", "step", "part of the fence")
		_, err = s.ledgers.Publish(ctx, secretsSubject+fenceKey, nil)
	}
	return err
}

func (s *Store) createFence(ctx context.Context) (jetstream.Stream, error) {
	fence := s.bucketConfig()
	fence.DenyDelete = true
	return s.ledgers.CreateStream(ctx, fence)
}

// adopt stores a bucket's secrets, with revisions above the bucket's last. It may be called only while the store is being opened.
func (f *secretFiles) adopt(ctx context.Context, secrets map[string]secret, lastRevision uint64) error {
	f.latest = max(f.latest, lastRevision)
	for key, moved := range secrets {
		if err := f.replace(ctx, key, f.secrets[key].revision, moved.value, erased); err != nil {
			return err
		}
	}
	return nil
}
