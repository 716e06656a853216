package routes_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

func TestWorkedWeekend(t *testing.T) {
	s := sopStage(t, `"timezone": "America/New_York"`, fmt.Sprintf(`"healing": {"first_tick_at": %q}`, hours(12)))
	after := map[int]events.Seq{}
	step := func(n int, joey, sal string) {
		t.Helper()
		want(t, fmt.Sprintf("after step %d, Joey and Sal", n), []string{s.Health("joey"), s.Health("sal")}, []string{joey, sal})
		after[n] = s.Head().Seq
	}
	awaitTicks := func(n int) {
		testkit.Eventually(t, "the tick falls due by itself", func() bool { return len(ids(s.GM.Get("/ticks"))) == n })
	}

	s.at(1)
	first := s.fight("7H/KS")
	wantIn(t, first.Text.String(), "Strength 3 = 10", "Warfare 2 = 13", "Sal wins: Joey takes 2 damage")
	step(1, "1/2", "1/2")

	s.at(2)
	second := s.fight("9C/8D 4S/4H")
	wantIn(t, second.Text.String(), "Strength 1 = 10", "Warfare 2 = 10", "Tied, so they drew again", "Strength 1 = 5", "Warfare 2 = 6")
	step(2, "0/1 wounded", "1/2")

	s.at(3)
	wantIn(t, s.fight("JOKER/9S").Text.String(), "Joey drew a joker (13) + Strength 0 − 1 wounded = 12", "Joey wins: Sal takes 1 damage")
	step(3, "0/1 wounded", "0/2")

	s.at(4)
	want(t, "when Sal rests", testkit.As[view.Entry](s.sal.Post("/characters/sal/care", `{"care": "resting"}`)).When, "Fri 22:00, 30 Oct")
	step(4, "0/1 wounded", "0/2")

	s.at(12)
	awaitTicks(1)
	step(5, "0/2", "1/2")

	s.at(14)
	knife := s.rule(events.Override, `"target": %d, "damage": 1`, first.ID)
	want(t, "what the override affects", knife.Affected, list(second.ID))
	want(t, "what it changes", len(knife.Changes), 1)
	want(t, "Joey's damage before and after", []int{knife.Changes[0].Before.Damage, knife.Changes[0].After.Damage}, []int{3, 2})
	want(t, "the GMs' queue", ids(s.GM.Get("/contests?affected=true")), list(second.ID))
	want(t, "the affected contest's winner", s.contest(second.ID).Effective.Winner, "opponent")
	wantIn(t, testkit.As[view.CaseFile](s.GM.Get("/entries/%d/case", second.ID)).Rejudged.String(), "Joey would have won")
	step(6, "1/2", "1/2")

	s.rule(events.Uphold, `"target": %d`, second.ID)
	want(t, "the GMs' queue", ids(s.GM.Get("/contests?affected=true")), list())
	step(7, "1/2", "1/2")

	slip := testkit.As[view.Entry](s.GM.Post("/damage", `{"character": "sal", "amount": 2, "slip": 103, "occurred_at": %q}`, hours(5)))
	want(t, "Sal's damage after the slip's knock-on", slip.KnockOn.Changes[0].After.Damage, 2)
	step(8, "1/2", "0/1 wounded")

	s.at(36)
	awaitTicks(2)
	step(9, "2/2", "1/2")

	s.rule(events.Revoke, `"target": %d`, knife.ID)
	step(10, "1/2", "1/2")

	everything := func() string {
		return s.GM.Get("/characters").Body + s.GM.Get("/contests").Body + s.GM.Get("/rulings?wide=true").Body + s.GM.Get("/characters/sal/history").Body
	}
	before := everything()
	s.server.Restart()
	want(t, "every answer after a restart", everything(), before)

	for query, healths := range map[string][2]string{
		fmt.Sprintf("as_of=%d", after[5]):                 {"0/2", "1/2"},
		fmt.Sprintf("at=%s", hours(5)):                    {"0/1 wounded", "0/0 unconscious"},
		fmt.Sprintf("as_of=%d&at=%s", after[7], hours(3)): {"0/2", "0/2"},
		fmt.Sprintf("as_of=%d", after[1]-1):               {"3/2", "1/2"}, // inside a command
		"at=2026-10-31T02:00:00+03:00":                    {"1/2", "1/2"}, // an offset whose + was not escaped
	} {
		s.wantHealth("joey?"+query, healths[0])
		s.wantHealth("sal?"+query, healths[1])
	}
	want(t, "affected as of step 6", ids(s.GM.Get("/contests?affected=true&as_of=%d", after[6])), list(second.ID))
	s.GM.Get("/characters?as_of=%d", after[10]+1).Refused(http.StatusUnprocessableEntity, "invalid_field")
	wantIn(t, s.sal.Get("/characters/sal/history").Body, "Sal heals 2 of 2 damage: 1 a day for Endurance 2 × 2 for resting all day.")
}
