package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go/jetstream"

	"larpledger/events"
	"larpledger/events/durable"
)

// A Mark records how far a ledger is known to have got. A hash chain cannot show that its
// last events are lost, so marks are kept apart from the streams. A mark's other
// fields let a closed game be listed without being loaded.
type Mark struct {
	Slot    uint64         `json:"slot"`
	Head    events.Receipt `json:"head"`
	Name    string         `json:"name"`
	Ruleset events.Ruleset `json:"ruleset"`
	Created events.Time    `json:"created"`
	Closed  bool           `json:"closed"`
}

// Mark returns a game's mark, or a zero Mark if the game has none.
func (s *Store) Mark(ctx context.Context, game string) (Mark, error) {
	var mark Mark
	text, err := s.marks.read(ctx, game)
	if err != nil || text == nil {
		return mark, err
	}
	if err := json.Unmarshal(text, &mark); err != nil {
		return Mark{}, fmt.Errorf("%w: the record of the ledger's head is unreadable: %w", ErrDamaged, err)
	}
	return mark, nil
}

// SetMark replaces a game's mark.
func (s *Store) SetMark(ctx context.Context, game string, mark Mark) error {
	text, err := json.Marshal(mark)
	if err != nil {
		return err
	}
	return s.marks.write(ctx, game, text)
}

// marks holds each game's mark, as JSON: in files for an embedded store, and in a bucket on a cluster.
type marks interface {
	games(ctx context.Context) ([]string, error)
	read(ctx context.Context, game string) ([]byte, error) // nil for none
	write(ctx context.Context, game string, text []byte) error
	erase(ctx context.Context, game string) error
}

// fileMarks is a folder with a file for each game.
type fileMarks string

func openFileMarks(dir string) (fileMarks, error) { return fileMarks(dir), os.MkdirAll(dir, 0o700) }

func markFile(game string) string { return "game-" + game + ".json" }

func (dir fileMarks) games(context.Context) ([]string, error) {
	files, err := os.ReadDir(string(dir))
	var games []string
	for _, file := range files {
		name, isJSON := strings.CutSuffix(file.Name(), ".json")
		if game, isMark := strings.CutPrefix(name, "game-"); isJSON && isMark {
			games = append(games, game)
		}
	}
	return games, err
}

func (dir fileMarks) read(_ context.Context, game string) ([]byte, error) {
	text, err := os.ReadFile(filepath.Join(string(dir), markFile(game)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

func (dir fileMarks) write(ctx context.Context, game string, text []byte) error {
	return durable.At(string(dir)).WriteFile(ctx, markFile(game), text)
}

func (dir fileMarks) erase(ctx context.Context, game string) error {
	return durable.At(string(dir)).RemoveAll(ctx, markFile(game)+durable.DraftSuffix, markFile(game))
}

// bucketMarks is a bucket with a key for each game.
type bucketMarks struct {
	store  *Store
	bucket jetstream.KeyValue
}

const (
	marksBucket  = "larp_heads"
	marksStream  = "KV_" + marksBucket
	marksSubject = "$KV." + marksBucket + "."
)

func openBucketMarks(ctx context.Context, s *Store) (bucketMarks, error) {
	bucket, err := s.ledgers.KeyValue(ctx, marksBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		bucket, err = s.ledgers.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: marksBucket, Replicas: s.replicas})
	}
	if err != nil {
		return bucketMarks{}, fmt.Errorf("opening the bucket of heads: %w", err)
	}
	return bucketMarks{s, bucket}, nil
}

// games asks the bucket's stream for its subjects. Listing keys would have the
// whole cluster agree on a consumer, and can wait for ever on a node that is lost.
func (m bucketMarks) games(ctx context.Context) (games []string, err error) {
	stream, err := m.store.ledgers.Stream(ctx, marksStream)
	if err != nil {
		return nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(marksSubject+">"))
	if err != nil {
		return nil, err
	}
	for subject := range info.State.Subjects {
		games = append(games, strings.TrimPrefix(subject, marksSubject))
	}
	return games, nil
}

func (m bucketMarks) read(ctx context.Context, game string) (text []byte, err error) {
	err = m.store.backend.retryThroughElection(ctx, quickTimeout, func(ctx context.Context) error {
		entry, err := m.bucket.Get(ctx, game)
		if err == nil {
			text = entry.Value()
		} else if !errors.Is(err, jetstream.ErrKeyNotFound) {
			return err
		}
		return nil
	})
	return text, err
}

func (m bucketMarks) write(ctx context.Context, game string, text []byte) error {
	return m.store.backend.retryThroughElection(ctx, quickTimeout, func(ctx context.Context) error {
		_, err := m.bucket.Put(ctx, game, text)
		return err
	})
}

// erase purges the bucket's stream. Deleting the key would leave a marker, and the game would still be listed.
func (m bucketMarks) erase(ctx context.Context, game string) error {
	return m.store.backend.retryThroughElection(ctx, slowTimeout, func(ctx context.Context) error {
		stream, err := m.store.ledgers.Stream(ctx, marksStream)
		if err != nil {
			return err
		}
		return stream.Purge(ctx, jetstream.WithPurgeSubject(marksSubject+game))
	})
}
