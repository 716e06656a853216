package engine

import (
	"context"
	"runtime"
	"sync"

	"larpledger/events"
	"larpledger/projections/problem"
)

// Download calls send once the caller's earlier downloads from the game have ended. A file is in
// memory until it has been sent, so one login must not have many. send builds the file with [Report].
func (c Caller) Download(ctx context.Context, send func() error) error {
	end, err := c.game.downloads.take(ctx, c.Author, 1)
	if err != nil {
		return err
	}
	defer end()
	return send()
}

// readsAtOnce is how many of one login's reads are worked on together.
var readsAtOnce = max(2, runtime.GOMAXPROCS(0)/2)

// TurnToRead waits until few of the caller's other reads are being answered, so that one login cannot take all of the
// server's time by asking for many long lists at once. The caller must call end, and may call it more than once.
func (c Caller) TurnToRead(ctx context.Context) (end func(), err error) {
	if c.game == nil {
		return func() {}, nil
	}
	return c.game.reads.take(ctx, c.Author, readsAtOnce)
}

// turns has a channel for each login, with a token in it for each turn that the login has taken.
type turns struct {
	mu    sync.Mutex // guards taken
	taken map[events.Author]chan struct{}
}

func (t *turns) take(ctx context.Context, login events.Author, atOnce int) (end func(), err error) {
	t.mu.Lock()
	if t.taken == nil {
		t.taken = map[events.Author]chan struct{}{}
	}
	if t.taken[login] == nil {
		t.taken[login] = make(chan struct{}, atOnce)
	}
	taken := t.taken[login]
	t.mu.Unlock()

	select {
	case taken <- struct{}{}:
		return sync.OnceFunc(func() { <-taken }), nil
	case <-ctx.Done():
		return nil, problem.Unavailable("overloaded", "This login's earlier requests have not ended yet. Try again when they have.")
	}
}
