package cluster

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

var (
	seed   = flag.Uint64("seed", 1, "chooses the commands and the faults of TestHistory")
	rounds = flag.Int("rounds", 2, "how many faults TestHistory causes")
)

const (
	clients       = 6
	capacity      = 5
	storedInPhase = 60 // commands, before a fault is caused and again before it ends
)

var cast = [...]string{"ann", "bob", "cat"}

// A change is a command: damage, or healing if its amount is below 0.
type change struct{ character, amount int }

// An outcome is what a change was answered with.
type outcome struct {
	seq    events.Seq
	damage int
}

type modelState struct {
	head   events.Seq
	damage [len(cast)]int
}

// model describes a single server that takes one command at a time, starting from a ledger whose last event is head.
func model(head events.Seq) porcupine.Model {
	return porcupine.Model{
		Init: func() any { return modelState{head: head} },
		Step: func(state, input, output any) (bool, any) {
			w, c := state.(modelState), input.(change)
			w.head++
			w.damage[c.character] = min(max(w.damage[c.character]+c.amount, 0), capacity)
			return output == outcome{w.head, w.damage[c.character]}, w
		},
	}
}

// A crowd is a group of clients, who each send every request to a server picked at random.
type crowd struct {
	t       *testing.T
	servers [2]atomic.Pointer[proctest.Server]
	began   time.Time

	mu       sync.Mutex
	history  []porcupine.Operation
	receipts []events.Receipt
	latest   events.Receipt
	reads    int
}

func (c *crowd) pick(chance *rand.Rand) testkit.Client {
	return c.servers[chance.IntN(len(c.servers))].Load().Game("con")
}

func (c *crowd) play(playing context.Context, client int) {
	chance := rand.New(rand.NewPCG(*seed, uint64(client)))
	for n := 0; playing.Err() == nil && !c.t.Failed(); n++ {
		c.send(chance, client, fmt.Sprint(client, "-", n))
		c.read(chance)
	}
}

// send sends one command until it is answered, with one key, to either server.
func (c *crowd) send(chance *rand.Rand, client int, key string) {
	character, amount := chance.IntN(len(cast)), 1+chance.IntN(3)
	path, body := "/damage", fmt.Sprintf(`{"character": %q, "amount": %d, "cause": "play"}`, cast[character], amount)
	if chance.IntN(2) == 0 {
		path, amount = "/healing", -amount
	}
	op := porcupine.Operation{ClientId: client, Input: change{character, amount}, Call: int64(time.Since(c.began))}
	for c.t.Context().Err() == nil {
		// An impatient phone leaves its command in one server's hands while it tries the other.
		patient, cancel := context.WithTimeout(c.t.Context(), 3*time.Second)
		a, err := c.pick(chance).WithKey(key).Try(patient, http.MethodPost, path, body)
		cancel()
		if err != nil || a.Status == http.StatusServiceUnavailable {
			time.Sleep(20 * time.Millisecond)
			continue
		}
		if a.Status != http.StatusCreated {
			c.t.Errorf("%s %s: %d %s", path, body, a.Status, a.Body)
			return
		}
		op.Return = int64(time.Since(c.began))
		op.Output = outcome{a.Receipt.Seq, testkit.As[struct {
			Sheet sheet `json:"sheet"`
		}](a).Sheet.Damage}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.history, c.receipts = append(c.history, op), append(c.receipts, a.Receipt)
		if a.Receipt.Seq > c.latest.Seq {
			c.latest = a.Receipt
		}
		return
	}
}

// read asks for the head, with the latest receipt that any client has as min_seq.
func (c *crowd) read(chance *rand.Rand) {
	c.mu.Lock()
	least := c.latest
	c.mu.Unlock()
	a, err := c.pick(chance).Try(c.t.Context(), http.MethodGet, fmt.Sprintf("?min_seq=%d", least.Seq), "")
	if err != nil || a.Code == "behind" {
		return
	}
	var head events.Receipt
	if a.Status == http.StatusOK {
		head = testkit.As[summary](a).Head
	}
	if a.Status != http.StatusOK || head.Seq < least.Seq {
		c.t.Errorf("a read with min_seq=%d got %d %s", least.Seq, a.Status, a.Body)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reads, c.receipts = c.reads+1, append(c.receipts, head) // so verify finds a head that was never stored
}

func (c *crowd) awaitProgress() {
	c.t.Helper()
	stored := func() int {
		c.mu.Lock()
		defer c.mu.Unlock()
		return len(c.history)
	}
	for goal := stored() + storedInPhase; stored() < goal; {
		from := stored()
		testkit.Eventually(c.t, "another command is stored", func() bool { return stored() > from || c.t.Failed() })
		if c.t.Failed() {
			c.t.FailNow()
		}
	}
}

// causeFault causes one fault, and ends it once play has gone on. The first fault kills
// the leader, and the second cuts the leader off. The seed picks the later faults.
func (c *crowd) causeFault(nodes cluster, chance *rand.Rand, round int) {
	c.t.Helper()
	victim, fault := nodes.leader(c.t, "con"), round
	if round >= 2 {
		if fault = chance.IntN(4); chance.IntN(3) == 0 {
			victim = nodes.without(victim)[chance.IntN(2)]
		}
	}
	if fault == 3 {
		server := &c.servers[chance.IntN(len(c.servers))]
		c.t.Log("a server is killed")
		server.Load().Kill()
		c.awaitProgress()
		server.Store(nodes.serve(c.t))
		return
	}
	c.t.Log(victim.name, "is", []string{"killed", "cut off", "unplugged"}[fault])
	[]func(){victim.kill, victim.cutOff, victim.unplug}[fault]()
	c.awaitProgress()
	victim.revive(c.t)
}

func TestHistory(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t)
	c := &crowd{t: t, began: time.Now()}
	first := nodes.serve(t)
	c.servers[0].Store(first)
	c.servers[1].Store(nodes.serve(t))
	newGame(first, "con")
	for _, name := range cast {
		c.latest = first.Game("con").Post("/characters", "%s", strings.Replace(sal, "Sal", name, 1)).Want(http.StatusCreated).Receipt
	}
	oneServer := model(c.latest.Seq)

	playing, stop := context.WithCancel(t.Context())
	var players sync.WaitGroup
	t.Cleanup(players.Wait)
	for client := range clients {
		players.Go(func() { c.play(playing, client) })
	}
	chance := rand.New(rand.NewPCG(*seed, clients))
	for round := range *rounds {
		c.awaitProgress()
		c.causeFault(nodes, chance, round)
	}
	c.awaitProgress()
	stop()
	players.Wait()
	t.Logf("seed %d: %d commands and %d reads through %d faults", *seed, len(c.history), c.reads, *rounds)

	if !porcupine.CheckOperations(oneServer, c.history) || c.reads == 0 {
		t.Fatal("the history is not linearizable, or has no reads")
	}
	for fault, spoiled := range faultyVersions(c.history) {
		if porcupine.CheckOperations(oneServer, spoiled) {
			t.Errorf("the checker passes a history with %s", fault)
		}
	}
	for i := range c.servers {
		s := c.servers[i].Load()
		wantDamage(t, s.Game("con"), 0, c.latest)
		if head := get[summary](s.Game("con"), "").Head; head != c.latest {
			t.Errorf("the ledger ends at %v, and the last receipt is %v", head, c.latest)
		}
		ledger := s.Export("con")
		for receipts := range slices.Chunk(c.receipts, 5000) { // a command line has its limit
			proctest.Verify(t, ledger, receipts...).Want(0)
		}
	}
	wantFeed(t, connect(t, urls(nodes.clientWires()...)), c.servers[0].Load())
}

// faultyVersions returns copies of a correct history, each changed as one kind of bug would have left it.
func faultyVersions(history []porcupine.Operation) map[string][]porcupine.Operation {
	with := func(change func(op *porcupine.Operation)) []porcupine.Operation {
		spoiled := slices.Clone(history)
		change(&spoiled[storedInPhase])
		return spoiled
	}
	return map[string][]porcupine.Operation{
		"an event that no command accounts for": slices.Delete(slices.Clone(history), 0, 1),
		"two commands given one seq":            append(slices.Clone(history), history[0]),
		"a command ordered after later ones":    with(func(op *porcupine.Operation) { op.Call, op.Return = 0, 1 }),
		"a sheet that misses a command": with(func(op *porcupine.Operation) {
			answered := op.Output.(outcome)
			op.Output = outcome{answered.seq, answered.damage + 1}
		}),
	}
}
