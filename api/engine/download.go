package engine

import (
	"context"
	"sync"

	"larpledger/events"
	"larpledger/projections/problem"
)

// Download calls send once the caller's earlier downloads from the game have ended. A file is in
// memory until it has been sent, so one login must not have many. send builds the file with [Report].
func (c Caller) Download(ctx context.Context, send func() error) error {
	turn := c.game.downloads.turnOf(c.Author)
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		return send()
	case <-ctx.Done():
		return problem.Unavailable("overloaded", "This login's last download has not ended yet. Try again when it has.")
	}
}

// downloadTurns has a channel for each login, which is full during that login's download.
type downloadTurns struct {
	mu    sync.Mutex // guards turns
	turns map[events.Author]chan struct{}
}

func (d *downloadTurns) turnOf(login events.Author) chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.turns == nil {
		d.turns = map[events.Author]chan struct{}{}
	}
	if d.turns[login] == nil {
		d.turns[login] = make(chan struct{}, 1)
	}
	return d.turns[login]
}
