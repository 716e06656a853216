package store

import (
	"context"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"

	"larpledger/events/host"
)

// Any user may ask every node for the figures of their own account.
const (
	probeSubject = "$SYS.REQ.ACCOUNT.PING.STATZ"
	probeRequest = `{"include_unused": true}`
)

func (c *cluster) missingNodes() int { return c.replicas - int(c.presentNodes.Load()) }

// watchQuorum counts the NATS nodes that can be reached through the node that we are connected
// to, until ctx ends. A node that is cut off from the rest keeps its clients, who could then store
// nothing for as long as the cut lasts. So watchQuorum moves our connection to another node.
func (c *cluster) watchQuorum(ctx context.Context, conn *nats.Conn, log *slog.Logger) {
	for cutOff := 0; host.Pause(ctx, quickTimeout/2); {
		present := countNodes(conn, c.replicas)
		c.presentNodes.Store(int32(present))
		// If no node answers at all, our user may not ask, or the connection is lost already.
		if present == 0 || present >= majority(c.replicas) || len(conn.Servers()) == 1 {
			cutOff = 0
			continue
		}
		if cutOff++; cutOff == 2 {
			log.Warn("our NATS node cannot reach most of the others; trying another", "node", conn.ConnectedServerName())
		}
		if cutOff >= 2 { // a single low count may only mean a busy machine
			_ = conn.ForceReconnect() // fails only once the store is closed
		}
	}
}

// countNodes returns how many nodes answer in time, up to most.
func countNodes(conn *nats.Conn, most int) (present int) {
	answers, err := conn.SubscribeSync(conn.NewInbox())
	if err != nil {
		return 0
	}
	defer func() { _ = answers.Unsubscribe() }() // fails only once the store is closed
	err = conn.PublishRequest(probeSubject, answers.Subject, []byte(probeRequest))
	for deadline := time.Now().Add(quickTimeout); err == nil && present < most; {
		if _, err = answers.NextMsg(time.Until(deadline)); err == nil {
			present++
		}
	}
	return present
}
