package routes_test

import (
	"net/http"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

type dealtTogether struct {
	view.Entry
	Entries []struct {
		view.Entry
		Sheet view.Sheet `json:"sheet"`
	} `json:"entries"`
}

func TestSeveralAreHurtAndHealedByOneCommand(t *testing.T) {
	s := sopStage(t)
	const blast = `{"characters": ["sal", "joey", "sal"], "amount": 1, "cause": "A blast"}`
	head, joey, sal := s.Head(), s.Health("joey"), s.Health("sal")

	preview := testkit.As[dealtTogether](s.GM.Post("/damage?dry_run=true", blast).Want(http.StatusOK))
	want(t, "the previewed entries", len(preview.Entries), 2)
	want(t, "the head after a preview", s.Head(), head)

	first := s.GM.WithKey("blast").Post("/damage", blast).Want(http.StatusCreated)
	dealt := testkit.As[dealtTogether](first)
	for i, who := range []string{"sal", "joey"} {
		e := dealt.Entries[i]
		want(t, "an entry", []any{e.ID, e.Character, e.Sheet.Damage, *e.Receipt}, []any{head.Seq + events.Seq(i+1), who, 1, s.Head()})
	}
	want(t, "the answer's own id", dealt.ID, dealt.Entries[0].ID)
	wantNotIn(t, s.joey.Get("/characters/joey/history").Body, "Sal")

	s.GM.Post("/healing", `{"characters": ["joey", "sal"], "amount": 3}`).Want(http.StatusCreated, `"entries"`)
	want(t, "the repeated answer", s.GM.WithKey("blast").Post("/damage", blast).Body, first.Body)
	s.wantHealth("joey", joey)
	s.wantHealth("sal", sal)
	wantNotIn(t, s.GM.Post("/damage", `{"character": "joey", "amount": 1}`).Body, `"entries"`)
}

func TestSeveralAreDealtAllOrNothing(t *testing.T) {
	s := sopStage(t)
	for _, path := range []string{"/damage", "/healing"} {
		s.refuses(s.GM, path, `{"characters": ["joey", "nobody"], "amount": 1}`, 422, "no_match", "characters")
		s.refuses(s.GM, path, `{"characters": [], "amount": 1}`, 422, "missing_field", "characters")
		s.refuses(s.GM, path, `{"characters": ["joey"`+strings.Repeat(`, "sal"`, 500)+`], "amount": 1}`, 422, "invalid_field", "characters")
		s.refuses(s.GM, path, `{"characters": ["joey"], "character": "sal", "amount": 1}`, 422, "unknown_field", "character")
		s.refuses(s.GM, path, `{"characters": ["joey", "sal"]}`, 422, "missing_field", "amount")
		s.refuses(s.joey, path, `{"characters": ["joey"], "amount": 1}`, 403, "forbidden", "characters")
	}
}

func TestWhatSeveralWereDealtIsVoidedByOneCommand(t *testing.T) {
	s := sopStage(t)
	s.at(2)
	joey, sal := s.Health("joey"), s.Health("sal")
	dealt := testkit.As[dealtTogether](s.GM.Post("/damage", `{"characters": ["joey", "sal"], "amount": 2, "slip": 7, "occurred_at": %q}`, hours(1)))
	ofJoey, ofSal := dealt.Entries[0], dealt.Entries[1]
	want(t, "the slips", []int{ofJoey.Slip, ofSal.Slip}, []int{7, 0})

	cover := s.rule(events.Override, `"target": %d, "amount": 1`, ofJoey.ID)
	undo := ruling(events.Void, `"target": %d, "together": true`, ofSal.ID)
	want(t, "the ruling to read first", s.GM.Do(http.MethodPost, "/rulings", undo).Refused(409, "supersedes").InForce, cover.ID)
	s.refuses(s.GM, "/rulings", ruling(events.Uphold, `"target": %d, "together": true`, ofSal.ID), 422, "unknown_field", "together")

	voids := testkit.As[struct {
		Together []view.Ruling `json:"together"`
	}](s.GM.Do(http.MethodPost, "/rulings", ruling(events.Void, `"target": %d, "together": true, "supersedes": %d`, ofSal.ID, cover.ID))).Together
	want(t, "the targets", list(voids[0].Target, voids[1].Target), list(ofSal.ID, ofJoey.ID))
	want(t, "the first ruling's receipt", *voids[0].Receipt, s.Head())
	s.wantHealth("joey", joey)
	s.wantHealth("sal", sal)
	s.refuses(s.GM, "/rulings", undo, 409, "already_void", "")

	// A file of slips is one command too, but not one blast.
	s.GM.Do(http.MethodPost, "/imports/slips", "Slip,When,Character,Damage\n8,Fri 19:00,joey,1\n9,Fri 19:00,sal,1\n").Want(http.StatusCreated)
	for _, id := range list(s.Head().Seq, s.Head().Seq-1, s.hurt("joey", 1)) {
		s.refuses(s.GM, "/rulings", ruling(events.Void, `"target": %d, "together": true`, id), 422, "invalid_field", "together")
	}
}
