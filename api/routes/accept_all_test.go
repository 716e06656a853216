package routes_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

func TestSeveralChallengesAreAcceptedWithOneMove(t *testing.T) {
	s := sopStage(t)
	const attack = `{"actor": {"attribute": "psyche"}, "opponent": {"character": "sal"}}`
	kim, lou := s.Cast(`{"name": "Kim"}`), s.Cast(`{"name": "Lou"}`)
	first, withdrawn, last := s.joey.Post("/contests", attack).ID(), kim.Post("/contests", attack).ID(), lou.Post("/contests", attack).ID()
	kim.Post(fmt.Sprintf("/contests/%d/answer", withdrawn), `{"answer": "withdraw"}`).Want(http.StatusCreated)

	s.refuses(s.sal, "/acceptances", `{"contests": [], "attribute": "psyche"}`, 422, "invalid_field", "contests")
	s.refuses(s.sal, "/acceptances", fmt.Sprintf(`{"contests": [%d], "attribute": "psyche", "modifier": 2}`, first), 403, "forbidden", "modifier")
	s.refuses(kim, "/acceptances", fmt.Sprintf(`{"contests": [%d], "attribute": "psyche"}`, first), 404, "not_found", "")

	acceptAll := func() {
		t.Helper()
		answer := s.sal.Post("/acceptances", `{"contests": [%d, %d, %d], "attribute": "psyche"}`, last, withdrawn, first).Want(http.StatusCreated)
		var states []string
		for _, c := range testkit.As[struct {
			Contests []view.Contest `json:"contests"`
		}](answer).Contests {
			states = append(states, fmt.Sprint(c.ID, " ", c.State))
		}
		want(t, "the contests", fmt.Sprint(states), fmt.Sprintf("[%d resolved %d withdrawn %d resolved]", first, withdrawn, last))
	}
	acceptAll()
	head := s.Head()
	acceptAll()
	want(t, "the head after a second acceptance", s.Head(), head)
}
