package routes_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

func TestUndoingDamage(t *testing.T) {
	s := sopStage(t)
	s.Cast(`{"name": "Frail", "attributes": {"strength": 1, "endurance": 1}}`)
	s.rule(events.Void, `"target": %d`, s.hurt("frail", 5))
	s.wantHealth("frail", "1/1")

	first := s.hurt("sal", 2)
	s.hurt("sal", 1)
	s.rule(events.Void, `"target": %d`, first)
	s.wantHealth("sal", "0/2")
}

func TestOverridingAContest(t *testing.T) {
	s := sopStage(t)
	fight := s.fight("7H/KS").ID
	body := ruling(events.Override, `"target": %d, "winner": "actor"`, fight)
	head := s.Head()
	preview := testkit.As[view.Ruling](s.GM.WithKey("k").Do(http.MethodPost, "/rulings?dry_run=true", body).Want(http.StatusOK))
	want(t, "the head after a preview", s.Head(), head)
	s.wantHealth("joey", "1/2")

	flipped := testkit.As[view.Ruling](s.GM.WithKey("k").Do(http.MethodPost, "/rulings", body))
	want(t, "the receipt", *flipped.Receipt, s.Head())
	flipped.Receipt = nil
	if diff := cmp.Diff(flipped, preview); diff != "" {
		t.Errorf("the preview is not the ruling:\n%s", diff)
	}
	c := s.contest(fight)
	want(t, "as played and as ruled", fmt.Sprint(c.Played.Winner, *c.Played.Damage, c.Effective.Winner, *c.Effective.Damage, " by ", *c.Ruling), fmt.Sprint("opponent2actor1 by ", flipped.ID))
	s.wantHealth("joey", "3/2")
	s.wantHealth("sal", "0/2")

	ben := s.Hire("Ben", events.GM)
	for _, supersedes := range []events.Seq{0, fight} {
		rival := ben.Do(http.MethodPost, "/rulings", ruling(events.Void, `"target": %d, "supersedes": %d`, fight, supersedes))
		want(t, "the ruling that the problem names", rival.Refused(409, "supersedes").InForce, flipped.ID)
	}
	void := s.rule(events.Void, `"target": %d, "supersedes": %d`, fight, flipped.ID)
	wantIn(t, s.GM.Get("/contests/%d", fight).Body, `"effective":null`)
	want(t, "what superseded the first", testkit.As[view.Ruling](s.GM.Get("/rulings/%d", flipped.ID)).SupersededBy, void.ID)
	s.wantHealth("sal", "1/2")

	revoke := s.rule(events.Revoke, `"target": %d`, void.ID)
	s.wantHealth("sal", "0/2")
	s.refuses(s.GM, "/rulings", ruling(events.Revoke, `"target": %d`, void.ID), 409, "already_revoked", "")
	s.refuses(s.GM, "/rulings", ruling(events.Revoke, `"target": %d`, revoke.ID), 422, "invalid_field", "target")

	file := testkit.As[view.CaseFile](s.GM.Get("/entries/%d/case", fight))
	want(t, "the case file's rulings and sheets", fmt.Sprint(len(file.Rulings), len(file.Before), file.Before[0].Damage), "3 2 0")
}

func TestRulingsThatMakeNoSense(t *testing.T) {
	s := sopStage(t)
	fight, fall, tick := s.fight("7H/KS").ID, s.hurt("sal", 1), s.tick()
	care := s.sal.Post("/characters/sal/care", `{"care": "resting"}`).ID()
	for _, c := range []struct{ body, code, field string }{
		{`{"kind": "void", "target": 5, "reason": " "}`, "missing_field", "reason"},
		{ruling("undo", `"target": %d`, fight), "invalid_field", "kind"},
		{ruling(events.Void, `"target": 999`), "no_match", "target"},
		{ruling(events.Void, `"target": %d`, fight+1), "no_match", "target"},
		{ruling(events.Void, `"target": 1`), "invalid_field", "target"},
		{ruling(events.Void, `"target": %d, "character": "sal"`, tick), "unknown_field", "character"},
		{ruling(events.Void, `"target": %d, "dispute": %d`, fight, fall), "no_match", "dispute"},
		{ruling(events.Override, `"target": %d`, fight), "missing_field", "winner"},
		{ruling(events.Override, `"target": %d, "amount": 1, "damage": 1`, fall), "unknown_field", "damage"},
		{ruling(events.Override, `"target": %d, "points": 1`, tick), "missing_field", "character"},
		{ruling(events.Override, `"target": %d`, care), "invalid_field", "kind"},
		{ruling(events.Adjust, `"character": "sal"`), "missing_field", "status"},
		{ruling(events.Adjust, `"character": "sal", "damage": 0, "occurred_at": %q`, hours(1)), "invalid_field", "occurred_at"},
		{ruling(events.Revoke, `"target": %d`, fight), "invalid_field", "target"},
		{ruling(events.Decree, `"to": []`), "invalid_field", "to"},
		{ruling(events.Decree, `"to": ["nobody"]`), "no_match", "to"},
	} {
		s.refuses(s.GM, "/rulings", c.body, 422, c.code, c.field)
	}
	s.refuses(s.GM, "/rulings?dryrun=true", ruling(events.Void, `"target": %d`, fight), 422, "unknown_field", "dryrun")
	pending := s.joey.Post("/contests", `{"actor": %s, "opponent": {"character": "sal"}}`, joeyPunches).ID()
	s.refuses(s.GM, "/rulings", ruling(events.Void, `"target": %d`, pending), 409, "not_resolved", "target")
}

func TestRulingsOnTicks(t *testing.T) {
	s := sopStage(t)
	s.hurt("joey", 5)
	s.hurt("sal", 3)
	s.sal.Post("/characters/sal/care", `{"care": "resting"}`).Want(201)
	first := s.tick()
	s.tick()
	s.wantHealth("sal", "1/2")

	s.rule(events.Override, `"target": %d, "character": "joey", "points": 3`, first)
	s.wantHealth("joey", "2/2")
	void := s.rule(events.Void, `"target": %d`, first)
	s.wantHealth("joey", "0/1 wounded")
	s.wantHealth("sal", "0/1 wounded") // the void tick started no day of rest
	s.rule(events.Revoke, `"target": %d`, void.ID)
	s.wantHealth("joey", "2/2")
	wantIn(t, s.joey.Get("/characters/joey/history").Body, "Joey heals 1 of 5 damage", "Joey heals 3.")
}

func TestAdjustments(t *testing.T) {
	s := sopStage(t)
	s.hurt("joey", 5)
	s.rule(events.Adjust, `"character": "joey", "attributes": {"strength": 0, "psyche": 40}`)
	want(t, "damage, cut to the new capacity, and the attributes", fmt.Sprint(s.Sheet("joey").Damage, s.Sheet("joey").Attributes), "2 {0 0 2 40}")

	death := s.rule(events.Adjust, `"character": "joey", "status": "dead"`)
	s.rule(events.Override, `"target": %d, "character": "joey", "points": 1`, s.tick())
	s.GM.Post("/healing", `{"character": "joey", "amount": 1}`).Want(201)
	s.wantHealth("joey", "0/0 unconscious")
	s.rule(events.Revoke, `"target": %d`, death.ID)
	s.wantHealth("joey", "0/2")
}

func TestDisputes(t *testing.T) {
	s := sopStage(t)
	kim, fight := s.Cast(`{"name": "Kim"}`), s.fight("7H/KS").ID
	flip := fmt.Sprintf(`{"target": %d, "question": "It was a knife", "flip": true}`, fight)
	dispute := testkit.As[view.Dispute](s.joey.Do(http.MethodPost, "/disputes", flip))
	want(t, "state and other side", fmt.Sprint(dispute.State, " ", dispute.Against, " ", dispute.Coin != nil), "open sal true")
	s.wantHealth("joey", "1/2")
	s.refuses(s.sal, "/disputes", flip, 409, "coin_flipped", "flip")
	s.refuses(kim, "/disputes", flip, 422, "no_match", "target")
	wantIn(t, s.joey.Post("/disputes", `{"question": "Is the roof in play?"}`).Body, `"coin":null`)

	s.server.Advance(25 * time.Minute)
	decree := s.rule(events.Decree, `"dispute": %d`, dispute.ID)
	want(t, "whom the decree is for", decree.To, []string{"joey", "sal"})
	kim.Get("/rulings/%d", decree.ID).Refused(404, "not_found")
	want(t, "ruled disputes", ids(s.GM.Get("/disputes?state=ruled")), list(dispute.ID))
	s.rule(events.Revoke, `"target": %d`, decree.ID)
	want(t, "Sal's open disputes", ids(s.GM.Get("/disputes?state=open&character=sal")), list(dispute.ID))

	review := testkit.As[report.Review](s.GM.Get("/review"))
	want(t, "counts", review.Disputes, []view.DisputeCount{{Character: "joey", Name: "Joey", Raised: 2, Open: 2}, {Character: "sal", Name: "Sal", Against: 1}})
	want(t, "Ann's waits and undone rulings", fmt.Sprint(review.Staff[0].Waits, review.Staff[0].Undone), "{1 25m 25m} 1")

	s.rule(events.Adjust, `"character": "joey", "status": "ejected"`)
	s.refuses(s.joey, "/contests", `{"actor": `+joeyPunches+`, "opponent": {"character": "sal"}}`, 409, "not_playing", "")
	wantIn(t, s.GM.Post("/characters/joey/recast", `{"player": "A newcomer", "reason": "Recast"}`).Want(201).Body, `"status":"playing"`, "A newcomer", `"token"`)
	s.joey.Get("").Refused(401, "unauthorized")
}

func TestWhatAClosedGameStillTakes(t *testing.T) {
	s := sopStage(t)
	fight := s.fight("7H/KS").ID
	s.GM.Post("/characters/sal/edit", `{"player": "Sally Real"}`).Want(201)
	s.at(10)
	first := testkit.As[view.Game](s.Admin.Post("/close", ""))
	s.at(200)
	for path, body := range map[string]string{
		"/contests": `{"actor": ` + joeyPunches + `, "opponent": ` + salCuts + `}`, "/ticks": `{}`, "/characters": `{"name": "Late"}`,
		"/damage": fmt.Sprintf(`{"character": "sal", "amount": 1, "occurred_at": %q}`, hours(11)), "/pause": ``,
		"/disputes": `{"character": "sal", "question": "?", "flip": true}`, "/characters/sal/edit": `{"name": "Sally"}`,
	} {
		s.refuses(s.GM, path, body, 409, "game_closed", "")
	}
	s.sal.Post("/disputes", `{"question": "A week later"}`).Want(201)
	s.rule(events.Void, `"target": %d`, fight)
	s.GM.Post("/damage", `{"character": "sal", "amount": 1, "occurred_at": %q}`, hours(9)).Want(201)
	s.GM.Post("/characters/sal/edit", `{"player": ""}`).Want(201)
	auditor := s.Hire("Olive", events.Auditor)

	s.server.Restart()
	wantIn(t, s.server.Admin.Get("/games").Body, `"state":"closed"`)
	wantIn(t, auditor.Get("/characters/sal").Body, `"damage":1`, `"player":""`)
	reopened := testkit.As[view.Game](s.Admin.Post("/reopen", ""))
	if reopened.State != view.Open || reopened.Commitment == first.Commitment || reopened.Seed != (events.Hash{}) {
		t.Errorf("reopened as %+v", reopened)
	}
	s.sal.Post(s.challenge(), `{"answer": "accept", "attribute": "strength"}`).Want(201)
	s.Admin.Post("/close", "").Want(201)
}

func TestOverrideLog(t *testing.T) {
	s := sopStage(t)
	ben := s.Hire("Ben", events.GM)
	fight, fall := s.fight("7H/KS").ID, s.hurt("sal", 1)
	s.at(4)
	anns := s.GM.Post("/rulings", `{"kind": "override", "target": %d, "winner": "actor", "reason": "=1+1,\n\"so\"", "note": "@here"}`, fight).ID()
	s.at(5)
	bens := ben.Do(http.MethodPost, "/rulings", ruling(events.Void, `"target": %d`, fall)).ID()
	for query, wanted := range map[string][]events.Seq{
		"": {anns, bens}, "by=ben": {bens}, "character=joey": {anns}, "kind=void": {bens}, "limit=1": {anns}, fmt.Sprint("after=", anns): {bens},
		"from=" + hours(5).String(): {bens}, "to=" + hours(4).String(): {anns}, "kind=damage": {fall},
		"wide=true":                    {3, 4, fight, fall, anns, bens}, // Joey and Sal were cast after the start
		"wide=true&discretionary=true": {fall, anns, bens},
	} {
		want(t, query, ids(s.GM.Get("/rulings?%s", query)), wanted)
	}
	s.GM.Get("/rulings?character=nobody").Refused(422, "no_match")

	rows, err := csv.NewReader(strings.NewReader(s.GM.Get("/rulings?format=csv").Want(200).Body)).ReadAll()
	if err != nil || len(rows) != 3 {
		t.Fatalf("read %d rows: %v", len(rows), err)
	}
	for column, wanted := range map[string]string{"reason": "'=1+1,\n\"so\"", "note": "'@here", "recorded": "Fri 22:00, 30 Oct", "recorded_at": "2026-10-30T22:00:00-04:00"} {
		want(t, column, rows[1][slices.Index(rows[0], column)], wanted)
	}

	s.GM.Post("/characters/joey/care", `{"care": "hospital"}`).Want(201)
	s.GM.Post("/characters/sal/care", `{"care": "resting", "occurred_at": %q}`, hours(1)).Want(201)
	s.GM.Post("/healing", `{"character": "joey", "amount": 1}`).Want(201)
	s.tick()
	s.GM.Post(fmt.Sprintf("/powers/%d/withdraw", s.issue("joey", `"color": "red"`)), "").Want(201)
	wantIn(t, s.GM.Post("/logins", `{"characters": ["joey"]}`).Body, s.joey.Token, s.joey.PIN, s.joey.Code)
	s.GM.Post("/characters/sal/login", "").Want(201)
	var kinds []view.Act
	for _, line := range testkit.Items[view.Ruling](s.GM.Get("/rulings?wide=true&after=%d", bens)) {
		kinds = append(kinds, line.Kind)
	}
	want(t, "the wide view", kinds, "[hospital backdated healing tick power_issued power_withdrawn logins_shown login_reissued]")
	want(t, "whom Ben helped", testkit.As[report.Review](s.GM.Get("/review")).Staff[1].Characters, []report.Tilt{{Character: "sal", Name: "Sal", Helped: 1}})
}

func TestFairness(t *testing.T) {
	s := sopStage(t)
	fairness := func() report.Fairness { return testkit.As[report.Fairness](s.GM.Get("/fairness")) }
	const wits = `{"actor": {"character": "joey", "attribute": "psyche"}, "opponent": {"character": "sal", "attribute": "psyche"}%s}`
	s.GM.Post("/contests", wits, "").Want(201)
	want(t, "after one contest", fairness().Server.Cards.Finding, report.TooFew)
	s.GM.Post("/contests", wits, `, "cards": `+pairs(strings.Repeat("K/Q ", 67)+"JOKER/2")).Want(201)
	table := fairness().Table.Cards
	want(t, "a stacked deck", fmt.Sprint(table.Count, " ", table.Finding, " ", table.Bins[10].Label, " ", table.Bins[10].Observed), "136 unusual J Q K 134")
	want(t, "jokers expected", fmt.Sprintf("%.2f", table.Bins[11].Expected), "5.04")
}
