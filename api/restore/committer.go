package restore

import (
	"context"
	"time"

	"larpledger/events/store"
)

// commitBytes keeps commits small, because reading one event fetches its whole commit.
const commitBytes = 128 << 10

// commitTimeout ends a restore onto a disk that has filled up or stopped answering.
const commitTimeout = 30 * time.Second

// A committer packs whole commands into the commits of a new ledger.
type committer struct {
	store   *store.Store
	game    string
	ledger  *store.Ledger
	slots   uint64
	waiting []byte
}

func (c *committer) add(ctx context.Context, command []byte) error {
	// The engine expects the command that made a game to have the first slot to itself.
	if c.slots == 0 || len(c.waiting)+len(command) > commitBytes {
		if err := c.flush(ctx); err != nil {
			return err
		}
	}
	c.waiting = append(c.waiting, command...)
	return nil
}

func (c *committer) flush(ctx context.Context) (err error) {
	if len(c.waiting) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	if c.ledger == nil {
		if c.ledger, err = c.store.Ledger(ctx, c.game, true); err != nil {
			return err
		}
	}
	c.slots++
	err = c.ledger.Append(ctx, c.slots, c.waiting)
	c.waiting = nil
	return err
}
