package engine_test

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"

	"larpledger/api/engine"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

func TestALoginHasOneDownloadAtATime(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	sal, joey := g.Cast(testkit.Sal), g.Cast(testkit.Joey)
	caller := callerOf(t, s, sal)
	gone, hangUp := context.WithCancel(t.Context())
	hangUp()

	var second sync.WaitGroup
	_ = caller.Download(t.Context(), func() error {
		if err := caller.Download(gone, func() error { return nil }); codeOf(err) != "overloaded" {
			t.Errorf("a second download did not wait: %v", err)
		}
		// This history waits for its turn, and so has what is played meanwhile.
		second.Go(func() {
			if a, err := sal.Try(t.Context(), http.MethodGet, "/characters/sal/record", ""); err != nil || !strings.Contains(a.Body, "A fall") {
				t.Errorf("the history that waited is %s, %v", a.Body, err)
			}
		})
		joey.Get("/characters/joey/record").Want(http.StatusOK)
		sal.Post("/damage", `{"amount": 1, "cause": "A fall"}`).Want(http.StatusCreated)
		return nil
	})
	second.Wait()
}

func TestADownloadIsBuiltOnTheReplica(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	sal := g.Cast(testkit.Sal)

	// While the replica is busy the history waits, and a tap does not.
	var download sync.WaitGroup
	_, _ = engine.Report(callerOf(t, s, g.GM), func(view.Viewer) (bool, error) {
		download.Go(func() {
			if a, err := sal.Try(t.Context(), http.MethodGet, "/characters/sal/record", ""); err != nil || !strings.Contains(a.Body, "Fall 5") {
				t.Errorf("the history is %s, %v", a.Body, err)
			}
		})
		for i := range 6 {
			sal.Post("/damage", `{"amount": 0, "cause": "Fall %d"}`, i).Want(http.StatusCreated)
		}
		return true, nil
	})
	download.Wait()
}

func TestEveryPlayerGetsTheSamePublicCopy(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	players := make([]testkit.Client, 150)
	for i := range players {
		players[i] = g.Cast(fmt.Sprintf(`{"name": "Player %d", "attributes": {"strength": 3, "endurance": 2}}`, i))
	}
	rude := players[0].Post("/damage", `{"amount": 0, "cause": "A rude word"}`).Want(http.StatusCreated).ID()
	const path = "/export?copy=public"
	g.GM.Get(path).Want(http.StatusOK, "A rude word")
	players[0].Get(path).Want(http.StatusForbidden) // although a copy has been made

	g.GM.Post("/rulings", `{"kind": "strike", "target": %d, "reason": "Rude"}`, rude).Want(http.StatusCreated)
	g.Admin.Post("/close", "").Want(http.StatusCreated)
	g.Admin.Post("/publish", "").Want(http.StatusCreated)
	copies := make([]string, len(players))
	var together sync.WaitGroup
	for i, player := range players {
		together.Go(func() {
			a, _ := player.Try(t.Context(), http.MethodGet, path, "") // a failure leaves the copy empty
			copies[i] = a.Body
		})
	}
	together.Wait()

	want := g.GM.Get(path)
	want.Proves(g.GM.Fingerprint(), players[0].Get("/characters/player-0/record"))
	if strings.Contains(want.Body, "A rude word") {
		t.Error("the copy is from before the strike")
	}
	for i, got := range copies {
		if got != want.Body {
			t.Fatalf("player %d got %.200q", i, got)
		}
	}
	s.Running().Engine.Store.Close()
	if got := players[0].Get(path); got.Body != want.Body {
		t.Errorf("with the store gone, the copy is not the one that was kept: %.200q", got.Body)
	}
}

func TestOneLoginsReadsTakeTurns(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	sal, joey := g.Cast(testkit.Sal), g.Cast(testkit.Joey)
	caller := callerOf(t, s, sal)
	var ends []func()
	for range max(2, runtime.GOMAXPROCS(0)/2) {
		end, _ := caller.TurnToRead(t.Context())
		ends = append(ends, end)
	}

	// This list waits for a turn, and so has what is played meanwhile. Nobody else waits.
	var waiting sync.WaitGroup
	waiting.Go(func() {
		if a, err := sal.Try(t.Context(), http.MethodGet, "/entries", ""); err != nil || !strings.Contains(a.Body, "A fall") {
			t.Errorf("the list that waited is %s, %v", a.Body, err)
		}
	})
	for range 5 {
		joey.Get("/entries").Want(http.StatusOK)
	}
	sal.Post("/damage", `{"amount": 1, "cause": "A fall"}`).Want(http.StatusCreated)
	for _, end := range ends {
		end()
	}
	waiting.Wait()
}
