package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

var (
	// ErrNotFound says that there is no such ledger or secret.
	ErrNotFound = errors.New("not in the store")
	// ErrTaken says that another server's commit has the slot.
	ErrTaken = errors.New("another server committed first")
	// ErrDamaged says that a ledger's stream cannot be trusted as it is.
	ErrDamaged = errors.New("the store is damaged")
)

const (
	attemptTimeout = 2 * time.Second
	retryPause     = 50 * time.Millisecond
	fewCommits     = 16 // are quicker to get one by one than through a consumer
)

// A Ledger is one game's stream. Its commits fill the slots 1, 2, 3 and so on.
type Ledger struct {
	store  *Store
	game   string
	stream jetstream.Stream
}

// The prefix keeps a game such as "con" from being a file name that Windows forbids.
func ledgerStream(game string) string { return "larp_ledger_" + game }

func (l *Ledger) subject() string     { return "larpledger.commits." + l.game }
func (l *Ledger) newsSubject() string { return "larpledger.news." + l.game }

// Ledger opens a game's ledger. With create, it makes an empty one if need be.
func (s *Store) Ledger(ctx context.Context, game string, create bool) (*Ledger, error) {
	l := &Ledger{store: s, game: game}
	var err error
	l.stream, err = s.ledgers.Stream(ctx, ledgerStream(game))
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		if !create {
			return nil, ErrNotFound
		}
		l.stream, err = s.ledgers.CreateStream(ctx, jetstream.StreamConfig{
			Name: ledgerStream(game), Subjects: []string{l.subject()}, Replicas: s.replicas,
			Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew, DenyDelete: true, DenyPurge: true,
		})
	}
	if err != nil {
		return nil, fmt.Errorf("opening the ledger of %s: %w", game, err)
	}
	if setting := unsafeSetting(&l.stream.CachedInfo().Config); setting != "" {
		return nil, fmt.Errorf("%w: the stream %s has a setting that could lose events: %s", ErrDamaged, ledgerStream(game), setting)
	}
	return l, nil
}

func unsafeSetting(c *jetstream.StreamConfig) string {
	switch {
	case !c.DenyDelete || !c.DenyPurge || c.AllowRollup || c.AllowMsgTTL:
		return "it lets messages be removed"
	case c.MaxAge > 0 || c.MaxBytes > 0 || c.MaxMsgs > 0 || c.MaxMsgsPerSubject > 0 || c.MaxMsgSize > 0:
		return "it has a limit of age, size or count"
	case c.Retention != jetstream.LimitsPolicy || c.Storage != jetstream.FileStorage || c.PersistMode == jetstream.AsyncPersistMode:
		return "it does not keep every message on disk"
	}
	return ""
}

// Length returns the last slot that is filled.
func (l *Ledger) Length(ctx context.Context) (uint64, error) {
	// A fresh handle, because Stream.Info writes to the one that readers share.
	stream, err := l.store.ledgers.Stream(ctx, ledgerStream(l.game))
	if err != nil {
		return 0, fmt.Errorf("asking for the length of %s: %w", l.game, err)
	}
	return stream.CachedInfo().State.LastSeq, nil
}

// Append commits lines to the next slot. A publish that failed may still land,
// so it sends the same bytes until it knows what the slot holds. It returns nil,
// [ErrTaken], or, once ctx has ended, an error that leaves the outcome unknown.
func (l *Ledger) Append(ctx context.Context, slot uint64, lines []byte) error {
	for {
		err := l.attempt(ctx, slot, lines)
		if err == nil && l.store.Shared() {
			_ = l.store.ledgers.Conn().Publish(l.newsSubject(), strconv.AppendUint(nil, slot, 10)) // the others also poll
		}
		if err == nil || errors.Is(err, ErrTaken) {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("committing to %s: %w", l.game, err)
		case <-time.After(retryPause):
		}
	}
}

func (l *Ledger) attempt(ctx context.Context, slot uint64, lines []byte) error {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	_, err := l.store.ledgers.Publish(ctx, l.subject(), lines, jetstream.WithExpectLastSequence(slot-1))
	if !lostRace(err) {
		return err
	}
	// The winner may have been an earlier attempt of our own.
	stored, err := l.Commit(ctx, slot)
	if err == nil && !bytes.Equal(stored, lines) {
		return ErrTaken
	}
	return err
}

// OnNews calls heard with each slot that a server says it has filled, until
// stop is called. News may be lost.
func (l *Ledger) OnNews(heard func(slot uint64)) (stop func(), err error) {
	sub, err := l.store.ledgers.Conn().Subscribe(l.newsSubject(), func(m *nats.Msg) {
		if slot, err := strconv.ParseUint(string(m.Data), 10, 64); err == nil {
			heard(slot)
		}
	})
	return func() { _ = sub.Unsubscribe() }, err
}

// Commit returns the lines in a slot that is known to be filled.
func (l *Ledger) Commit(ctx context.Context, slot uint64) ([]byte, error) {
	m, err := l.stream.GetMsg(ctx, slot)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil, fmt.Errorf("%w: commit %d is missing", ErrDamaged, slot)
	}
	if err != nil {
		return nil, fmt.Errorf("reading commit %d of %s: %w", slot, l.game, err)
	}
	return m.Data, nil
}

// Commits yields the lines in the slots from first to last, and stops at an error.
func (l *Ledger) Commits(ctx context.Context, first, last uint64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for slot := first; slot <= last; slot++ {
			if last-slot >= fewCommits {
				for lines := range l.consume(ctx, slot, last) {
					if slot++; !yield(lines, nil) {
						return
					}
				}
			}
			// A consumer passes over a damaged message in silence, so whatever
			// stopped it is asked for by its number.
			if slot <= last {
				if lines, err := l.Commit(ctx, slot); !yield(lines, err) || err != nil {
					return
				}
			}
		}
	}
}

// consume yields commits in bulk, until one is not the next or is slow to come.
func (l *Ledger) consume(ctx context.Context, first, last uint64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		consumer, err := l.stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: first, AckPolicy: jetstream.AckNonePolicy,
			MemoryStorage: true, Replicas: 1, InactiveThreshold: time.Minute,
		})
		if err != nil {
			return
		}
		defer func() { _ = l.stream.DeleteConsumer(context.WithoutCancel(ctx), consumer.CachedInfo().Name) }() // it would expire
		messages, err := consumer.Messages(jetstream.PullMaxBytes(2*maxPayload + 1<<10))
		if err != nil {
			return
		}
		defer messages.Stop()
		for slot := first; slot <= last && ctx.Err() == nil; slot++ {
			m, err := messages.Next(jetstream.NextMaxWait(attemptTimeout))
			if err != nil {
				return
			}
			if meta, err := m.Metadata(); err != nil || meta.Sequence.Stream != slot || !yield(m.Data()) {
				return
			}
		}
	}
}
