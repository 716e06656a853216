package store

import (
	"bytes"
	"context"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
)

// News is what the servers that share a ledger tell each other. It may be lost:
// it makes them quicker and fairer, and nothing else rests on it.
type News struct {
	Filled uint64        // the sender has committed to this slot, or
	Wait   time.Duration // it lost a race, and asks the others to hold back for up to this long
}

const waitPrefix = "wait "

func (l *Ledger) newsSubject() string { return "larpledger.news." + l.game }

func (l *Ledger) tell(text string) { _ = l.store.ledgers.Conn().Publish(l.newsSubject(), []byte(text)) }

// AskToWait asks the other servers to hold back until this one has committed.
func (l *Ledger) AskToWait(atMost time.Duration) { l.tell(waitPrefix + atMost.String()) }

// OnNews calls heard with the other servers' news, until ctx ends.
func (l *Ledger) OnNews(ctx context.Context, heard func(News)) error {
	sub, err := l.store.ledgers.Conn().Subscribe(l.newsSubject(), func(m *nats.Msg) {
		var news News
		var err error
		if text, asks := bytes.CutPrefix(m.Data, []byte(waitPrefix)); asks {
			news.Wait, err = time.ParseDuration(string(text))
		} else {
			news.Filled, err = strconv.ParseUint(string(text), 10, 64)
		}
		if err == nil {
			heard(news)
		}
	})
	if err == nil {
		context.AfterFunc(ctx, func() { _ = sub.Unsubscribe() }) // fails only once the store is closed
	}
	return err
}
