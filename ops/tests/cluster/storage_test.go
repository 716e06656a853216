package cluster

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/pagetest"
	"larpledger/ops/testkit/proctest"
)

// await waits until the answer at a path says something.
func await(t *testing.T, c testkit.Client, path, says string) {
	t.Helper()
	testkit.Eventually(t, path+" says "+says, func() bool { return strings.Contains(c.Get("%s", path).Body, says) })
}

func TestALastingRefusalIsNamedAndEndsByItself(t *testing.T) {
	t.Parallel()
	n := newNode(t, "single")
	n.startAlone(t, "max_payload: 8MB")
	s := proctest.Serve(t, "--admin-token", adminToken, "--nats", n.clientWire.address)
	await(t, s.API(), "/upkeep", "disk_unwatched")
	newGame(s, "con")
	newGame(s, "sealed")
	js := connect(t, n.clientWire.address)
	config := must(js.Stream(t.Context(), "larp_ledger_con")).CachedInfo().Config
	full := config
	full.MaxMsgs = 2
	must(js.UpdateStream(t.Context(), full))

	keyed := s.Game("con").WithKey("once")
	first := sendInBackground(t, keyed, http.MethodPost, "/damage", hitSal)
	await(t, s.Client, "/metrics", "larpledger_refused_ledgers 1")
	s.Get("/readyz").Want(http.StatusOK) // or a proxy would keep the other game's players out too
	keyed.Post("/damage", hitSal).Want(http.StatusServiceUnavailable, "store_refused", "maximum messages exceeded")
	desk := pagetest.NewBrowser(t, s.URL, adminToken)
	desk.Want(desk.Send("/g/con/", nil), http.StatusOK, "NATS refuses to store its events: maximum messages exceeded")
	s.API().Get("/games").Want(http.StatusOK)
	hit(s.Game("sealed"))

	must(js.UpdateStream(t.Context(), config))
	await(t, s.Client, "/metrics", "larpledger_refused_ledgers 0")
	<-first
	wantDamage(t, s.Game("con"), 1, hit(keyed))

	config = must(js.Stream(t.Context(), "larp_ledger_sealed")).CachedInfo().Config
	config.Sealed = true
	must(js.UpdateStream(t.Context(), config))
	s.Game("sealed").Post("/damage", hitSal).Want(http.StatusServiceUnavailable, "store_refused", "sealed stream")
}

func TestAClustersStorageIsWatched(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	setQuota := func(from, to string) {
		for _, n := range c {
			settings := string(must(os.ReadFile(filepath.Join(n.dir, "nats.conf"))))
			n.write(t, "nats.conf", []byte(strings.Replace(settings, "max_file: "+from, "max_file: "+to, 1)))
		}
	}
	setQuota("27GB", "6MB")
	for _, n := range c {
		n.start(t)
	}
	s := c.serve(t)
	newGame(s, "con")
	s.API().Get("/upkeep").Want(http.StatusOK, `"disk":"ok"`, `"warnings":[]`)

	// Of each node's 2 MiB, a quarter is low and an eighth is full.
	js := connect(t, urls(c.clientWires()...))
	must(js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "filler", Replicas: 3}))
	must(js.Publish(t.Context(), "filler", make([]byte, 1600<<10)))
	await(t, s.Client, "/metrics", `larpledger_disk{state="low"} 1`)
	hit(s.Game("con"))
	must(js.Publish(t.Context(), "filler", make([]byte, 250<<10)))
	await(t, s.API(), "/upkeep", "The NATS cluster's storage is full")
	impatient := s.Game("con")
	impatient.Patient = false
	impatient.Post("/damage", hitSal).Refused(http.StatusServiceUnavailable, "disk_full")

	setQuota("6MB", "60MB")
	for _, n := range c {
		if err := n.cmd.Process.Signal(syscall.SIGHUP); err != nil {
			t.Fatal(err)
		}
	}
	wantDamage(t, s.Game("con"), 2, hit(s.Game("con")))
}
