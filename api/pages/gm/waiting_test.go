package gm_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
)

func TestARequestForARatingShowsOnceOnEachOfAGMsPages(t *testing.T) {
	s := newScene(t, events.Flip)
	ann := s.clerk()
	asked := s.SendAs(s.CastFlip("Mira", nil).Token, decide.Contest{Actor: decide.Side{Action: "I pick the lock"}, Unopposed: true})
	own := fmt.Sprint("entries/", asked)
	for _, path := range []string{"", own, "cast", "cast/joey", "record", "disputes", "game"} {
		if shown := strings.Count(ann.see(path).Body, "Refuse the attempt"); shown != 1 {
			t.Errorf("the page %q offers the rating %d times, want once", path, shown)
		}
	}
	s.SendAs(s.CastFlip("Noor", nil).Token, decide.Contest{Actor: decide.Side{Action: "I climb the wall"}, Unopposed: true})
	ann.see("record", "Mira needs a difficulty", "1 more on the desk")
	phone := s.phone()
	phone.Visit("/g/con/record")
	phone.Look("rating-request")
	ann.post(own+"/answer", "difficulty=2")
	ann.see("record", "Noor needs a difficulty", "!Mira", "!more on the desk")
}
