package cluster

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

// A trap takes from a wire one game's commits, or else their acknowledgements.
type trap struct {
	game   string
	stored bool         // it takes the acknowledgement, so the commit is stored
	left   atomic.Int32 // how many more it takes
	caught chan catch   // holds the first that it took

	back  atomic.Pointer[io.Writer] // the way to the server
	inbox atomic.Pointer[string]    // the id of its subscription to replies
}

var inboxSubscription = regexp.MustCompile(`^SUB _INBOX\.\w+\.\* +(\d+)`)

type catch struct {
	frame []byte
	on    io.Writer
}

func (p *trap) tap(frame []byte, on io.Writer) {
	if bytes.HasPrefix(frame, []byte("INFO")) {
		p.back.Store(&on)
	}
	if found := inboxSubscription.FindSubmatch(frame); found != nil {
		p.inbox.Store(new(string(found[1])))
	}
	wanted := bytes.HasPrefix(frame, []byte("HPUB larpledger.commits."+p.game+" "))
	if p.stored {
		wanted = bytes.Contains(frame, []byte(`"stream":"larp_ledger_`+p.game+`","seq"`))
	}
	if !wanted || p.left.Add(-1) < 0 {
		pass(frame, on)
		return
	}
	select {
	case p.caught <- catch{frame, on}:
	default:
	}
}

// A commitFault is a command whose commit a trap has just sprung on.
type commitFault struct {
	*trap
	catch
	server, rival *proctest.Server
	door          *wire
	answer        <-chan testkit.Answer
}

// Each fault returns the final answer to the command, which must count once.
var commitFaults = []struct {
	name    string
	lasting bool // the trap takes every try, until it is opened
	keyed   bool // the server cannot get over it alone, so the caller sends the command again
	rivals  int  // how many hits the rival stores
	cause   func(commitFault) testkit.Answer
}{
	{name: "lost", cause: func(f commitFault) testkit.Answer { return <-f.answer }},
	{name: "late", cause: func(f commitFault) testkit.Answer {
		defer pass(f.frame, f.on)
		return <-f.answer
	}},
	{name: "hung-up", cause: func(f commitFault) testkit.Answer {
		f.door.hangUp()
		return <-f.answer
	}},
	{name: "error", cause: func(f commitFault) testkit.Answer {
		const refusal = `{"error":{"code":503,"err_code":10077,"description":"the disk failed"}}`
		pass(fmt.Appendf(nil, "MSG %s %d\r\n%s\r\n", replyTo(f), len(refusal), refusal), *f.back.Load())
		return <-f.answer
	}},
	{name: "overtaken", lasting: true, rivals: 1, cause: func(f commitFault) testkit.Answer {
		hit(f.rival.Game(f.game))
		f.left.Store(0)
		pass(f.frame, f.on)
		return <-f.answer
	}},
	{name: "outage", lasting: true, keyed: true, cause: func(f commitFault) testkit.Answer {
		(<-f.answer).Want(http.StatusServiceUnavailable, "outcome_unknown")
		f.left.Store(0)
		return f.server.Game(f.game).WithKey("outage").Post("/damage", hitSal)
	}},
	{name: "killed", lasting: true, keyed: true, cause: func(f commitFault) testkit.Answer {
		f.server.Kill()
		return f.rival.Game(f.game).WithKey("killed").Post("/damage", hitSal)
	}},
}

// replyTo returns the subject and the subscription that the acknowledgement would have had.
func replyTo(f commitFault) string {
	words := strings.Fields(string(f.frame))
	if f.stored {
		return words[1] + " " + words[2]
	}
	return words[2] + " " + *f.inbox.Load()
}

func TestCommitFaults(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	for game, stored := range map[string]bool{"stored": true, "not-stored": false} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			f := commitFault{trap: &trap{game: game, stored: stored, caught: make(chan catch, 1)}, rival: c.serve(t)}
			newGame(f.rival, game)
			f.server, f.door = c.serveTapped(t, f.tap)
			var receipts []events.Receipt
			for _, fault := range commitFaults {
				t.Log(fault.name)
				from := f.probe(t)
				caller := f.server.Game(game)
				if fault.keyed {
					caller = caller.WithKey(fault.name)
				}
				f.spring(t, caller, fault.lasting)
				receipts = append(receipts, fault.cause(f).Want(http.StatusCreated).Receipt)
				if got, want := f.probe(t)-from-1, events.Seq(1+fault.rivals); got != want {
					t.Fatalf("%d hits were stored, want %d", got, want)
				}
			}
			f.rival.Audit(game, receipts...)
		})
	}
}

// probe stores an event through the rival, and returns its seq once the server has it too.
func (f *commitFault) probe(t *testing.T) events.Seq {
	t.Helper()
	f.left.Store(0)
	seq := hit(f.rival.Game(f.game)).Seq
	testkit.Eventually(t, "the server has caught up, or is killed", func() bool {
		a, err := f.server.Game(f.game).Try(t.Context(), http.MethodGet, fmt.Sprintf("?min_seq=%d", seq), "")
		return err != nil || a.Status == http.StatusOK
	})
	return seq
}

// spring sets the trap, sends a command, and returns once that is caught.
func (f *commitFault) spring(t *testing.T, caller testkit.Client, lasting bool) {
	t.Helper()
	if len(f.caught) > 0 {
		<-f.caught // a later try of the last command
	}
	if f.left.Store(1); lasting {
		f.left.Store(math.MaxInt32)
	}
	f.answer = aside(t, caller, http.MethodPost, "/damage", hitSal)
	select {
	case f.catch = <-f.caught:
	case a := <-f.answer:
		t.Fatalf("the command got past the trap: %d %s", a.Status, a.Body)
	}
}
