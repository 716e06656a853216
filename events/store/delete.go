package store

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A game is deleted by committing a tombstone to its ledger. The tombstone races
// for its slot as any commit does, and no writer commits after a tombstone. The ledger
// is erased last of all, so after a crash the tombstone shows that the deletion is unfinished.

// ErrDeleted says that a ledger ends in a tombstone, or has been erased since it was opened.
var ErrDeleted = errors.New("the game is deleted")

// tombstone is the start of a tombstone's line. An earlier release refuses the line, because it does not know the type.
const tombstone = `{"v":1,"type":"game.deleted"`

const (
	// lifeKey names a random value in a stream's metadata. The value tells the stream from that of a deleted game with the same id.
	lifeKey = "larpledger.life"
	// On a cluster, a server commits only within lifeLease of seeing that a stream still has the value that it had when the server opened it.
	lifeLease = 2 * time.Second
	// DeletionGrace is how long a tombstone must stay on a cluster before the game is erased, so that every server has stopped writing.
	DeletionGrace = lifeLease + quickTimeout
)

// Delete commits a tombstone to the next slot, as [Ledger.Append] does.
func (l *Ledger) Delete(ctx context.Context, slot uint64) error {
	// The nonce makes each tombstone different, so two servers cannot both believe that theirs was stored.
	return l.Append(ctx, slot, fmt.Appendf(nil, `%s,"nonce":%q}`+"\n", tombstone, rand.Text()))
}

func isTombstone(lines []byte) bool { return bytes.HasPrefix(lines, []byte(tombstone)) }

// Deleted reports whether the ledger is there, and ends in a tombstone.
func (l *Ledger) Deleted(ctx context.Context) (bool, error) {
	length, err := l.Length(ctx)
	if errors.Is(err, ErrDeleted) {
		return false, nil
	} else if err != nil || length == 0 {
		return false, err
	}
	switch _, err := l.Commit(ctx, length); {
	case errors.Is(err, ErrDeleted):
		return true, nil
	case errors.Is(err, ErrDamaged):
		return false, nil
	default:
		return false, err
	}
}

// checkLife takes the stream and the error from opening the ledger's stream again. It returns
// [ErrDeleted] if the stream that the ledger first opened has been erased, or replaced by a new game's.
func (l *Ledger) checkLife(ctx context.Context, now jetstream.Stream, err error) error {
	if errors.Is(err, jetstream.ErrStreamNotFound) && l.store.unlisted(ctx, l.subject()) {
		// Erasing removes the mark first. So if the mark is still there, the stream was lost and not erased.
		if mark, err := l.store.marks.read(ctx, l.game); err == nil && mark == nil {
			return ErrDeleted
		}
	}
	if err != nil {
		return err
	}
	if now.CachedInfo().Config.Metadata[lifeKey] != l.life {
		return ErrDeleted
	}
	l.seenAlive.Store(new(time.Now()))
	return nil
}

// SetMark is [Store.SetMark], but fails if this ledger has been erased. Otherwise a server
// that was cut off could store a deleted game's mark for a new game with the same id.
func (l *Ledger) SetMark(ctx context.Context, m Mark) error {
	if err := l.store.backend.renewLease(ctx, l); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, quickTimeout) // a later try could outlast the DeletionGrace
	defer cancel()
	return l.store.SetMark(ctx, l.game, m)
}

// EraseLedger removes a game's mark, and then its ledger.
func (s *Store) EraseLedger(ctx context.Context, game string) error {
	if err := s.marks.erase(ctx, game); err != nil {
		return fmt.Errorf("erasing the mark of %s: %w", game, err)
	}
	s.log.Debug("stored", "step", "a mark's erasure")
	return s.eraseStream(ctx, s.ledgers, ledgersAccount, ledgerStream(game))
}

// Erase removes the feed, with its consumers.
func (f Feed) Erase(ctx context.Context) error {
	return f.store.eraseStream(ctx, f.store.feeds, feedsAccount, f.name())
}

// EraseSecrets removes the secrets whose keys start with a prefix.
func (s *Store) EraseSecrets(ctx context.Context, prefix string) error {
	err := s.backend.retryThroughElection(ctx, slowTimeout, func(ctx context.Context) error { return s.secrets.erase(ctx, prefix) })
	if err != nil {
		return fmt.Errorf("erasing the secrets %s*: %w", prefix, err)
	}
	return nil
}

func (s *Store) eraseStream(ctx context.Context, js jetstream.JetStream, account, name string) error {
	err := s.backend.retryThroughElection(ctx, slowTimeout, func(ctx context.Context) error {
		if err := js.DeleteStream(ctx, name); !errors.Is(err, jetstream.ErrStreamNotFound) {
			return err
		}
		return nil
	})
	if err == nil {
		err = s.backend.removeLeftovers(ctx, account, name)
	}
	if err != nil {
		return fmt.Errorf("erasing the stream %s: %w", name, err)
	}
	s.log.Debug("stored", "step", "a stream's erasure", "stream", name)
	return nil
}
