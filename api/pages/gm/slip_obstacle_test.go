package gm_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
)

func TestASlipTakesAnObstacleAsItsOpponent(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Cast("Doorman", 1, 1, 1, 1)
	for _, name := range []string{"The cellar hatch", "The attic hatch", "Door"} {
		s.Send(decide.CreateObstacle{Name: name, Attribute: "strength", Rating: new(1)})
	}
	ann := s.clerk()
	slip := func(number int, opponent string) string {
		return fmt.Sprintf("Slip=%d&When=Fri 21:1%[1]d&Actor=1&Actor attribute=strength&Actor weapon=none&Actor card=K"+
			"&Opponent=%s&Opponent attribute=strength&Opponent weapon=none&Opponent card=2", number, opponent)
	}
	for i, c := range []struct{ typed, want string }{{"cellar", "The cellar hatch"}, {"door", "Door"}, {"doo", "Doorman"}} {
		ann.see("record/slip?Opponent="+c.typed, c.want)
		ann.post("record/slip", slip(i+1, c.typed), "is recorded")
		if got := s.last().Contest.Opponent.Label(); got != c.want {
			t.Errorf("%q was taken for %s, want %s", c.typed, got, c.want)
		}
	}
	ann.post("record/slip", slip(1, "cellar"), "counts once")
	ann.refused("record/slip", slip(4, "hatch"), http.StatusConflict, "several obstacles")
	ann.see("record/slip?coin=1&Opponent=cellar", "Nobody is called")
}
