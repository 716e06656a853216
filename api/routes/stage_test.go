package routes_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/audit"
	"larpledger/projections/view"
)

// The two sides that most tests play.
const (
	joeyPunches = `{"character": "joey", "attribute": "strength", "weapon": "fists"}`
	salCuts     = `{"character": "sal", "attribute": "warfare", "weapon": "sword"}`
)

// A stage is a game with Ann for its GM, on a server of its own. Whatever a
// test does on it, its ledger must pass the audit at the end.
type stage struct {
	testkit.Game
	t         *testing.T
	server    *testkit.Server
	joey, sal testkit.Client
}

func newStage(t *testing.T, game string) *stage {
	t.Helper()
	t.Parallel()
	s := &stage{t: t, server: testkit.Start(t)}
	s.Game = s.server.Admin.NewGame(game)
	t.Cleanup(s.verify)
	return s
}

// sopStage has Joey and Sal, and the settings that follow the game's name.
func sopStage(t *testing.T, settings ...string) *stage {
	t.Helper()
	game := testkit.SOPGame
	if len(settings) > 0 {
		game = `{"id": "con", "name": "Con", "ruleset": "sop", ` + strings.Join(settings, ", ") + `}`
	}
	s := newStage(t, game)
	s.joey, s.sal = s.Cast(testkit.Joey), s.Cast(testkit.Sal)
	return s
}

func (s *stage) verify() {
	caller, err := s.server.Running().Engine.Enter(context.Background(), testkit.AdminToken, s.ID)
	var ledger bytes.Buffer
	if err == nil {
		err = caller.Export(context.Background(), &ledger)
	}
	if err != nil {
		s.t.Fatalf("exporting the ledger: %v", err)
	}
	if report, err := audit.Verify(&ledger, nil); err != nil || !report.Passed() {
		s.t.Errorf("the ledger fails its audit: %+v, %v", report.Finding, err)
	}
}

// hours returns a time of the game, counted from Friday 18:00 in New York.
func hours(n float64) events.Time {
	return events.At(testkit.Friday.Add(time.Duration(n * float64(time.Hour))))
}

func (s *stage) at(n float64) { s.server.SetClock(hours(n).UTC()) }

// fight has Ann play Joey's fists against Sal's sword, with real cards such as "9C/8D 4S/4H".
func (s *stage) fight(cards string) view.Contest {
	s.t.Helper()
	return testkit.As[view.Contest](s.GM.Post("/contests", `{"actor": %s, "opponent": %s, "cards": %s}`, joeyPunches, salCuts, pairs(cards)))
}

func pairs(cards string) string {
	return `[["` + strings.NewReplacer("/", `", "`, " ", `"], ["`).Replace(cards) + `"]]`
}

// challenge has Joey challenge Sal, and returns the path of the answer.
func (s *stage) challenge() string {
	s.t.Helper()
	return answerTo(s.joey.Post("/contests", `{"actor": %s, "opponent": {"character": "sal"}}`, joeyPunches))
}

func answerTo(challenge testkit.Answer) string {
	return fmt.Sprintf("/contests/%d/answer", challenge.ID())
}

func (s *stage) contest(id events.Seq) view.Contest {
	s.t.Helper()
	return testkit.As[view.Contest](s.GM.Get("/contests/%d", id))
}

func (s *stage) hurt(id string, amount int) events.Seq {
	s.t.Helper()
	return s.GM.Post("/damage", `{"character": %q, "amount": %d, "cause": "A fall"}`, id, amount).ID()
}

func (s *stage) tick() events.Seq {
	s.t.Helper()
	return s.GM.Post("/ticks", `{}`).ID()
}

// ruling returns the body of a ruling with a reason and some fields.
func ruling(kind events.RulingKind, fields string, args ...any) string {
	return fmt.Sprintf(`{"kind": %q, "reason": "Because", %s}`, kind, fmt.Sprintf(fields, args...))
}

func (s *stage) rule(kind events.RulingKind, fields string, args ...any) view.Ruling {
	s.t.Helper()
	return testkit.As[view.Ruling](s.GM.Do(http.MethodPost, "/rulings", ruling(kind, fields, args...)).Want(http.StatusCreated))
}

func (s *stage) issue(holder, effects string) events.Seq {
	s.t.Helper()
	return s.GM.Post("/characters/"+holder+"/powers", `{"name": "Trick", "text": "Act it out", %s}`, effects).ID()
}

func (s *stage) wantHealth(id, want string) {
	s.t.Helper()
	if got := s.Health(id); got != want {
		s.t.Errorf("%s is at %s, want %s", id, got, want)
	}
}

// refuses sends a command that must get a problem about a field, and store nothing.
func (s *stage) refuses(c testkit.Client, path, body string, status int, code, field string) {
	s.t.Helper()
	head := s.Head()
	if p := c.Do(http.MethodPost, path, body).Refused(status, code); p.Field != field {
		s.t.Errorf("POST %s %.200s\nblames the field %q, want %q: %s", path, body, p.Field, field, p.Detail)
	}
	if s.Head() != head {
		s.t.Errorf("POST %s %.200s\nwas refused, and stored something", path, body)
	}
}

// want reports a value that is not the one wanted, by how both print.
func want[G, W any](t *testing.T, what string, got G, wanted W) {
	t.Helper()
	if g, w := fmt.Sprint(got), fmt.Sprint(wanted); g != w {
		t.Errorf("%s = %s, want %s", what, g, w)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %s", part, text)
		}
	}
}

func wantNotIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if i := strings.Index(text, part); i >= 0 {
			t.Errorf("%q shows in …%.400s", part, text[max(i-200, 0):])
		}
	}
}

// ids returns the ids in a list of entries.
func ids(list testkit.Answer) (ids []events.Seq) {
	for _, item := range testkit.Items[view.Header](list) {
		ids = append(ids, item.ID)
	}
	return ids
}

func list(ids ...events.Seq) []events.Seq { return ids }
