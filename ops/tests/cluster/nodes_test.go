package cluster

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

const (
	shippedSettings = "../../../ops/nats/nats.conf"
	password        = "0123-password-of-the-tests"
	adminToken      = "admin-token-of-the-tests"
)

var (
	natsServer = sync.OnceValues(func() (string, error) { return proctest.Build("nats-server", "github.com/nats-io/nats-server/v2") })
	listening  = regexp.MustCompile(`Listening for (client|route) connections on (\S+)`)
)

// A node is a nats-server process. It keeps its store when it is started again.
type node struct {
	name, dir string
	env       []string
	cmd       *exec.Cmd

	clients, peers atomic.Pointer[string] // where it listens, or nil while it is down
	clientWire     *wire                  // for clients
	routes         []*wire                // to and from the other nodes
}

func addressOf(p *atomic.Pointer[string]) func() string {
	return func() string {
		if address := p.Load(); address != nil {
			return *address
		}
		return ""
	}
}

func newNode(t *testing.T, name string) *node {
	t.Helper()
	n := &node{name: name, dir: t.TempDir()}
	n.clientWire = newWire(t, addressOf(&n.clients), nil)
	t.Cleanup(n.kill)
	return n
}

func (n *node) write(t *testing.T, name string, text []byte) (path string) {
	t.Helper()
	path = filepath.Join(n.dir, name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func natsCommand(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	if testing.Short() {
		t.Skip("elections are too slow for -short")
	}
	binary, err := natsServer()
	if err != nil {
		t.Fatalf("building nats-server: %v", err)
	}
	cmd := exec.Command(binary, args...)
	cmd.Env = env
	return cmd
}

// start runs the node with the nats.conf in its folder.
func (n *node) start(t *testing.T) {
	t.Helper()
	log := n.write(t, "log", nil)
	n.cmd = natsCommand(t, n.env, "--config", filepath.Join(n.dir, "nats.conf"), "--log", log)
	if err := n.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, n.name+" listens", func() bool {
		text, _ := os.ReadFile(log) // it was made above
		for _, found := range listening.FindAllStringSubmatch(string(text), -1) {
			map[string]*atomic.Pointer[string]{"client": &n.clients, "route": &n.peers}[found[1]].Store(&found[2])
		}
		return n.clients.Load() != nil && (n.routes == nil || n.peers.Load() != nil)
	})
}

// kill is kill -9.
func (n *node) kill() {
	n.clients.Store(nil)
	n.peers.Store(nil)
	if n.cmd != nil {
		_ = n.cmd.Process.Kill() // it may have ended already
		_ = n.cmd.Wait()
		n.cmd = nil
	}
}

// cutOff disconnects the node from the other nodes. Its clients can still reach it.
func (n *node) cutOff() {
	for _, route := range n.routes {
		route.cut()
	}
}

// unplug leaves the node silent to all, as when its machine loses power.
func (n *node) unplug() {
	n.cutOff()
	n.clientWire.cut()
}

// revive undoes kill, cutOff or unplug.
func (n *node) revive(t *testing.T) {
	t.Helper()
	n.clientWire.mend()
	for _, route := range n.routes {
		route.mend()
	}
	if n.cmd == nil {
		n.start(t)
	}
}

// A cluster is three nodes, with a wire from each to each.
type cluster []*node

// newCluster returns nodes that are not started yet.
func newCluster(t *testing.T) cluster {
	t.Helper()
	c := cluster{newNode(t, "nats1"), newNode(t, "nats2"), newNode(t, "nats3")}
	nowhere := newWire(t, func() string { return "" }, nil) // so that no node learns a way round the wires
	for _, from := range c {
		var routes []string
		for _, to := range c.without(from) {
			route := newWire(t, addressOf(&to.peers), nil)
			from.routes, to.routes = append(from.routes, route), append(to.routes, route)
			routes = append(routes, fmt.Sprintf(`"nats://route:%s@%s"`, password, route.address))
		}
		from.env = environment(from.name, routes...)
		from.write(t, "nats.conf", settingsWith(t,
			"\nport: 4222", "\nlisten: \"127.0.0.1:-1\"",
			"http_port: 8222", "",
			"port: 6222", fmt.Sprintf(`listen: "127.0.0.1:-1", advertise: %q`, nowhere.address),
			"store_dir: /data", fmt.Sprintf("store_dir: %q", from.dir)))
	}
	return c
}

func environment(name string, routes ...string) []string {
	return []string{"NATS_NAME=" + name, `NATS_PASSWORD="` + password + `"`, "NATS_ROUTES=[" + strings.Join(routes, ", ") + "]"}
}

// settingsWith returns the shipped settings, with other addresses and another folder.
func settingsWith(t *testing.T, oldNew ...string) []byte {
	t.Helper()
	text, err := os.ReadFile(shippedSettings)
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(oldNew, 2) {
		if strings.Count(string(text), pair[0]) != 1 {
			t.Fatalf("%s must have %q once", shippedSettings, pair[0])
		}
	}
	return []byte(strings.NewReplacer(oldNew...).Replace(string(text)))
}

func startCluster(t *testing.T) cluster {
	t.Helper()
	c := newCluster(t)
	for _, n := range c {
		n.start(t)
	}
	return c
}

func (c cluster) without(n *node) cluster {
	return slices.DeleteFunc(slices.Clone(c), func(other *node) bool { return other == n })
}

func (c cluster) clientWires() (clientWires []*wire) {
	for _, n := range c {
		clientWires = append(clientWires, n.clientWire)
	}
	return clientWires
}

func urls(clientWires ...*wire) string {
	var all []string
	for _, clientWire := range clientWires {
		all = append(all, "nats://larpledger:"+password+"@"+clientWire.address)
	}
	return strings.Join(all, ",")
}

// serve starts a larpledger server that reaches the cluster by any of some wires.
func serve(t *testing.T, clientWires ...*wire) *proctest.Server {
	t.Helper()
	s := proctest.Serve(t, "--nats", urls(clientWires...), "--replicas", "3", "--admin-token", adminToken)
	s.Patient = true
	return s
}

func (c cluster) serve(t *testing.T) *proctest.Server {
	t.Helper()
	return serve(t, c.clientWires()...)
}

// serveTapped starts a server with a tap on its only connection to the cluster.
func (c cluster) serveTapped(t *testing.T, tap tap) (*proctest.Server, *wire) {
	t.Helper()
	clientWire := newWire(t, addressOf(&c[0].clients), tap)
	return serve(t, clientWire), clientWire
}

func connect(t *testing.T, urls string, options ...nats.Option) jetstream.JetStream {
	t.Helper()
	conn, err := nats.Connect(urls, options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	if err != nil {
		t.Fatal(err)
	}
	return js
}

// leader waits until every node has all of a game's ledger, and returns the node that leads the ledger's stream.
func (c cluster) leader(t *testing.T, game string) (leader *node) {
	t.Helper()
	js := connect(t, urls(c.clientWires()...))
	defer js.Conn().Close()
	testkit.Eventually(t, "every replica is current", func() bool {
		stream, err := js.Stream(t.Context(), "larp_ledger_"+game)
		if err != nil {
			return false
		}
		group := stream.CachedInfo().Cluster
		i := slices.IndexFunc(c, func(n *node) bool { return n.name == group.Leader })
		if i >= 0 {
			leader = c[i]
		}
		return i >= 0 && len(group.Replicas) == 2 &&
			!slices.ContainsFunc(group.Replicas, func(p *jetstream.PeerInfo) bool { return p.Offline || !p.Current })
	})
	return leader
}

func TestShippedSettingsAreValid(t *testing.T) {
	t.Parallel()
	env := environment("nats1", `"nats://route:x@127.0.0.1:6222"`)
	if out, err := natsCommand(t, env, "-t", "--config", shippedSettings).CombinedOutput(); err != nil {
		t.Errorf("nats-server -t: %v\n%s", err, out)
	}
	env = slices.Delete(env, 1, 2)
	if out, err := natsCommand(t, env, "-t", "--config", shippedSettings).CombinedOutput(); err == nil || !strings.Contains(string(out), "NATS_PASSWORD") {
		t.Errorf("with no password, nats-server -t said %s", out)
	}
}
