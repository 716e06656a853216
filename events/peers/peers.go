// Package peers deals with the other servers that share a store: it hears of
// their commits, and takes turns with them. A busy server always has a commit in
// flight, so without turns the other servers would never catch up in time to win a slot.
//
// A ledger's correctness depends on nothing here, since notices may be lost. The
// ledger is correct because each commit names the slot that it expects to fill.
package peers

import (
	"context"
	"sync/atomic"
	"time"

	"larpledger/events/store"
)

// A server that has lost a race asks the others to wait, for longer after each loss.
const (
	waitPerLoss = 50 * time.Millisecond
	longestWait = time.Second
)

// Peers are one game's writers on other servers, as this server's writer sees them.
// Any goroutine may call [Peers.SuspectAhead]. Only the game's writer may call the other methods.
type Peers struct {
	ledger *store.Ledger
	ahead  chan struct{}

	waitUntil atomic.Pointer[time.Time] // set by the listener while a peer has asked for a turn
	losses    int                       // how many races this server has lost in a row; only the writer uses it
}

// New returns the peers that share a ledger. Their notices are ignored until [Peers.Listen] is called.
func New(ledger *store.Ledger) *Peers {
	return &Peers{ledger: ledger, ahead: make(chan struct{}, 1)}
}

// Listen takes in the peers' notices until ctx ends. It calls lastSlot, from
// another goroutine, for the last slot that this server has.
func (p *Peers) Listen(ctx context.Context, lastSlot func() uint64) error {
	return p.ledger.OnPeerNotice(ctx, func(notice store.PeerNotice) {
		if notice.Wait > 0 {
			p.waitUntil.Store(new(time.Now().Add(min(notice.Wait, longestWait))))
			return
		}
		p.waitUntil.Store(nil)
		if notice.Filled > lastSlot() {
			p.SuspectAhead()
		}
	})
}

// Ahead fires when a peer may have a commit that this server lacks.
func (p *Peers) Ahead() <-chan struct{} { return p.ahead }

// SuspectAhead makes [Peers.Ahead] fire. It never waits.
func (p *Peers) SuspectAhead() {
	select {
	case p.ahead <- struct{}{}:
	default:
	}
}

// GiveWay waits for a peer that has asked for a turn, unless this server has
// asked too. It reports whether a peer may now be ahead.
func (p *Peers) GiveWay() (ahead bool) {
	until := p.waitUntil.Swap(nil)
	if until == nil || p.losses > 0 {
		return false
	}
	select {
	case <-p.ahead:
		return true
	case <-time.After(time.Until(*until)):
		return false
	}
}

// AskForTurn asks the peers to hold back, after this server has lost a race.
func (p *Peers) AskForTurn() {
	p.losses++
	p.ledger.AskToWait(time.Duration(p.losses) * waitPerLoss)
}

// EndTurn notes that this server has committed, or no longer has anything to commit.
func (p *Peers) EndTurn() { p.losses = 0 }
