package cluster

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"larpledger/ops/testkit"
)

func TestADeletedGameIsGoneFromEveryServer(t *testing.T) {
	if t.Parallel(); testing.Short() {
		t.Skip("it waits for the other servers to stop")
	}
	c := startCluster(t)
	a, b := c.serve(t), c.serve(t)
	var cutOff atomic.Bool
	stale, _ := c.serveTapped(t, func(frame []byte, to io.Writer) {
		if !cutOff.Load() || !bytes.Contains(frame, []byte("_con")) && !bytes.Contains(frame, []byte(".con")) {
			pass(frame, to)
		}
	})
	const name, fay = `{"name": "Con"}`, `{"name": "Fay", "player": "Philippa Quennell", "attributes": {}}`
	newGame(a, "con")
	old := a.Game("con").Post("/characters", fay).Want(http.StatusCreated).Token
	stream := b.Game("con").As(old).Stream("")
	stale.Game("con").As(old).Get("").Want(http.StatusOK)

	cutOff.Store(true)
	a.Game("con").Post("/delete", name).Want(http.StatusCreated)
	b.Game("con").Post("/delete", name).Want(http.StatusNotFound)
	b.Game("con").As(old).Get("").Want(http.StatusUnauthorized)
	if seq, data := stream.Next(); seq != 0 {
		t.Errorf("a stream goes on with %s", data)
	}
	js := connect(t, urls(c.clientWires()...))
	wantNothingLeft(t, js)

	// The new ledger is as long as the old, so its next slot is the one that the stale server expects.
	newGame(b, "con")
	b.Game("con").Post("/characters", `{"name": "Fay", "attributes": {}}`).Want(http.StatusCreated)
	late := sendInBackground(t, stale.Game("con").As(old), http.MethodPost, "/damage", `{"amount": 1}`)
	cutOff.Store(false)
	if answer := <-late; answer.Status == http.StatusCreated {
		t.Errorf("an old login played in the new game: %s", answer.Body)
	}
	testkit.Eventually(t, "the stale server has the new game", func() bool {
		return stale.Game("con").As(old).Get("").Status == http.StatusUnauthorized && stale.Game("con").Get("").Status == http.StatusOK
	})
	a.Audit("con", hit(stale.Game("con")))
	wantFeed(t, js, a)

	// A server that dies as it deletes leaves the rest to the others.
	a.Game("con").Post("/close", "").Want(http.StatusCreated)
	sendInBackground(t, a.Game("con"), http.MethodPost, "/delete", name)
	testkit.Eventually(t, "the tombstone is stored", func() bool { return b.Game("con").Get("").Status == http.StatusNotFound })
	a.Kill()
	testkit.Eventually(t, "the ledger is erased", func() bool {
		_, err := js.Stream(t.Context(), "larp_ledger_con")
		return errors.Is(err, jetstream.ErrStreamNotFound)
	})
	wantNothingLeft(t, js)
}

func wantNothingLeft(t *testing.T, js jetstream.JetStream) {
	t.Helper()
	for name := range js.StreamNames(t.Context()).Name() {
		info := must(must(js.Stream(t.Context(), name)).Info(t.Context(), jetstream.WithSubjectFilter(">")))
		for subject := range info.State.Subjects {
			name += " " + subject
		}
		if strings.Contains(name, "con") {
			t.Errorf("this is left: %s", name)
		}
	}
}
