package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"larpledger/events/host"
)

var (
	// ErrNotFound says that there is no such ledger or secret.
	ErrNotFound = errors.New("not in the store")
	// ErrTaken says that another server's commit has the slot.
	ErrTaken = errors.New("another server committed first")
	// ErrDamaged says that a ledger's stream cannot be trusted as it is.
	ErrDamaged = errors.New("the store is damaged")
)

// Up to fewCommits commits are quicker to fetch one by one than through a consumer.
const fewCommits = 16

// A Ledger is one game's stream. Its commits fill the slots 1, 2, 3 and so on.
type Ledger struct {
	store  *Store
	game   string
	stream jetstream.Stream
	life   string // see lifeKey

	seenAlive atomic.Pointer[time.Time]
	refusal   atomic.Pointer[error] // set and cleared by Append
}

// The prefix keeps a game such as "con" from being a file name that Windows forbids.
func ledgerStream(game string) string { return "larp_ledger_" + game }

func (l *Ledger) subject() string { return "larpledger.commits." + l.game }

// Ledger opens a game's ledger. If there is none, it makes an empty ledger when create is set, and otherwise returns [ErrNotFound].
func (s *Store) Ledger(ctx context.Context, game string, create bool) (*Ledger, error) {
	l := &Ledger{store: s, game: game}
	err := s.backend.retryThroughElection(ctx, quickTimeout, l.open)
	if errors.Is(err, ErrNotFound) && create {
		err = s.backend.retryThroughElection(ctx, slowTimeout, l.create)
		s.log.Debug("stored", "step", "a ledger's stream")
	}
	if err != nil {
		return nil, fmt.Errorf("opening the ledger of %s: %w", game, err)
	}
	if setting := unsafeSetting(&l.stream.CachedInfo().Config); setting != "" {
		return nil, fmt.Errorf("%w: the stream %s has a setting that could lose events: %s", ErrDamaged, ledgerStream(game), setting)
	}
	l.life = l.stream.CachedInfo().Config.Metadata[lifeKey]
	return l, nil
}

func (l *Ledger) open(ctx context.Context) (err error) {
	l.stream, err = l.store.ledgers.Stream(ctx, ledgerStream(l.game))
	if errors.Is(err, jetstream.ErrStreamNotFound) && l.store.unlisted(ctx, l.subject()) {
		return ErrNotFound
	}
	return err
}

// unlisted confirms that no stream has a subject. "Not found" is not enough, because
// a cluster's node also says that of a stream which the node has yet to set up.
func (s *Store) unlisted(ctx context.Context, subject string) bool {
	_, err := s.ledgers.StreamNameBySubject(ctx, subject)
	return errors.Is(err, jetstream.ErrStreamNotFound)
}

func (l *Ledger) create(ctx context.Context) (err error) {
	config := jetstream.StreamConfig{
		Name: ledgerStream(l.game), Subjects: []string{l.subject()}, Replicas: l.store.replicas,
		Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew, DenyDelete: true, DenyPurge: true, Duplicates: noDuplicateWindow,
		Metadata: map[string]string{lifeKey: rand.Text()},
	}
	if l.stream, err = l.store.ledgers.CreateStream(ctx, config); errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return l.open(ctx) // another server made the stream, or an earlier try did
	}
	return err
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
func (l *Ledger) Length(ctx context.Context) (length uint64, err error) {
	err = l.store.backend.retryThroughElection(ctx, quickTimeout, func(ctx context.Context) error {
		stream, err := streamFromLeader(ctx, l.store.ledgers, ledgerStream(l.game))
		if err = l.checkLife(ctx, stream, err); err == nil {
			length = stream.CachedInfo().State.LastSeq
		}
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("asking for the length of %s: %w", l.game, err)
	}
	return length, nil
}

// Append commits lines to a slot, which must be the ledger's first free slot. All of the lines are
// stored or none is. A publish that failed may still arrive, so after a failure Append sends the
// identical commit again until it learns what the slot holds. It returns:
//
//   - nil, once the lines are in the slot and on disk;
//   - [ErrTaken], if another commit is in the slot, so that the lines can never be stored there;
//   - [ErrDeleted], if the ledger has been erased;
//   - any other error only after ctx has ended. The lines may then be stored or not.
func (l *Ledger) Append(ctx context.Context, slot uint64, lines []byte) error {
	defer l.refusal.Store(nil)
	for tries, began := 1, time.Now(); ; tries++ {
		err := l.attempt(ctx, slot, lines)
		if err == nil {
			l.store.log.Debug("stored", "step", "a commit")
			l.store.backend.announceCommit(l, slot)
		}
		if err == nil || errors.Is(err, ErrTaken) || errors.Is(err, ErrDeleted) {
			return err
		}
		if tries == 5 { // a few tries are usual while another server's commit is on its way
			l.store.log.Warn("a commit is not acknowledged yet; sending it until it is", "game", l.game, "error", err)
		}
		wait := retryPause
		if l.noteFailure(err, time.Since(began)); l.Refusal() != nil {
			wait = refusedPause
		}
		if !host.Pause(ctx, wait) {
			return fmt.Errorf("committing to %s: %w", l.game, err)
		}
	}
}

func (l *Ledger) attempt(ctx context.Context, slot uint64, lines []byte) error {
	if err := l.store.backend.renewLease(ctx, l); err != nil {
		return err
	}
	publishing, cancel := context.WithTimeout(ctx, quickTimeout+time.Duration(len(lines)>>20)*time.Second)
	defer cancel()
	_, err := l.store.commits.Publish(publishing, l.subject(), lines, jetstream.WithExpectLastSequence(slot-1))
	if !lostRace(err) {
		return asRefusal(err)
	}
	// The commit that took the slot may be an earlier attempt of our own.
	reading, cancel := context.WithTimeout(ctx, slowTimeout)
	defer cancel()
	stored, err := l.stream.GetMsg(reading, slot)
	if err == nil && !bytes.Equal(stored.Data, lines) {
		return ErrTaken
	}
	return err
}

// Commit returns the lines in a slot that is known to be filled.
func (l *Ledger) Commit(ctx context.Context, slot uint64) ([]byte, error) {
	var m *jetstream.RawStreamMsg
	// A leader that has been replaced lacks the latest commits, and goes on answering until it hears
	// of the new leader. So a commit counts as missing only if it is still missing after an election.
	err := l.store.backend.retryThroughElection(ctx, slowTimeout, func(ctx context.Context) (err error) {
		if m, err = l.stream.GetMsg(ctx, slot); errors.Is(err, jetstream.ErrMsgNotFound) {
			_, leaderless := streamFromLeader(ctx, l.store.ledgers, ledgerStream(l.game))
			return cmp.Or(leaderless, err)
		}
		return err
	})
	if errors.Is(err, jetstream.ErrMsgNotFound) && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: commit %d is missing", ErrDamaged, slot)
	}
	if err != nil {
		return nil, fmt.Errorf("reading commit %d of %s: %w", slot, l.game, err)
	}
	if isTombstone(m.Data) {
		return nil, ErrDeleted
	}
	return m.Data, nil
}

// Commits yields the lines in the slots from first to last, and stops at an error.
func (l *Ledger) Commits(ctx context.Context, first, last uint64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for slot, bulkFrom := first, first; slot <= last; slot++ {
			if last-slot >= fewCommits && slot >= bulkFrom {
				for lines := range l.consume(ctx, slot, last) {
					if slot++; !yield(lines, nil) {
						return
					}
				}
				bulkFrom = slot + 64*fewCommits // while a node is lost, each try may cost a timeout
			}
			// A consumer skips a damaged message without an error. So the slot where
			// the consumer stopped is read by its number, which does report the damage.
			if slot <= last {
				if lines, err := l.Commit(ctx, slot); !yield(lines, err) || err != nil {
					return
				}
			}
		}
	}
}

// consume yields commits in bulk. It stops early, with no error, at a commit that is out of order or slow to arrive.
func (l *Ledger) consume(ctx context.Context, first, last uint64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		asking, cancel := context.WithTimeout(ctx, slowTimeout)
		defer cancel()
		consumer, err := l.stream.CreateConsumer(asking, jetstream.ConsumerConfig{
			DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: first, AckPolicy: jetstream.AckNonePolicy,
			MemoryStorage: true, Replicas: 1, InactiveThreshold: time.Minute,
		})
		if err != nil {
			return
		}
		defer func() {
			asking, cancel := context.WithTimeout(context.WithoutCancel(ctx), quickTimeout)
			defer cancel()
			_ = l.stream.DeleteConsumer(asking, consumer.CachedInfo().Name) // if this fails, the consumer expires by itself
		}()
		messages, err := consumer.Messages(jetstream.PullMaxBytes(2*maxPayload + 1<<10))
		if err != nil {
			return
		}
		defer messages.Stop()
		for slot := first; slot <= last && ctx.Err() == nil; slot++ {
			m, err := messages.Next(jetstream.NextMaxWait(slowTimeout))
			if err != nil {
				return
			}
			if meta, err := m.Metadata(); err != nil || meta.Sequence.Stream != slot || isTombstone(m.Data()) || !yield(m.Data()) {
				return
			}
		}
	}
}
