package cluster

import (
	"bytes"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"larpledger/events/secrets"
	"larpledger/ops/testkit/proctest"
)

func TestReadsGoOnWhileTheBucketDoesNotAnswer(t *testing.T) {
	t.Parallel()
	n := newNode(t, "single")
	n.startAlone(t, "max_payload: 8MB")
	var deaf atomic.Bool
	asked := make(chan struct{}, 1)
	clientWire := newWire(t, addressOf(&n.clients), func(frame []byte, to io.Writer) {
		if !deaf.Load() || !bytes.Contains(frame, []byte(secrets.JoinKey("con", "idle"))) {
			pass(frame, to)
			return
		}
		select {
		case asked <- struct{}{}:
		default:
		}
	})
	s := proctest.Serve(t, "--admin-token", adminToken, "--nats", clientWire.address)
	newGame(s, "con")
	hit(s.Game("con"))

	for path, body := range map[string]string{
		"/healing":  `{"character": "sal", "amount": 1, "cause": "a salve"}`,
		"/disputes": `{"character": "sal", "question": "Was that a hit?"}`,
	} {
		deaf.Store(true)
		answer := sendInBackground(t, s.Game("con").WithKey(path), http.MethodPost, path, body)
		select {
		case <-asked:
		case a := <-answer:
			t.Fatalf("%s did not look for its key in the bucket: %d %s", path, a.Status, a.Body)
		}
		// A read that waited for the command would be answered only once the command had given up.
		s.Game("con").Get("/characters/sal").Want(http.StatusOK)
		deaf.Store(false)
		(<-answer).Want(http.StatusCreated)
		if len(asked) > 0 {
			<-asked // a later try
		}
	}
}
