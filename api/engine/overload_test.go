package engine_test

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

func callerOf(t *testing.T, s *testkit.Server, c testkit.Client) engine.Caller {
	t.Helper()
	caller, err := s.Running().Engine.Identify(t.Context(), c.Token)
	if err != nil {
		t.Fatal(err)
	}
	return caller
}

func codeOf(err error) string {
	if p, ok := errors.AsType[*problem.Problem](err); ok {
		return p.Code
	}
	return ""
}

// stallingDamage holds up the writer, and is then refused because it has no amount.
type stallingDamage struct {
	decide.Damage
	stall func()
}

func (d stallingDamage) Touches(*projections.Game, events.Author) []string {
	d.stall()
	return nil
}

func TestOverloadIsRefusedAtOnce(t *testing.T) {
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	gm, head := callerOf(t, s, g.GM), g.Head()

	stalled, release := make(chan struct{}), make(chan struct{})
	stall := stallingDamage{stall: func() {
		close(stalled)
		<-release
	}}
	go func() {
		_, _ = engine.Send(t.Context(), gm, engine.Request{Command: stall}, func(view.Viewer, engine.Done) (bool, error) { return true, nil })
	}()
	<-stalled
	gone, hangUp := context.WithCancel(t.Context())
	hangUp()
	overloaded := false
	for sent := 0; sent < 10_000 && !overloaded; sent++ {
		_, err := engine.Send(gone, gm, engine.Request{Command: decide.Tick{}}, func(view.Viewer, engine.Done) (bool, error) { return true, nil })
		overloaded = codeOf(err) == "overloaded"
	}
	close(release)
	if !overloaded {
		t.Fatal("the queue has no end")
	}
	testkit.Eventually(t, "commands are taken again", func() bool { return g.GM.Post("/ticks", "").Status == http.StatusCreated })
	if now := g.Head(); now.Seq != head.Seq+1 {
		t.Errorf("the ledger went from seq %d to %d, with commands that nobody waited for", head.Seq, now.Seq)
	}
	wantVerified(t, g)
}

func TestOnePhoneHasItsLimits(t *testing.T) {
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	sal, joey := g.Cast(testkit.Sal), g.Cast(testkit.Joey)
	caller := callerOf(t, s, sal)
	var err error
	for watchers := 0; watchers < 1000 && err == nil; watchers++ {
		_, err = caller.Watch(make(chan struct{}, 1)) // none of them ever reads
	}
	if codeOf(err) != "too_many" {
		t.Errorf("a thousand live streams for one character got %v", err)
	}
	const scratch = `{"character": %q, "amount": 0, "cause": "a scratch"}`
	for range 50 {
		sal.Post("/damage", scratch, "sal").Want(http.StatusCreated)
	}
	sal.Post("/damage", scratch, "sal").Refused(http.StatusTooManyRequests, "too_many")
	joey.Post("/damage", scratch, "joey").Want(http.StatusCreated)
	wantVerified(t, g)
}
