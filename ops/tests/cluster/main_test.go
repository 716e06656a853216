// Package cluster has only tests. They run larpledger servers and NATS nodes as
// real processes on loopback, with the settings in ops/nats, and cause faults.
package cluster

import (
	"flag"
	"fmt"
	"net/http"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/ops/testkit/proctest"
)

func TestMain(m *testing.M) {
	// Most of the time goes in waiting for elections.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	proctest.Main(m)
}

const (
	sal    = `{"name": "Sal", "attributes": {"strength": 3, "endurance": 2}}`
	hitSal = `{"character": "sal", "amount": 1}`
)

// newGame makes a game with ticks by hand, and the character Sal.
func newGame(s *proctest.Server, id string) {
	s.API().Post("/games", `{"id": %q, "name": "Con", "ruleset": "sop", "healing": {"mode": "manual"}}`, id).Want(http.StatusCreated)
	s.Game(id).Post("/characters", sal).Want(http.StatusCreated)
}

// hit deals Sal one damage, and returns the receipt.
func hit(c testkit.Client) events.Receipt {
	return c.Post("/damage", hitSal).Want(http.StatusCreated).Receipt
}

// wantDamage checks Sal's sheet, once the server has the event of a receipt.
func wantDamage(t *testing.T, c testkit.Client, want int, since events.Receipt) {
	t.Helper()
	if got := get[sheet](c, fmt.Sprintf("/characters/sal?min_seq=%d", since.Seq)).Damage; got != want {
		t.Errorf("Sal has %d damage, want %d", got, want)
	}
}

// A summary is what tests read of a game.
type summary struct {
	ID    string         `json:"id"`
	State string         `json:"state"`
	Head  events.Receipt `json:"head"`
}

// A sheet is what tests read of a character.
type sheet struct {
	ID     string `json:"id"`
	Damage int    `json:"damage"`
	Player string `json:"player"`
}

type list[T any] struct {
	Items []T `json:"items"`
}

func get[T any](c testkit.Client, path string) T {
	return testkit.As[T](c.Get("%s", path))
}

// sendInBackground sends a request once, in the background. If it gets no answer, the status is 0.
func sendInBackground(t *testing.T, c testkit.Client, method, path, body string) <-chan testkit.Answer {
	t.Helper()
	answer := make(chan testkit.Answer, 1)
	go func() {
		a, _ := c.Try(t.Context(), method, path, body) // a status of 0 shows the failure
		answer <- a
	}()
	return answer
}
