package gm_test

import (
	"fmt"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
)

func TestPagesSayWhatACitedEntryWas(t *testing.T) {
	s := newScene(t, events.SOP)
	const title = "damage to Joey"
	damage := s.Send(decide.Damage{Character: "joey", Amount: new(1), Cause: "A trap"})
	dispute := s.Send(decide.RaiseDispute{Character: "joey", Question: "Why?", Target: damage})
	note := s.Send(decide.MakeCall{Text: "Look at this.", Target: damage})
	ann := s.clerk()
	ann.see(fmt.Sprint("entries/", damage), "Your ruling answers Joey’s appeal", "Strike the words of "+title)
	ann.see(fmt.Sprint("cast/joey?dispute=", dispute), "Your ruling answers Joey’s appeal")
	ann.see(fmt.Sprint("entries/", note), "About "+title)
	ann.see(fmt.Sprint("disputes?target=", damage), fmt.Sprintf("No. %d is %s", damage, title))
}
