package engine_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"larpledger/api/server"
	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/audit"
	"larpledger/projections/view"
)

const (
	day  = 24 * time.Hour
	year = 365 * day

	decree = `{"kind": "decree", "reason": "The bar is open"}`
)

// A laptop has a clock that can be set, and an uptime that cannot.
type laptop struct {
	*testkit.Server
	uptime atomic.Int64
}

func startLaptop(t *testing.T) *laptop {
	t.Helper()
	l := new(laptop)
	l.Server = testkit.Start(t, func(c *server.Config) {
		c.Uptime = func() time.Duration { return time.Duration(l.uptime.Load()) }
	})
	return l
}

// wait lets time really pass.
func (l *laptop) wait(d time.Duration) {
	l.uptime.Add(int64(d))
	l.Advance(d)
}

func (l *laptop) warnsOfClock() bool {
	return slices.ContainsFunc(testkit.As[view.Upkeep](l.Admin.Get("/upkeep")).Warnings,
		func(w view.Warning) bool { return w.Code == "clock_wrong" })
}

func wantVerified(t *testing.T, g testkit.Game) {
	t.Helper()
	report, err := audit.Verify(strings.NewReader(g.Export()), []events.Receipt{g.Head()})
	if err != nil || !report.Passed() {
		t.Errorf("the ledger does not verify: %v, %+v", err, report.Finding)
	}
}

func TestClockSetBackReordersNothing(t *testing.T) {
	l := startLaptop(t)
	g := l.Admin.NewGame(`{"name": "Con", "ruleset": "sop"}`)
	g.Cast(testkit.Sal)
	l.wait(day + time.Hour)
	const hit = `{"character": "sal", "amount": 1, "cause": "a fall"}`
	first := testkit.As[view.Entry](g.GM.Post("/damage", hit))

	l.Advance(-year)
	testkit.Eventually(t, "staff hear of the clock", l.warnsOfClock)
	l.Restart()
	if second := testkit.As[view.Entry](g.GM.Post("/damage", hit)); second.OccurredAt != first.OccurredAt {
		t.Errorf("the second hit is at %s, and the first at %s", second.OccurredAt, first.OccurredAt)
	}
	testkit.Eventually(t, "staff hear of it again", l.warnsOfClock)
	l.Advance(year)
	g.GM.Post("/damage", hit).Want(http.StatusCreated)
	if ticks := testkit.Items[view.Entry](g.GM.Get("/ticks")); len(ticks) != 1 || l.warnsOfClock() {
		t.Errorf("there are %d ticks, want 1 and no more warning", len(ticks))
	}
	wantVerified(t, g)
}

func TestClockFarAheadHoldsEveryKindOfGame(t *testing.T) {
	games := map[string]string{
		"ticks":        `{"name": "Con", "ruleset": "sop"}`,
		"manual ticks": testkit.SOPGame,
		"flip":         testkit.FlipGame,
		"past its end": `{"name": "Con", "ruleset": "sop", "ends_at": "2026-10-30T23:00:00Z"}`,
	}
	jumps := map[string]struct {
		by  time.Duration
		off bool
	}{
		"while running": {by: 3*day + time.Hour}, // too little for the first tick to hold a game
		"while off":     {by: year, off: true},
	}
	for kind, body := range games {
		for when, jump := range jumps {
			t.Run(kind+" "+when, func(t *testing.T) {
				t.Parallel()
				l := startLaptop(t)
				g := l.Admin.NewGame(body)
				wantHeld := func() {
					head := g.Head()
					if l.Advance(jump.by); jump.off {
						l.Restart()
					}
					g.GM.Post("/rulings", decree).Refused(http.StatusConflict, "game_held")
					if game := testkit.As[view.Game](g.GM.Get("")); game.State != view.Held || game.Head != head {
						t.Fatalf("the game is %s at seq %d, want held at seq %d", game.State, game.Head.Seq, head.Seq)
					}
				}
				wantHeld()
				l.Advance(-jump.by)
				if ruling := testkit.As[view.Entry](g.GM.Post("/rulings", decree)); ruling.OccurredAt != events.At(testkit.Friday) {
					t.Errorf("with the clock set right, a ruling is at %s", ruling.OccurredAt)
				}

				wantHeld() // and this time the clock is right
				g.GM.Post("/resume", `{"ticks": "skip"}`).Want(http.StatusCreated)
				g.GM.Post("/rulings", decree).Want(http.StatusCreated)
				wantVerified(t, g)
			})
		}
	}
}

func TestClockFarAheadSparesClosedAndNewGames(t *testing.T) {
	l := startLaptop(t)
	g := l.Admin.NewGame(testkit.SOPGame)
	g.Admin.Post("/close", "").Want(http.StatusCreated)
	l.Advance(year)
	g.GM.Post("/rulings", decree).Refused(http.StatusConflict, "game_held")
	l.Admin.Post("/games", testkit.FlipGame).Refused(http.StatusConflict, "game_held")
	if !l.warnsOfClock() {
		t.Error("staff are not told of the jump")
	}
	l.Restart()
	g.GM.Post("/rulings", decree).Want(http.StatusCreated)
	wantVerified(t, l.Admin.NewGame(testkit.FlipGame))
}

func TestTimeThatReallyPassesHoldsNothing(t *testing.T) {
	l := startLaptop(t)
	soon := l.Admin.NewGame(testkit.FlipGame)
	planned := l.Admin.NewGame(`{"name": "Next year", "ruleset": "flip", "starts_at": "2027-10-30T22:00:00Z"}`)
	l.wait(10 * 7 * day)
	soon.GM.Post("/rulings", decree).Want(http.StatusCreated)

	l.Stop()
	l.Advance(10 * 7 * day)
	l.Restart()
	soon.GM.Post("/rulings", decree).Want(http.StatusCreated)
	l.wait(year - 19*7*day)
	planned.GM.Post("/rulings", decree).Want(http.StatusCreated)
	if l.warnsOfClock() {
		t.Error("staff are warned of a clock that is right")
	}
}
