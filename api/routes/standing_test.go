package routes_test

import (
	"testing"

	"larpledger/events"
)

func TestACallIsTakenOverAndItsHistoriesStillVerify(t *testing.T) {
	s := sopStage(t)
	bob, cat := s.Hire("Bob", events.GM), s.Hire("Cat", events.GM)
	call := s.joey.Post("/calls", `{"place": "The bar"}`).ID()
	bob.Post(callPath(call, "claim"), "").Want(201)
	taken := s.Head().Seq

	s.Admin.Post("/staff/bob/dismiss", "").Want(201)
	wantNotIn(t, s.joey.Get("/calls/%d", call).Want(200, `"state":"open"`, `"abandoned":true`).Body, "claimed_by")
	want(t, "open calls", ids(s.GM.Get("/calls?state=open")), list(call))
	s.GM.Get("/calls/%d?as_of=%d", call, taken).Want(200, `"state":"claimed"`)
	// These are the facts that earlier releases signed.
	abandoned := s.joey.Get("/characters/joey/record").Want(200, `"state":"claimed"`, `"claimed_by":{"id":"bob"`)

	cat.Post(callPath(call, "claim"), "").Want(201, `"claimed_by":{"id":"cat"`)
	s.refuses(s.GM, callPath(call, "claim"), `{"from": "bob"}`, 409, "claimed", "")
	s.GM.Post(callPath(call, "claim"), `{"from": "cat"}`).Want(201, `"claimed_by":{"id":"ann"`)
	s.GM.Get("/export").Want(200, `"type":"call.taken_over"`).Proves(s.GM.Fingerprint(), abandoned, s.joey.Get("/characters/joey/record"))
}

func TestARevokeCoversAllThatWasVoidedTogether(t *testing.T) {
	s := sopStage(t)
	blast := s.GM.Post("/damage", `{"characters": ["joey", "sal"], "amount": 1, "cause": "A blast"}`).ID()
	joey, sal := s.Health("joey"), s.Health("sal")
	void := s.rule(events.Void, `"target": %d, "together": true`, blast)
	revoke := s.rule(events.Revoke, `"target": %d`, void.ID)
	want(t, "the revocations", []any{len(revoke.Together), revoke.Target}, []any{2, void.ID})
	s.wantHealth("joey", joey)
	s.wantHealth("sal", sal)
	s.refuses(s.GM, "/rulings", ruling(events.Revoke, `"target": %d`, void.ID+1), 409, "already_revoked", "")

	s.rule(events.Strike, `"target": %d`, blast)
	history := s.sal.Get("/characters/sal/record")
	wantNotIn(t, history.Body, "A blast", "Joey")
	s.GM.Get("/export").Proves(s.GM.Fingerprint(), history)
}
