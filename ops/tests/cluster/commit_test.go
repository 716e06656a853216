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

// A trap is a tap that intercepts one game's commits, or else their acknowledgements.
type trap struct {
	game   string
	stored bool             // the trap intercepts the acknowledgement, so the commit is stored
	left   atomic.Int32     // how many more frames to intercept
	caught chan caughtFrame // holds the first frame that was intercepted

	back  atomic.Pointer[io.Writer] // the connection to the server
	inbox atomic.Pointer[string]    // the id of the server's subscription to replies
}

var inboxSubscription = regexp.MustCompile(`^SUB _INBOX\.\w+\.\* +(\d+)`)

type caughtFrame struct {
	frame []byte
	to    io.Writer
}

func (p *trap) tap(frame []byte, to io.Writer) {
	if bytes.HasPrefix(frame, []byte("INFO")) {
		p.back.Store(&to)
	}
	if found := inboxSubscription.FindSubmatch(frame); found != nil {
		p.inbox.Store(new(string(found[1])))
	}
	wanted := bytes.HasPrefix(frame, []byte("HPUB larpledger.commits."+p.game+" "))
	if p.stored {
		wanted = bytes.Contains(frame, []byte(`"stream":"larp_ledger_`+p.game+`","seq"`))
	}
	if !wanted || p.left.Add(-1) < 0 {
		pass(frame, to)
		return
	}
	select {
	case p.caught <- caughtFrame{frame, to}:
	default:
	}
}

// A commitFault is a command whose commit a trap has just intercepted.
type commitFault struct {
	*trap
	caughtFrame
	server, rival *proctest.Server
	clientWire    *wire
	answer        <-chan testkit.Answer
}

// Each fault returns the final answer to the command, which must count once.
var commitFaults = []struct {
	name    string
	lasting bool // the trap intercepts every try, until the fault switches the trap off
	keyed   bool // the server cannot recover by itself, so the caller sends the command again
	rivals  int  // how many hits the rival stores
	cause   func(commitFault) testkit.Answer
}{
	{name: "lost", cause: func(f commitFault) testkit.Answer { return <-f.answer }},
	{name: "late", cause: func(f commitFault) testkit.Answer {
		defer pass(f.frame, f.to)
		return <-f.answer
	}},
	{name: "hung-up", cause: func(f commitFault) testkit.Answer {
		f.clientWire.hangUp()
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
		pass(f.frame, f.to)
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
			f := commitFault{trap: &trap{game: game, stored: stored, caught: make(chan caughtFrame, 1)}, rival: c.serve(t)}
			newGame(f.rival, game)
			f.server, f.clientWire = c.serveTapped(t, f.tap)
			var receipts []events.Receipt
			for _, fault := range commitFaults {
				t.Log(fault.name)
				from := f.probe(t)
				caller := f.server.Game(game)
				if fault.keyed {
					caller = caller.WithKey(fault.name)
				}
				f.sendIntoTrap(t, caller, fault.lasting)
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

// sendIntoTrap sets the trap, sends a command, and returns once the trap has caught a frame.
func (f *commitFault) sendIntoTrap(t *testing.T, caller testkit.Client, lasting bool) {
	t.Helper()
	if len(f.caught) > 0 {
		<-f.caught // a later try of the last command
	}
	if f.left.Store(1); lasting {
		f.left.Store(math.MaxInt32)
	}
	f.answer = sendInBackground(t, caller, http.MethodPost, "/damage", hitSal)
	select {
	case f.caughtFrame = <-f.caught:
	case a := <-f.answer:
		t.Fatalf("the command got past the trap: %d %s", a.Status, a.Body)
	}
}
