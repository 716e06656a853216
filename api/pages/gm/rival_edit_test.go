package gm_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
)

func TestAnEditDoesNotReplaceWhatItsGMHasNotSeen(t *testing.T) {
	s := newScene(t, events.Flip)
	ann := s.clerk()
	edit := func(field, value string, after events.Seq) string {
		return fmt.Sprint(field, "=", value, "&after=", after)
	}
	opened := s.game().Head.Seq
	for field, values := range map[string][2]string{
		"briefing": {"Theirs", "Mine"}, "notes": {"Theirs", "Mine"}, "groups": {"Watch", "Guild"},
		"name": {"Jo", "Joe"}, "player": {"Tom", "Tim"}, "badge": {"77", "88"},
	} {
		ann.post("cast/joey/edit", edit(field, values[0], opened), "Saved") // a change to another field is no rival
		ann.post("cast/joey/edit", edit(field, values[0], opened), "Saved") // nor is the same change
		ann.refused("cast/joey/edit", edit(field, values[1], opened), http.StatusConflict, "Nothing was saved", values[0])
		ann.post("cast/joey/edit", edit(field, values[1], s.game().Head.Seq), "Saved")
	}
}

func TestTwoGMsKeepBothTheirWordsInABriefing(t *testing.T) {
	s := newScene(t, events.SOP)
	brief := func(words string) {
		s.SendAs(pagetest.AdminToken, decide.EditCharacter{Character: "joey", Casting: decide.Casting{Briefing: &words}})
	}
	phone := s.phone()
	phone.Visit("/g/con/cast/joey")
	phone.Tap("Write a briefing")
	phone.Fill("Briefing", "You owe Sal.")
	brief("You are a spy.\n\nTell nobody.")
	phone.Wait(fmt.Sprint("Number(page.data.seq) === ", s.game().Head.Seq))
	phone.Tap("Save the briefing")
	phone.See("Nothing was saved", "You are a spy.")
	phone.Look("rival-briefing")
	const both = "You are a spy. You owe Sal."
	phone.Fill("Briefing", both)
	phone.Tap("Save the briefing")
	phone.See("Saved.")
	if got := s.sheet("joey").Briefing; got != both {
		t.Errorf("the briefing is %q", got)
	}
}
