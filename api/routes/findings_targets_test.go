package routes_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/events"
)

func TestAComplaintIsAnsweredToItsPlayerAlone(t *testing.T) {
	s := sopStage(t)
	auditor := s.Hire("Olive", events.Auditor)
	own, others := s.hurt("joey", 1), s.hurt("sal", 1)
	with := func(fields string) string {
		return fmt.Sprintf(`{"targets": [%d, %d], "outcome": "endorsed", "shared": true%s}`, others, own, fields)
	}
	s.refuses(auditor, "/findings", `{"targets": [], "outcome": "endorsed"}`, 422, "missing_field", "targets")
	s.refuses(auditor, "/findings", `{"targets": [9999], "outcome": "endorsed"}`, 422, "no_match", "targets")
	s.refuses(auditor, "/findings", `{"targets": [`+strings.Repeat("1,", 1000)+`1], "outcome": "endorsed"}`, 422, "invalid_field", "targets")
	s.refuses(auditor, "/findings", with(`, "complaint": "Unfair"`), 422, "missing_field", "character")
	s.refuses(auditor, "/findings", with(`, "complaint": "Unfair", "character": "ghost"`), 422, "no_match", "character")

	both := fmt.Sprintf(`"targets":[%d,%d]`, own, others)
	id := auditor.Post("/findings", "%s", with(`, "complaint": "Unfair", "character": "joey"`)).Want(201, both, `"complaint":"Unfair"`).ID()
	s.server.Restart()
	s.joey.Get("/findings/%d", id).Want(200, fmt.Sprintf(`"targets":[%d]`, own), `"character":"joey"`)
	s.sal.Get("/findings/%d", id).Want(404)
	s.GM.Get("/findings?target=%d", others).Want(200, both)
}
