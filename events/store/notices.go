package store

import (
	"bytes"
	"context"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
)

// A PeerNotice is a message between the servers that share a ledger. Exactly one of its fields
// is set. A notice may be lost: notices only make the servers quicker and fairer to each other.
type PeerNotice struct {
	Filled uint64        // the sender has committed to this slot
	Wait   time.Duration // the sender lost a race, and asks the others to hold back for up to this long
}

const waitPrefix = "wait "

// Servers of different releases may share a ledger, so the subject must not change.
func (l *Ledger) noticeSubject() string { return "larpledger.news." + l.game }

func (l *Ledger) notifyPeers(text string) {
	_ = l.store.ledgers.Conn().Publish(l.noticeSubject(), []byte(text)) // a notice may be lost
}

// AskToWait asks the other servers to hold back until this one has committed.
func (l *Ledger) AskToWait(atMost time.Duration) { l.notifyPeers(waitPrefix + atMost.String()) }

// OnPeerNotice calls heard with each notice from another server, until ctx ends.
func (l *Ledger) OnPeerNotice(ctx context.Context, heard func(PeerNotice)) error {
	sub, err := l.store.ledgers.Conn().Subscribe(l.noticeSubject(), func(m *nats.Msg) {
		var notice PeerNotice
		var err error
		if text, asks := bytes.CutPrefix(m.Data, []byte(waitPrefix)); asks {
			notice.Wait, err = time.ParseDuration(string(text))
		} else {
			notice.Filled, err = strconv.ParseUint(string(text), 10, 64)
		}
		if err == nil {
			heard(notice)
		}
	})
	if err == nil {
		context.AfterFunc(ctx, func() { _ = sub.Unsubscribe() }) // fails only once the store is closed
	}
	return err
}
