// Package feed keeps a game's feed, the stream that other programs read, in step
// with its ledger. A feed that is lost or wrong is rebuilt, and play never waits for it.
package feed

import (
	"bytes"
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"larpledger/events"
	"larpledger/events/store"
)

const (
	window     = 2048                  // events sent before an acknowledgement is awaited
	linger     = 20 * time.Millisecond // lets many commits share one acknowledgement
	checkEvery = 5 * time.Second
	retryPause = 200 * time.Millisecond
)

// A Source is the ledger that a feed is copied from.
type Source struct {
	// Head returns the seq of the last event that this server has.
	Head func() events.Seq
	// Lines returns events exactly as stored.
	Lines func(ctx context.Context, seqs []events.Seq) ([]store.Line, error)
	// Refresh returns once this server has every event that other servers had committed before the call.
	Refresh func(ctx context.Context) error
	// CheckWhileIdle has the feed checked every few seconds even while the ledger does not grow.
	CheckWhileIdle bool
}

// A Copier copies one game's events to its feed.
type Copier struct {
	// These never change.
	feed      store.Feed
	source    Source
	checkRoom func() error
	log       *slog.Logger

	copied atomic.Int64 // the feed's last seq; only Run changes it
}

// NewCopier returns a copier, which adds nothing to the feed while checkRoom fails.
func NewCopier(feed store.Feed, source Source, checkRoom func() error, log *slog.Logger) *Copier {
	return &Copier{feed: feed, source: source, checkRoom: checkRoom, log: log}
}

// Lag returns how many events the feed lacks. Any goroutine may call it.
func (c *Copier) Lag() events.Seq { return max(c.source.Head()-events.Seq(c.copied.Load()), 0) }

// Run copies until ctx ends. changed must fire after the source has grown.
func (c *Copier) Run(ctx context.Context, changed <-chan struct{}) {
	var check <-chan time.Time // nil while no check is planned
	for checked := false; ctx.Err() == nil; {
		var err error
		if check == nil && (checked || c.source.CheckWhileIdle) {
			check = time.After(checkEvery)
		}
		if !checked {
			err = c.check(ctx)
		}
		if err == nil {
			err = c.catchUp(ctx)
		}
		wake, retry := changed, (<-chan time.Time)(nil)
		if checked = err == nil; !checked {
			// No warning: among several servers, it is usual to find that another got there first.
			c.log.Debug("the feed is behind", "error", err)
			wake, retry = nil, time.After(retryPause)
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-retry:
		case <-check:
			check, checked = nil, false
		}
	}
}

// check finds where the feed ends, and empties the feed if its last line differs from the ledger's.
func (c *Copier) check(ctx context.Context) error {
	last, err := c.feed.Last(ctx)
	// Another server may be ahead of this one, or may have deleted the game along with its feed.
	if err == nil && (last.Seq > c.source.Head() || last.Seq == 0) {
		err = c.source.Refresh(ctx)
	}
	if err != nil {
		return err
	}
	sound, err := c.soundUpTo(ctx, last)
	if err != nil {
		return err
	}
	if sound < last.Seq {
		last.Seq, err = 0, c.feed.Rebuild(ctx, sound)
	}
	c.copied.Store(int64(last.Seq))
	return err
}

// soundUpTo returns the last seq at which the feed has the same line as the ledger. Nothing
// is copied after a wrong line, so a binary search finds the first wrong line.
func (c *Copier) soundUpTo(ctx context.Context, last store.Line) (events.Seq, error) {
	good, bad := events.Seq(0), min(last.Seq, c.source.Head())+1
	for seq := bad - 1; seq > good; seq = (good + bad) / 2 {
		lines, err := c.source.Lines(ctx, []events.Seq{seq})
		text := last.Text
		if err == nil && seq != last.Seq {
			text, err = c.feed.Text(ctx, seq)
		}
		switch {
		case err != nil:
			return 0, err
		case bytes.Equal(lines[0].Text, text):
			good = seq
		default:
			bad = seq
		}
	}
	return good, nil
}

func (c *Copier) catchUp(ctx context.Context) error {
	for c.Lag() > 0 {
		if c.Lag() < window {
			time.Sleep(linger)
		}
		if err := c.copyWindow(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (c *Copier) copyWindow(ctx context.Context) error {
	if err := c.checkRoom(); err != nil {
		return err
	}
	after := events.Seq(c.copied.Load())
	seqs := make([]events.Seq, min(c.Lag(), window))
	for i := range seqs {
		seqs[i] = after + 1 + events.Seq(i)
	}
	lines, err := c.source.Lines(ctx, seqs)
	if err != nil {
		return err
	}
	if err := c.feed.Extend(ctx, lines); err != nil {
		return err
	}
	c.copied.Add(int64(len(lines)))
	return nil
}
