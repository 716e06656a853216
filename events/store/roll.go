package store

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// Any user may ask every node for the figures of their own account.
const (
	rollSubject  = "$SYS.REQ.ACCOUNT.PING.STATZ"
	rollQuestion = `{"include_unused": true}`
)

// A roll counts the nodes that can be reached through ours. A node that is cut
// off from the rest keeps its clients, who could then store nothing for as long
// as the cut lasts. So the roll moves the connection to another.
type roll struct {
	present atomic.Int32
	stop    context.CancelFunc
}

func keepRoll(conn *nats.Conn, replicas int, log *slog.Logger) *roll {
	ctx, stop := context.WithCancel(context.Background())
	r := &roll{stop: stop}
	r.present.Store(int32(replicas))
	go func() {
		for alone := 0; pause(ctx, quickTimeout/2); {
			present := callRoll(conn, replicas)
			r.present.Store(int32(present))
			// With no answer at all, the question is forbidden or the connection is lost already.
			if present == 0 || present >= majority(replicas) || len(conn.Servers()) == 1 {
				alone = 0
				continue
			}
			if alone++; alone == 2 {
				log.Warn("our NATS node cannot reach most of the others; trying another", "node", conn.ConnectedServerName())
			}
			if alone >= 2 { // once may be a busy machine
				_ = conn.ForceReconnect() // fails only once the store is closed
			}
		}
	}()
	return r
}

// callRoll returns how many nodes answer in time, up to most.
func callRoll(conn *nats.Conn, most int) (present int) {
	answers, err := conn.SubscribeSync(conn.NewInbox())
	if err != nil {
		return 0
	}
	defer func() { _ = answers.Unsubscribe() }() // fails only once the store is closed
	err = conn.PublishRequest(rollSubject, answers.Subject, []byte(rollQuestion))
	for deadline := time.Now().Add(quickTimeout); err == nil && present < most; {
		if _, err = answers.NextMsg(time.Until(deadline)); err == nil {
			present++
		}
	}
	return present
}

// MissingNodes returns how many fewer NATS nodes are answering than a ledger has replicas.
func (s *Store) MissingNodes() int {
	if s.roll == nil {
		return 0
	}
	return s.replicas - int(s.roll.present.Load())
}
