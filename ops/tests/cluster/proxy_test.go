package cluster

import (
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

func TestLosingAServerBehindTheProxy(t *testing.T) {
	t.Parallel()
	proctest.Need(t, "caddy", "caddy")
	c := startCluster(t)
	first, second := c.serve(t), c.serve(t)
	newGame(first, "con")
	front := second.Client
	front.URL = startProxy(t, first, second)
	before := hit(front.Game("con"))

	first.Kill()
	lost := time.Now()
	var after testkit.Answer
	testkit.Eventually(t, "a command gets through", func() bool {
		after = front.Game("con").WithKey("after").Post("/damage", hitSal)
		return after.Status != http.StatusBadGateway // it went down a connection that had just died
	})
	t.Logf("writes resumed after %.1f s", time.Since(lost).Seconds())
	wantDamage(t, front.Game("con"), 2, after.Want(http.StatusCreated).Receipt)
	second.Audit("con", before, after.Receipt)
}

// startProxy checks and runs the shipped Caddyfile, and returns its address.
func startProxy(t *testing.T, servers ...*proctest.Server) string {
	t.Helper()
	address, home := freeAddress(t), t.TempDir()
	host, port, _ := net.SplitHostPort(address) // it came from a listener
	var behind []string
	for _, s := range servers {
		behind = append(behind, strings.TrimPrefix(s.URL, "http://"))
	}
	caddy := func(verb string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "caddy", verb, "--config", "../../../ops/Caddyfile")
		cmd.Env = []string{"HOME=" + home, "PROXY_BIND=" + host, "PROXY_PORT=" + port, "PROXY_SERVERS=" + strings.Join(behind, " ")}
		return cmd
	}
	if out, err := caddy("validate").CombinedOutput(); err != nil {
		t.Fatalf("caddy validate: %v\n%s", err, out)
	}
	proxy := caddy("run")
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = proxy.Wait() }) // the test's end kills it
	testkit.Eventually(t, "the proxy listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return "http://" + address
}
