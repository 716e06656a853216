package cluster

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

// wantFeed waits until the feed of the game con is its ledger: each line at its seq, under its type.
func wantFeed(t *testing.T, js jetstream.JetStream, s *proctest.Server) {
	t.Helper()
	const game = "con"
	lines := readLines(t, s.Export(game))
	testkit.Eventually(t, "the feed is the ledger", func() bool {
		stream, err := js.Stream(t.Context(), "larp_feed_"+game)
		if err != nil || stream.CachedInfo().State.LastSeq != uint64(len(lines)) {
			return false
		}
		for i, line := range lines {
			e, err := events.Parse([]byte(line))
			if err != nil {
				t.Fatal(err)
			}
			m, err := stream.GetMsg(t.Context(), uint64(i+1))
			if err != nil || string(m.Data) != line || m.Subject != fmt.Sprintf("larp.%s.%s", game, e.Data.Type()) {
				return false
			}
		}
		return true
	})
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener := proctest.TakePort(t)
	defer listener.Close()
	return listener.Addr().String()
}

// serveFeed starts a server on embedded NATS, and connects to it as the user feed.
func serveFeed(t *testing.T, data string, options ...nats.Option) (*proctest.Server, jetstream.JetStream) {
	t.Helper()
	address := freeAddress(t)
	s := proctest.Serve(t, "--data", data, "--nats-listen", address, "--feed-password", password)
	return s, connect(t, address, append(options, nats.UserInfo("feed", password), nats.NoReconnect())...)
}

func fight(t *testing.T, s *proctest.Server) events.Receipt {
	t.Helper()
	joey := testkit.As[sheet](s.Game("con").Post("/characters", `{"name": "Joey", "attributes": {"strength": 3}}`).Want(http.StatusCreated))
	return s.Game("con").Post("/contests", `{"actor": {"character": %q, "attribute": "strength"}, "opponent": {"character": "sal", "attribute": "strength"}}`,
		joey.ID).Want(http.StatusCreated).Receipt
}

func TestFeedIsRebuilt(t *testing.T) {
	t.Parallel()
	data, earlier := t.TempDir(), filepath.Join(t.TempDir(), "feeds")
	feeds := filepath.Join(data, "jetstream", "feeds")
	s, js := serveFeed(t, data)
	newGame(s, "con")
	for _, mishap := range []func() error{
		func() error { return os.CopyFS(earlier, os.DirFS(feeds)) },
		func() error { return errors.Join(os.RemoveAll(feeds), os.CopyFS(feeds, os.DirFS(earlier))) }, // behind
		func() error { return os.RemoveAll(feeds) },                                                   // lost
	} {
		fight(t, s)
		wantFeed(t, js, s)
		s.Stop()
		if err := mishap(); err != nil {
			t.Fatal(err)
		}
		s, js = serveFeed(t, data)
		wantFeed(t, js, s)
	}
	s.Audit("con")
}

func TestFeedUserOnlyReadsTheFeed(t *testing.T) {
	t.Parallel()
	refusals := make(chan error, 16)
	s, js := serveFeed(t, t.TempDir(), nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { refusals <- err }))
	conn := js.Conn()
	newGame(s, "con")
	wantFeed(t, js, s)

	follower, err := js.OrderedConsumer(t.Context(), "larp_feed_con", jetstream.OrderedConsumerConfig{FilterSubjects: []string{"larp.con.card.drawn"}})
	if err != nil {
		t.Fatal(err)
	}
	receipt := fight(t, s)
	if m, err := follower.Next(jetstream.FetchMaxWait(time.Minute)); err != nil || !strings.Contains(string(m.Data()), `"card":`) {
		t.Errorf("following the feed gave %v, %v", m, err)
	}

	wantRefusal := func(subject string, err error) {
		t.Helper()
		if err == nil {
			select {
			case err = <-refusals:
			case <-time.After(time.Minute):
			}
		}
		if !errors.Is(err, nats.ErrPermissionViolation) || !strings.Contains(err.Error(), subject) {
			t.Errorf("%s: got %v, want a refusal", subject, err)
		}
	}
	for _, subject := range []string{
		"larp.con.card.drawn", "larpledger.commits.con", "$KV.larp_secrets.admin-token", "$JS.API.STREAM.CREATE.mine",
		"$JS.API.STREAM.DELETE.larp_feed_con", "$JS.API.STREAM.PURGE.larp_feed_con", "$JS.API.STREAM.UPDATE.larp_feed_con", "$JS.API.STREAM.MSG.DELETE.larp_feed_con",
	} {
		wantRefusal(subject, conn.Publish(subject, []byte("{}")))
	}
	for _, subject := range []string{"larpledger.>", "$KV.>", ">"} {
		_, err := conn.SubscribeSync(subject)
		wantRefusal(subject, err)
	}
	for _, name := range []string{"larp_ledger_con", "KV_larp_secrets"} {
		if _, err := js.Stream(t.Context(), name); !errors.Is(err, jetstream.ErrStreamNotFound) {
			t.Errorf("opening %s: got %v, want no such stream", name, err)
		}
	}
	for _, login := range [][2]string{{"", ""}, {"feed", "wrong"}, {"feeds", password}, {"ledgers", password}} {
		if _, err := nats.Connect(conn.ConnectedAddr(), nats.UserInfo(login[0], login[1])); !errors.Is(err, nats.ErrAuthorization) {
			t.Errorf("logging in as %q: got %v, want a refusal", login, err)
		}
	}
	wantFeed(t, js, s)
	s.Audit("con", receipt)
}

func TestAnAnswerCannotBeSentIntoTheFeed(t *testing.T) {
	t.Parallel()
	s, js := serveFeed(t, t.TempDir())
	newGame(s, "con")
	wantFeed(t, js, s)
	conn := js.Conn()
	made := must(js.Stream(t.Context(), "larp_feed_con")).CachedInfo().Created
	pulling := must(js.CreateConsumer(t.Context(), "larp_feed_con", jetstream.ConsumerConfig{Durable: "bot"}))
	pushed := must(must(conn.JetStream()).SubscribeSync("larp.con.>", nats.Durable("display"), nats.EnableFlowControl(), nats.IdleHeartbeat(time.Second)))
	wantNext := func(seq uint64) {
		t.Helper()
		pull, push := must(pulling.Next(jetstream.FetchMaxWait(testkit.Timeout))), must(pushed.NextMsg(testkit.Timeout))
		if err := errors.Join(pull.DoubleAck(t.Context()), push.AckSync()); err != nil {
			t.Fatal(err)
		}
		if a, b := must(pull.Metadata()).Sequence.Stream, must(push.Metadata()).Sequence.Stream; a != seq || b != seq {
			t.Fatalf("the consumers got seq %d and %d, want %d", a, b, seq)
		}
	}
	wantNext(1)
	wantNext(2)

	answers := must(conn.SubscribeSync("larp.con.stray"))
	if err := conn.PublishRequest("$JS.API.STREAM.INFO.larp_feed_con", answers.Subject, nil); err != nil {
		t.Fatal(err)
	}
	must(answers.NextMsg(testkit.Timeout))
	live := must(conn.SubscribeSync("larp.con.damage.dealt"))
	must(conn.RTT())
	hit(s.Game("con"))
	must(live.NextMsg(testkit.Timeout))
	wantFeed(t, js, s)
	wantNext(3)
	if now := must(js.Stream(t.Context(), "larp_feed_con")).CachedInfo().Created; !now.Equal(made) {
		t.Error("the feed was made afresh")
	}
}

func TestDurableConsumersOutliveARebuild(t *testing.T) {
	t.Parallel()
	n := newNode(t, "single")
	n.startAlone(t, "max_payload: 8MB")
	s := proctest.Serve(t, "--admin-token", adminToken, "--nats", n.clientWire.address)
	newGame(s, "con")
	js := connect(t, n.clientWire.address)
	wantFeed(t, js, s)
	config := jetstream.ConsumerConfig{Durable: "bot"}
	bot := must(js.CreateConsumer(t.Context(), "larp_feed_con", config))
	must(js.CreatePushConsumer(t.Context(), "larp_feed_con", jetstream.ConsumerConfig{Durable: "display", DeliverSubject: "display"}))
	next := func() jetstream.Msg {
		m := must(bot.Next(jetstream.FetchMaxWait(testkit.Timeout)))
		if err := m.DoubleAck(t.Context()); err != nil {
			t.Fatal(err)
		}
		return m
	}
	next()
	next()
	must(js.Publish(t.Context(), "larp.con.stray", []byte("stray")))
	receipt := hit(s.Game("con"))
	hit(s.Game("con"))
	wantFeed(t, js, s)

	must(js.PushConsumer(t.Context(), "larp_feed_con", "display"))
	must(js.CreateOrUpdateConsumer(t.Context(), "larp_feed_con", config)) // as a bot does when it starts
	if e := must(events.Parse(next().Data())); e.Receipt() != receipt {
		t.Errorf("the bot went on at seq %d, want %d", e.Seq, receipt.Seq)
	}
}

func TestNoPortUnlessAsked(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("this test reads /proc")
	}
	withFeed, _ := serveFeed(t, t.TempDir())
	if without, with := countPorts(t, proctest.Serve(t)), countPorts(t, withFeed); without != 1 || with != 2 {
		t.Errorf("a server listens on %d ports, and on %d with --nats-listen; want 1 and 2", without, with)
	}
}

// countPorts counts a process's sockets that are listening.
func countPorts(t *testing.T, s *proctest.Server) (count int) {
	t.Helper()
	const stateColumn, inodeColumn, listens = 3, 9, "0A"
	process := fmt.Sprintf("/proc/%d/", s.Process.Pid)
	owned := map[string]bool{}
	files, _ := filepath.Glob(process + "fd/*") // the pattern is sound
	for _, file := range files {
		target, _ := os.Readlink(file) // it may have been closed
		owned[target] = true
	}
	tables, _ := filepath.Glob(process + "net/tcp*")
	for _, table := range tables {
		for _, row := range readLines(t, table) {
			if cells := strings.Fields(row); cells[stateColumn] == listens && owned["socket:["+cells[inodeColumn]+"]"] {
				delete(owned, "socket:["+cells[inodeColumn]+"]") // a table that changes can repeat a row
				count++
			}
		}
	}
	return count
}
