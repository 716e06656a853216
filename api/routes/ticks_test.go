package routes_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

const autoHealing = `"healing": {"mode": "auto"}`

// tickTimes sends a command first, since whatever is due is recorded before any command.
func (s *stage) tickTimes() (times []events.Time) {
	s.t.Helper()
	s.GM.Post("/settings", `{}`)
	for _, tick := range testkit.Items[view.Entry](s.GM.Get("/ticks")) {
		times = append(times, tick.OccurredAt)
	}
	return times
}

func (s *stage) wantTicks(atHours ...float64) {
	s.t.Helper()
	var times []events.Time
	for _, n := range atHours {
		times = append(times, hours(n))
	}
	want(s.t, "ticks", s.tickTimes(), times)
}

func (s *stage) state() view.GameState { return testkit.As[view.Game](s.GM.Get("")).State }

func TestTicksMissedWhileOffAreRecordedOnce(t *testing.T) {
	s := sopStage(t, autoHealing, `"timezone": "America/New_York"`)
	s.hurt("joey", 4)
	s.server.Stop()
	s.at(50) // over two ticks, and the end of daylight saving
	s.server.Restart()
	testkit.Eventually(t, "both ticks are recorded", func() bool { return s.Health("joey") == "1/2" })
	s.server.Restart()
	s.wantTicks(24, 48)
	s.wantHealth("joey", "1/2")
	wantIn(t, s.GM.Get("/ticks").Body, "Sat 18:00, 31 Oct", "Sun 17:00, 1 Nov")
}

func TestTheSchedule(t *testing.T) {
	s := sopStage(t, autoHealing, fmt.Sprintf(`"ends_at": %q`, hours(60)))
	s.at(10)
	s.tick()
	s.GM.Post("/pause", "").Want(201)
	s.refuses(s.sal, "/damage", `{"amount": 1}`, 409, "game_paused", "")
	s.at(30)
	s.wantTicks(10, 24)
	s.GM.Post("/resume", "").Want(201)

	s.GM.Post("/settings", `{"healing": {"day_length": "12h"}}`).Want(201)
	s.at(80)
	s.wantTicks(10, 24, 36, 48, 60)
	s.hurt("sal", 1) // play goes on after the end
	s.GM.Post("/settings", `{"ends_at": null}`).Want(201)
	s.at(85)
	s.Admin.Post("/close", "").Want(201)
	s.at(500)
	s.Admin.Post("/reopen", "").Want(201)
	s.at(505)
	s.wantTicks(10, 24, 36, 48, 60, 84, 504)

	s.GM.Post("/settings", `{"healing": {"mode": "manual"}}`).Want(201)
	s.at(550)
	s.wantTicks(10, 24, 36, 48, 60, 84, 504)
}

func TestALongOverdueGameIsHeld(t *testing.T) {
	s := sopStage(t, autoHealing)
	s.at(24 + 72.5)
	want(t, "state", s.state(), view.Held)
	s.refuses(s.GM, "/damage", `{"character": "sal", "amount": 1}`, 409, "game_held", "")
	s.refuses(s.GM, "/resume", `{}`, 422, "missing_field", "ticks")
	s.at(1) // it was only a wrong clock
	want(t, "state", s.state(), view.Open)
	s.wantTicks()

	s.at(100)
	s.GM.Post("/resume", `{"ticks": "record"}`).Want(201)
	want(t, "ticks once the answer is there", len(ids(s.GM.Get("/ticks"))), 4)
	s.at(250)
	s.server.Restart()
	s.GM.Post("/resume", `{"ticks": "skip"}`).Want(201)
	s.at(265)
	s.wantTicks(24, 48, 72, 96, 264)
}

func TestAGameMadeAfterItsStart(t *testing.T) {
	s := sopStage(t, fmt.Sprintf(`"starts_at": %q`, hours(-24*5)))
	s.wantTicks(-96, -72, -48, -24, 0)
	s.server.Admin.Post("/games", `{"name": "Old", "ruleset": "sop", "starts_at": %q, "healing": {"day_length": "1h"}}`, hours(-1001)).Refused(422, "invalid_field")
	want(t, "games", len(testkit.Items[struct{}](s.server.Admin.Get("/games"))), 1)
}

func TestBeforeTheStart(t *testing.T) {
	s := sopStage(t, fmt.Sprintf(`"starts_at": %q`, hours(48)))
	s.refuses(s.sal, "/characters/sal/care", `{"care": "resting"}`, 409, "not_started", "")
	s.refuses(s.GM, "/rulings", ruling(events.Adjust, `"character": "sal", "damage": 1`), 409, "not_started", "")
	s.refuses(s.GM, "/characters/sal/edit", `{"attributes": {"psyche": 1}}`, 422, "invalid_field", "attributes")
	s.GM.Post("/characters/sal/edit", `{"attributes": {"warfare": 0, "strength": 3}}`).Want(201)
	s.wantHealth("sal", "3/2")

	s.refuses(s.GM, "/settings", fmt.Sprintf(`{"healing": {"first_tick_at": %q}}`, hours(47)), 422, "invalid_field", "healing.first_tick_at")
	moved := testkit.As[view.Game](s.GM.Post("/settings", `{"starts_at": %q}`, hours(2)))
	want(t, "the first tick, which follows the start", moved.NextTickAt, hours(26))
	s.at(2)
	s.refuses(s.GM, "/characters/sal/edit", `{"attributes": {"strength": 1}}`, 409, "already_started", "attributes")
	s.hurt("sal", 1)
	s.refuses(s.GM, "/settings", fmt.Sprintf(`{"starts_at": %q}`, hours(1)), 409, "already_played", "starts_at")
}

func TestAClockThatGoesBackReordersNothing(t *testing.T) {
	s := sopStage(t)
	s.at(2)
	s.hurt("sal", 3)
	s.server.Advance(-time.Hour)
	healed := testkit.As[view.Entry](s.GM.Post("/healing", `{"character": "sal", "amount": 1}`).Want(http.StatusCreated))
	want(t, "when the healing was recorded", healed.RecordedAt, hours(2))
	s.wantHealth("sal", "0/1 wounded")
	s.refuses(s.sal, "/damage", fmt.Sprintf(`{"amount": 1, "occurred_at": %q}`, hours(1)), 403, "forbidden", "occurred_at")
}
