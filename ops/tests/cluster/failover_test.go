package cluster

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

// The worst node to lose leads the ledger, and is the one that the server is connected to.
func TestLosingTheLeader(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*node){"killed": (*node).kill, "unplugged": (*node).unplug, "cut off": (*node).cutOff} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := startCluster(t)
			first := c.serve(t)
			newGame(first, "con")
			leader := c.leader(t, "con")
			s := c.serveThrough(t, leader)
			before := hit(first.Game("con"))
			first.Kill()

			lose(leader)
			lost := time.Now()
			after := hit(s.Game("con"))
			t.Logf("writes resumed after %.1f s", time.Since(lost).Seconds())
			testkit.Eventually(t, "the metric shows the loss", func() bool { return reportsMissingNodes(s, 1) })

			leader.revive(t)
			testkit.Eventually(t, "the metric shows the return", func() bool { return reportsMissingNodes(s, 0) })
			wantDamage(t, s.Game("con"), 2, after)
			s.Audit("con", before, after)
		})
	}
}

func reportsMissingNodes(s *proctest.Server, nodes int) bool {
	return strings.Contains(s.Get("/metrics").Body, fmt.Sprintf("\nlarpledger_missing_nats_nodes %d\n", nodes))
}

// serveThrough starts a server that knows every node, and is connected to one of them.
func (c cluster) serveThrough(t *testing.T, first *node) *proctest.Server {
	t.Helper()
	var open atomic.Bool
	clientWires := []*wire{first.clientWire}
	for _, n := range c.without(first) {
		clientWires = append(clientWires, newWire(t, func() string {
			if !open.Load() {
				return ""
			}
			return n.clientWire.address
		}, nil))
	}
	defer open.Store(true)
	return serve(t, clientWires...)
}

// A leader that is cut off goes on answering for a while after it is replaced.
func TestServerLeftWithAnOldLeader(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	s := c.serve(t)
	newGame(s, "con")
	leader := c.leader(t, "con")
	stranded := serve(t, leader.clientWire)

	leader.cutOff()
	joey := s.Game("con").Post("/characters", `{"name": "Joey", "attributes": {"strength": 1}}`).Want(http.StatusCreated)
	stranded.Game("con").Get("/characters/sal").Want(http.StatusOK)
	missed := sendInBackground(t, stranded.Game("con"), http.MethodGet, "/characters/joey", "")
	(<-sendInBackground(t, stranded.Game("con"), http.MethodGet, fmt.Sprintf("?min_seq=%d", joey.Receipt.Seq), "")).Want(http.StatusServiceUnavailable, `"behind"`)
	leader.revive(t)
	if a := <-missed; a.Status != http.StatusOK && a.Status != http.StatusServiceUnavailable {
		t.Errorf("the stranded server said of Joey: %d %s", a.Status, a.Body)
	}
	wantDamage(t, stranded.Game("con"), 0, joey.Receipt)
	stranded.Audit("con", joey.Receipt)
}

func TestEverythingLosesPower(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	s := c.serve(t)
	newGame(s, "con")
	before := hit(s.Game("con").WithKey("hit"))
	s.Kill()
	for _, n := range c {
		n.kill()
	}

	// The server comes back first, and finds no node; then one that cannot lead alone; then two.
	started := make(chan struct{})
	knocked := make(chan struct{}, 1)
	clientWire := newWire(t, func() string {
		select {
		case knocked <- struct{}{}:
		default:
		}
		return addressOf(&c[0].clients)()
	}, nil)
	go func() {
		defer close(started)
		for _, n := range c[:2] {
			<-knocked
			n.start(t)
		}
	}()
	s = serve(t, clientWire)
	<-started
	if !strings.Contains(s.Output(), "waiting for NATS") {
		t.Errorf("the server did not say that it was waiting:\n%s", s.Output())
	}
	if again := hit(s.Game("con").WithKey("hit")); again != before {
		t.Errorf("a repeat got the receipt %v, want %v", again, before)
	}
	after := hit(s.Game("con"))
	wantDamage(t, s.Game("con"), 2, after)
	s.Audit("con", before, after)
}
