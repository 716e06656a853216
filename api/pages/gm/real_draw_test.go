package gm_test

import (
	"net/http"
	"testing"

	"larpledger/events"
	"larpledger/projections/view"
)

func TestTheServerNeverDrawsWhileAFormHoldsARealDraw(t *testing.T) {
	for ruleset, forms := range map[events.Ruleset][]string{
		events.SOP:  {joeyAgainstSal + "&cards=KS&their-cards=2H", joeyAgainstSal + "&their-cards=2H"},
		events.Flip: {"actor.character=1&opponent.character=2&coins=H", "actor.character=1&difficulty=2&coins=H"},
	} {
		t.Run(string(ruleset), func(t *testing.T) {
			s := newScene(t, ruleset)
			ann := s.clerk()
			for _, form := range forms {
				for _, way := range []string{"", "&way=draw", "&way=ask"} {
					ann.refused("acts/contest", form+way, http.StatusUnprocessableEntity, "are typed here. Choose “Real")
				}
			}
			if played := s.Entries(view.KindContest); len(played) > 0 {
				t.Errorf("the ledger has %q", played[0].Text)
			}
		})
	}
}
