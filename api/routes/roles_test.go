package routes_test

import (
	"flag"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"larpledger/events"
	"larpledger/ops/testkit"
)

var update = flag.Bool("update", false, "rewrite the committed OpenAPI document")

const committedOpenAPI = "../../docs/openapi.json"

func TestOpenAPIIsAsCommitted(t *testing.T) {
	t.Parallel()
	served := jsontext.Value(testkit.Start(t).Admin.Get("/openapi.json").Want(http.StatusOK).Body)
	if err := served.Indent(jsontext.WithIndent("  ")); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(committedOpenAPI, append(served, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	committed, err := os.ReadFile(committedOpenAPI)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.TrimSpace(string(committed)), string(served)); diff != "" {
		t.Errorf("the API changed. If no program could break by it, run this test with -update:\n%s", diff)
	}
}

type operation struct{ method, path string }

// operations lists every route, with its path after /api/v1.
func operations(t *testing.T, s *testkit.Server) (all []operation) {
	t.Helper()
	paths := testkit.As[struct {
		Paths map[string]map[string]struct{} `json:"paths"`
	}](s.Admin.Get("/openapi.json")).Paths
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		for method := range paths[path] {
			all = append(all, operation{strings.ToUpper(method), strings.TrimPrefix(path, "/api/v1")})
		}
	}
	return all
}

// mayUse gives each route's roles beside the admin: g for a GM, a for an auditor and p for a player.
var mayUse = map[string]string{
	"GET /games": "", "POST /games": "", "GET /me": "gap",

	"GET ": "gap", "POST /settings": "g", "POST /pause": "g", "POST /resume": "g", "POST /close": "", "POST /reopen": "", "POST /publish": "", "POST /delete": "",
	"GET /staff": "ga", "POST /staff": "", "POST /staff/{id}/login": "", "POST /staff/{id}/dismiss": "",

	"GET /characters": "gap", "GET /characters/{id}": "gap", "GET /characters/{id}/outlook": "gap",
	"GET /characters/{id}/history": "gap", "GET /characters/{id}/record": "gap",
	"POST /characters": "g", "POST /characters/{id}/edit": "gp", "POST /characters/{id}/login": "g", "POST /characters/{id}/recast": "g", "POST /logins": "g",

	"POST /characters/{id}/care": "gp", "POST /damage": "gp", "POST /healing": "gp", "POST /ticks": "g", "GET /ticks": "ga",
	"POST /characters/{id}/powers": "g", "POST /powers/{id}/withdraw": "g", "POST /power-uses": "gp", "POST /powers/{id}/give": "gp",
	"POST /conditions": "g", "POST /conditions/{id}/end": "g",
	"POST /obstacles": "g", "POST /obstacles/{id}/withdraw": "g", "GET /obstacles": "ga", "GET /characters/{id}/badge": "gap",

	"POST /contests": "gp", "POST /rounds": "g", "POST /acceptances": "p", "POST /contests/{id}/answer": "gp", "GET /contests": "gap", "GET /contests/{id}": "gap",
	"POST /disputes": "gp", "GET /disputes": "gap", "GET /disputes/{id}": "gap",
	"POST /rulings": "g", "GET /rulings": "gap", "GET /rulings/{id}": "gap",

	"GET /pins": "p", "POST /pins/cross-off": "p", "POST /confirmations": "p", "GET /story": "gap",
	"POST /calls": "gp", "POST /calls/{id}/claim": "g", "POST /calls/{id}/clear": "gp", "POST /calls/{id}/death": "g", "GET /calls": "gap", "GET /calls/{id}": "gap",

	"POST /findings": "ga", "GET /findings": "gap", "GET /findings/{id}": "gap", "POST /imports/findings": "ga",

	"GET /entries": "gap", "GET /entries/{id}": "gap", "GET /entries/{id}/case": "gap", "GET /review": "ga", "GET /fairness": "gap",
	"GET /events": "ga", "GET /export": "gap", "GET /stream": "gap", "GET /upkeep": "ga",

	"POST /imports/roster": "g", "POST /imports/slips": "g",
	"GET /roster": "ga", "GET /imports/roster/template": "ga", "GET /imports/slips/template": "ga",
}

func TestEveryRouteAgainstEveryRole(t *testing.T) {
	s := sopStage(t)
	dismissed := s.Hire("Gone", events.GM)
	s.Admin.Post("/staff/gone/dismiss", "").Want(201)
	callers := map[string]string{
		"admin": testkit.AdminToken, "g": s.GM.Token, "a": s.Hire("Olive", events.Auditor).Token, "p": s.joey.Token,
		"nobody": "", "dismissed": dismissed.Token, "forged": strings.Replace(s.joey.Token, "joey", "sal", 1),
		"another game's": s.server.Admin.NewGame(testkit.FlipGame).GM.Token,
	}
	head, routes := s.Head(), operations(t, s.server)
	want(t, "routes in the table", len(mayUse), len(routes))
	for _, op := range routes {
		name, inGame := strings.CutPrefix(op.path, "/games/{game}")
		roles, listed := mayUse[op.method+" "+name]
		if !listed {
			t.Errorf("%s %s is not in the table", op.method, name)
		}
		// Whoever is let in trips over the parameter next, so nothing is done.
		path := strings.NewReplacer("{game}", "con", "{id}", "1").Replace(op.path) + "?stumble=1"
		for who, token := range callers {
			status := http.StatusForbidden
			switch {
			case who == "nobody" || who == "dismissed" || who == "forged":
				status = http.StatusUnauthorized
			case who == "admin", len(who) == 1 && strings.Contains(roles, who), who == "another game's" && !inGame && roles != "":
				status = http.StatusUnprocessableEntity
			}
			s.server.Admin.As(token).Do(op.method, path, "{}").Want(status)
		}
	}
	want(t, "the head", s.Head(), head)
}

func TestAPlayerActsOnlyAsTheirOwnCharacter(t *testing.T) {
	s := sopStage(t)
	s.refuses(s.joey, "/damage", `{"character": "sal", "amount": 1}`, 403, "forbidden", "character")
	s.refuses(s.joey, "/characters/sal/care", `{"care": "resting"}`, 403, "forbidden", "")
	s.refuses(s.joey, "/characters/joey/care", `{"care": "hospital"}`, 403, "forbidden", "care")
	s.refuses(s.joey, "/contests", `{"actor": `+salCuts+`, "opponent": {"character": "joey"}}`, 403, "forbidden", "actor.character")
	s.refuses(s.joey, "/disputes", `{"character": "sal", "question": "?"}`, 403, "forbidden", "character")
	s.refuses(s.joey, "/damage", `{"amount": 1, "slip": 7}`, 403, "forbidden", "slip")
	s.joey.Get("/characters/sal/history").Refused(403, "forbidden")
	s.joey.Get("/rulings?wide=true").Refused(403, "forbidden")
}

func TestOpenRoutesAndMetrics(t *testing.T) {
	s := sopStage(t, autoHealing)
	as := s.server.As
	testkit.Eventually(t, "it is ready", func() bool { return as("").Get("/readyz").Status == http.StatusOK })
	as("").Get("/healthz").Want(200)
	wantNotIn(t, as("").Get("/api/v1/docs").Want(200).Body, "http")
	as("").Get("/api/v1/docs/third_party/swagger-ui/swagger-ui-bundle.js").Want(200)
	as("").Get("/metrics").Refused(401, "unauthorized")
	as(s.GM.Token).Get("/metrics").Refused(403, "forbidden")

	s.at(25)
	s.fight("7H/KS")
	s.joey.Post("/disputes", `{"question": "?"}`).Want(201)
	s.joey.Post("/damage", `{"amount": -1}`).Want(422)
	s.joey.Stream("")
	metrics := as(testkit.AdminToken).Get("/metrics").Want(200).Body
	wantIn(t, metrics, `commands_total{kind="contest",outcome="stored"} 1`, `commands_total{kind="damage",outcome="refused"} 1`,
		`events_total{type="card.drawn"} 2`, "late_ticks_total 1", "open_disputes 1", "live_connections 1", "commit_duration_seconds_count 7", "projection_lag_events")
	wantNotIn(t, strings.ToLower(metrics), "joey", `"con"`, `"ann"`)
}
