package routes_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

const (
	nextYear   = `"starts_at": "2027-10-29T22:00:00Z"`
	openBuilds = `"open_builds": true`
)

func sheetIDs(list testkit.Answer) (ids []string) {
	for _, sheet := range testkit.Items[view.Sheet](list) {
		ids = append(ids, sheet.ID)
	}
	return ids
}

func (s *stage) retire(id string, retired bool) testkit.Answer {
	s.t.Helper()
	return s.GM.Post("/characters/"+id+"/edit", `{"retired": %t}`, retired).Want(http.StatusCreated)
}

func TestACutRoleIsGoneUntilItIsPutBack(t *testing.T) {
	s := sopStage(t)
	stream := s.sal.Stream("")
	s.retire("sal", true).Want(http.StatusCreated, `"retired":true`)
	head := s.Head()
	s.retire("sal", true)
	want(t, "the head after cutting it twice", s.Head(), head)

	for seq, _ := stream.Next(); seq != 0; seq, _ = stream.Next() {
		if seq == head.Seq {
			t.Error("the stream goes on after the cut")
		}
	}
	s.sal.Get("").Refused(401, "unauthorized")
	if _, err := s.server.Running().Engine.Redeem(t.Context(), s.sal.Code); err == nil {
		t.Error("its code still logs in")
	}
	want(t, "a player's list", sheetIDs(s.joey.Get("/characters")), "[joey]")
	want(t, "staff's list", sheetIDs(s.GM.Get("/characters")), "[joey sal]")
	s.joey.Get("/characters/sal").Refused(404, "not_found")
	s.joey.Post("/contests", `{"actor": {"attribute": "strength"}, "opponent": {"character": "sal"}}`).Want(422)
	s.refuses(s.GM, "/contests", `{"actor": `+salCuts+`, "opponent": {"character": "joey", "attribute": "strength"}}`, 409, "not_playing", "")
	wantNotIn(t, s.GM.Post("/logins", "{}").Want(201, "joey").Body, `"sal"`)
	s.refuses(s.GM, "/logins", `{"characters": ["sal"]}`, 409, "retired", "characters")
	s.refuses(s.GM, "/characters/sal/recast", `{"reason": "Why not"}`, 409, "retired", "")
	s.GM.Get("/rulings?wide=true&discretionary=true").Want(200, "Ann cut the role of Sal.")
	want(t, "cut as of before", s.Sheet(fmt.Sprint("sal?as_of=", head.Seq-1)).Retired, false)

	s.GM.Do(http.MethodPost, "/imports/roster", "Name,Notes\nSal,Still in the sheet\n").Want(201, "is cut, and stays so")
	want(t, "cut after an import", s.Sheet("sal").Retired, true)

	s.Cast(`{"name": "Understudy", "retired": true}`).Get("").Refused(401, "unauthorized")
	s.retire("sal", false)
	want(t, "a player's list afterwards", sheetIDs(s.sal.Get("/characters")), "[joey sal]")
	s.GM.Post("/contests", `{"actor": %s, "opponent": {"character": "joey", "attribute": "strength"}}`, salCuts).Want(201)
}

func TestCuttingARoleInPlayEndsItsChallengesAndKeepsItsPast(t *testing.T) {
	s := sopStage(t)
	const challenge = `{"actor": {"attribute": "strength"}, "opponent": {"character": "sal", "attribute": "strength", "pin": %q}}`
	waiting := s.joey.Post("/contests", challenge, "").ID()
	before := testkit.As[view.Header](s.joey.Get("/contests/%d", waiting)).OccurredAt
	s.server.Advance(time.Minute)
	s.retire("sal", true)

	s.joey.Get("/contests/%d", waiting).Want(200, `"declined"`, "Sal")
	want(t, "the list of one who met it", sheetIDs(s.joey.Get("/characters")), "[joey]")
	s.refuses(s.joey, "/contests", fmt.Sprintf(challenge, s.sal.PIN), 409, "not_playing", "")
	s.GM.Post("/contests", `{"actor": {"character": "joey"}, "opponent": {"character": "sal"}, "winner": "actor", "reason": "On paper", "occurred_at": %q}`, before).Want(201)
	s.GM.Get("/export?copy=public").Proves(s.GM.Fingerprint(), s.joey.Get("/characters/joey/record"))

	s.Admin.Post("/close", "").Want(201)
	s.refuses(s.GM, "/characters/sal/edit", `{"retired": false}`, 409, "game_closed", "")
}

func TestPlayersShareOutTheirOwnPoints(t *testing.T) {
	s := sopStage(t, nextYear, `"healing": {"mode": "manual"}`)
	const own, psychic = "/characters/joey/edit", `{"attributes": {"strength": 0, "psyche": 3}}`
	s.refuses(s.joey, own, psychic, 403, "forbidden", "")
	s.GM.Post("/settings", "{%s}", openBuilds).Want(201, `"open_builds":true`)

	s.GM.Post(own, `{"notes": "Is the killer"}`).Want(201)
	noted := s.Head().Seq
	wantNotIn(t, s.joey.Post(own, psychic).Want(201, `"psyche":3`).Body, "killer")
	want(t, "the attributes", s.Sheet("joey").Attributes, "{0 0 2 3}")
	wantNotIn(t, s.joey.Get("/entries").Want(200, "shared out their points: Strength from 3 to 0; Psyche from 0 to 3").Body, "killer")

	s.refuses(s.joey, own, `{"attributes": {"warfare": 1}}`, 422, "invalid_field", "attributes")
	s.refuses(s.joey, own, `{"attributes": {"warfare": 1, "strength": -1}}`, 422, "invalid_field", "attributes.strength")
	s.refuses(s.joey, own, `{"human": false, "attributes": {"warfare": 9}}`, 403, "forbidden", "human")
	s.refuses(s.joey, own, `{"retired": true}`, 403, "forbidden", "retired")
	s.refuses(s.joey, "/characters/sal/edit", psychic, 403, "forbidden", "")

	// A player is held to five points without being told that they are no human.
	fae := s.Cast(`{"name": "Fae", "human": false}`)
	s.refuses(fae, "/characters/fae/edit", `{"attributes": {"psyche": 6}}`, 422, "invalid_field", "attributes")
	troll := s.Cast(`{"name": "Troll", "human": false, "attributes": {"strength": 9}}`)
	s.refuses(troll, "/characters/troll/edit", psychic, 403, "forbidden", "")

	s.GM.Do(http.MethodPost, "/imports/roster?dry_run=true", "Name,Strength,Psyche\nJoey,3,0\n").Want(200, "replaces the points that the player of Joey")

	s.GM.Post("/settings", `{"starts_at": %q}`, s.server.Now().Add(time.Hour).Format(time.RFC3339)).Want(201)
	s.server.Advance(2 * time.Hour)
	s.refuses(s.joey, own, `{"attributes": {"psyche": 2}}`, 409, "already_started", "")
	s.GM.Post("/rulings", `{"kind": "strike", "target": %d, "reason": "Rude"}`, noted).Want(201)
	want(t, "notes that were struck before a build", s.Sheet("joey").Notes, "[struck]")
	s.GM.Get("/export?copy=public").Proves(s.GM.Fingerprint(), s.joey.Get("/characters/joey/record"))

	flip := s.server.Admin.NewGame(testkit.FlipGame)
	flip.GM.Post("/settings", "{%s}", openBuilds).Refused(422, "not_in_ruleset")
}

func TestARoleChangesHandsBeforeTheStart(t *testing.T) {
	s := sopStage(t, nextYear)
	const roster = "Name,Player\nJoey,Dana Dropout\n"
	s.GM.Do(http.MethodPost, "/imports/roster", roster).Want(201)

	recast := s.GM.Post("/characters/joey/recast", `{"player": "Nina Newcomer"}`).Want(201, "Nina Newcomer")
	s.joey.Get("").Refused(401, "unauthorized")
	s.joey.As(recast.Token).Get("/characters/joey").Want(200)
	want(t, "rulings", ids(s.GM.Get("/rulings")), "[]")
	want(t, "played", testkit.As[view.Game](s.GM.Get("")).Played, false)

	s.GM.Do(http.MethodPost, "/imports/roster", roster).Want(201, "this real name is left out")
	want(t, "the player after the old roster", s.Sheet("joey").Player, "Nina Newcomer")
}
