package engine_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"larpledger/api/download"
	"larpledger/api/engine"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

func wideLog(v view.Viewer) (string, error) {
	file, err := download.RulingsCSV(v, view.RulingFilter{Wide: true, Character: "sal"})
	return string(slices.Concat(file...)), err
}

func TestAReportIsOfOneMomentAndHoldsNothingUp(t *testing.T) {
	t.Parallel()
	s := testkit.Start(t)
	g := s.Admin.NewGame(testkit.SOPGame)
	g.Cast(testkit.Sal)
	gm := callerOf(t, s, g.GM)
	hit := g.GM.Post("/damage", `{"character": "sal", "amount": 1, "cause": "A rude word"}`).Want(http.StatusCreated).ID()
	reportNow := func(meanwhile func()) string {
		t.Helper()
		want, _ := engine.Read(gm, wideLog) // it fails as the report does
		got, err := engine.Report(gm, func(v view.Viewer) (string, error) {
			meanwhile()
			return wideLog(v)
		})
		if err != nil || got != want {
			t.Fatalf("the report is\n%s%v, and the game had\n%s", got, err, want)
		}
		return got
	}

	before := reportNow(func() {
		g.GM.Post("/damage", `{"character": "sal", "amount": 1, "cause": "A fall"}`).Want(http.StatusCreated)
		g.GM.Post("/rulings", `{"kind": "strike", "target": %d, "reason": "Rude"}`, hit).Want(http.StatusCreated)
	})
	if !strings.Contains(before, "A rude word") || strings.Contains(before, "A fall") {
		t.Errorf("the first report is\n%s", before)
	}
	if after := reportNow(func() {}); strings.Contains(after, "A rude word") || !strings.Contains(after, "A fall") {
		t.Errorf("the next report is\n%s", after)
	}

	// With the store gone, a replica that has been dropped cannot be made again, and the game itself is read.
	s.Running().Engine.Store.Close()
	fellBack := func() bool {
		reportNow(func() {})
		return strings.Contains(s.Log(), "play waits for a report")
	}
	if fellBack() {
		t.Error("the replica was not kept from one report to the next")
	}
	testkit.Eventually(t, "the replica is dropped", func() bool {
		s.Advance(10 * time.Minute)
		time.Sleep(time.Second) // each report puts it off again, so they must be few
		return fellBack()
	})
}
