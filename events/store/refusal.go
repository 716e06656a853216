package store

import (
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// A leader that is out of room refuses once and steps down. So refusals count only once they have lasted for refusedAfter.
	refusedAfter = time.Second
	// A stream whose disk has failed does not answer at all. Silence counts after silentAfter, which is longer than any election.
	silentAfter = 3 * electionTimeout
	// refusedPause replaces retryPause during a refusal, which may last for hours.
	refusedPause = 500 * time.Millisecond
)

// A refusal is NATS's answer to a publish that it would not store.
type refusal struct{ answer *jetstream.APIError }

func (r refusal) Error() string { return r.answer.Description }
func (r refusal) Unwrap() error { return r.answer }

// asRefusal wraps the error of a publish as a refusal, if the error is an answer from NATS.
func asRefusal(err error) error {
	if answer, ok := errors.AsType[*jetstream.APIError](err); ok {
		return refusal{answer}
	}
	return err
}

// Refusal returns why NATS keeps failing to store the commit in flight, such as a sealed stream or
// full storage, or else nil. [Ledger.Append] goes on sending that commit,
// so the refusal ends by itself once its cause is mended.
func (l *Ledger) Refusal() error {
	if cause := l.refusal.Load(); cause != nil {
		return *cause
	}
	return nil
}

// noteFailure sets the ledger's refusal, if a commit has been failing for too long to be a passing fault.
func (l *Ledger) noteFailure(err error, failingFor time.Duration) {
	switch _, refused := errors.AsType[refusal](err); {
	case refused && failingFor >= refusedAfter:
	case failingFor >= silentAfter && l.Refusal() == nil:
		err = fmt.Errorf("no commit has been acknowledged for over %s (%w)", silentAfter, err)
	default:
		return
	}
	if l.refusal.Swap(&err) == nil {
		l.store.log.Error("NATS will not store a commit; sending it until it does", "game", l.game, "error", err)
	}
}
