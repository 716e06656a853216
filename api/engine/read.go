package engine

import (
	"context"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

// catchUpWait is how long a read waits for its min_seq.
const catchUpWait = 2 * time.Second

// A Reader is [Read] or [Report].
type Reader[T any] func(c Caller, look func(view.Viewer) (T, error)) (T, error)

// Read calls look with the caller's view. The game's writer waits meanwhile, and look must not keep the view.
// On a cluster, if look fails because it cannot find something, this server catches up and calls look again.
func Read[T any](c Caller, look func(view.Viewer) (T, error)) (T, error) {
	return readCaughtUp(c, look, read)
}

func readCaughtUp[T any](c Caller, look func(view.Viewer) (T, error), read Reader[T]) (T, error) {
	seen, err := read(c, look)
	if err == nil {
		return seen, nil
	}
	if err := c.game.deployment.refreshAfterMiss(c.game, err); err != nil {
		return seen, err
	}
	return read(c, look)
}

func read[T any](c Caller, look func(view.Viewer) (T, error)) (T, error) {
	c.game.mu.RLock()
	defer c.game.mu.RUnlock()
	if err := c.check(); err != nil {
		var none T
		return none, err
	}
	return look(c.game.viewer(c.Author))
}

// Options returns what the caller can do. Each question takes the lock that
// [Read] holds, so no question may be asked inside a Read.
func (c Caller) Options() decide.Options {
	return decide.NewOptions(func(ask func(decide.Env) error) error {
		_, err := read(c, func(v view.Viewer) (struct{}, error) {
			fold := c.game.fold
			return struct{}{}, ask(decide.Env{Game: fold, By: c.Author, Now: v.Now, Next: fold.Chain().Head.Seq + 1, ClockAhead: v.ClockAhead})
		})
		return err
	})
}

// Head returns the seq of the game's last event, which is no secret, or a problem once the login has ended.
func (c Caller) Head() (events.Seq, error) {
	c.game.mu.RLock()
	defer c.game.mu.RUnlock()
	return c.game.fold.Chain().Head.Seq, c.check()
}

// Await returns once this server has the event at seq, or a problem if that takes too long.
func (c Caller) Await(ctx context.Context, seq events.Seq) error {
	g := c.game
	if seq == 0 || g.head() >= seq {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, catchUpWait)
	defer cancel()
	changed, leave := g.watchers.join()
	defer leave()
	for g.peers.SuspectAhead(); g.head() < seq; {
		select {
		case <-changed:
		case <-ctx.Done():
			return problem.Unavailable("behind", "This server has the ledger up to seq %d, not yet %d. Try again.", g.head(), seq)
		}
	}
	return nil
}
