package engine_test

import (
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

func TestNoTapWaitsForAPreview(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	sal := g.Cast(testkit.Sal)
	const rude = `{"amount": 0, "cause": "A rude word"}`
	first, second := sal.Post("/damage", rude).Want(http.StatusCreated).ID(), sal.Post("/damage", rude).Want(http.StatusCreated).ID()

	strike := engine.Request{Command: decide.Rule{Kind: events.Strike, Target: first, Reason: "Rude"}, DryRun: true}
	left, err := engine.Send(t.Context(), callerOf(t, s, g.GM), strike, func(v view.Viewer, _ engine.Done) ([]view.Entry, error) {
		sal.Post("/damage", rude).Want(http.StatusCreated)
		sal.Get("/entries/%d", first).Want(http.StatusOK, "A rude word")
		return v.EntriesSaying([]string{"A rude word"}, 5), nil
	})
	if err != nil || len(left) != 1 || left[0].ID != second {
		t.Errorf("the preview leaves %+v, %v; want only entry %d", left, err, second)
	}

	// The history is made on the same replica, which must have kept nothing of the preview.
	g.GM.Get("/export").Proves(g.GM.Fingerprint(), sal.Get("/characters/sal/record"))
}
