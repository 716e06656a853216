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

func TestSettingsDoNotReplaceWhatTheirGMHasNotSeen(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	opened := s.game().Head.Seq
	for _, c := range []struct{ field, theirs, mine, quoted string }{
		{"name", "Theirs", "Mine", "“Theirs”"},
		{"language", "de", "pl", "Deutsch"},
		{"starts_at", "2026-10-30T21:30", "2026-10-30T21:45", "Fri 21:30"},
		{"ends_at", "2026-11-02T18:00", "2026-11-03T18:00", "Mon 18:00"},
		{"healing.day_length", "12h", "10h", "12 hours"},
		{"timezone", "America/Chicago", "America/Denver", "America/Chicago"},
	} {
		save := func(value string, after events.Seq) string { return fmt.Sprint(c.field, "=", value, "&after=", after) }
		ann.post("game/settings", save(c.theirs, opened), "saved") // a change to another setting is no rival
		ann.post("game/settings", save(c.theirs, opened), "saved") // nor is the same change
		ann.refused("game/settings", save(c.mine, opened), http.StatusConflict, "Nothing was saved", c.quoted)
		ann.post("game/settings", save(c.mine, s.game().Head.Seq), "saved")
	}
}

func TestASaveThatIsSentAgainGetsItsFirstAnswer(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, form := s.clerk(), fmt.Sprint("name=Mine&_key=once&after=", s.game().Head.Seq)
	ann.post("game/settings", form, "saved")
	ann.post("game/settings", "name=Theirs", "saved")
	ann.post("game/settings", form, "saved")
	if name := s.game().Name; name != "Theirs" {
		t.Errorf("the game is called %q, so the first save counted twice", name)
	}
}

func TestAPreviewOfSettingsDoesNotReplaceALaterSave(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	preview := ann.post("game/settings", "healing.first_tick_at=2026-10-30T21:00")
	form := hiddenIn(ann.see(preview, "No daily healing comes at")).Encode()
	ann.post("game/settings", "healing.first_tick_at=2026-10-31T07:00")
	ann.see(preview, "Nothing was saved", "Sat 07:00")
	ann.refused("acts/settings/confirm", form, http.StatusConflict, "Nothing was saved")
}

func TestAGMSeesAnotherGMsSettingBeforeReplacingIt(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	phone.Visit("/g/con/game")
	phone.Fill("Name", "Mine")
	s.SendAs(pagetest.AdminToken, decide.ChangeSettings{Settings: decide.Settings{Name: new("Theirs"), Language: "de"}})
	phone.Wait(fmt.Sprint("Number(page.data.seq) === ", s.game().Head.Seq))
	phone.Tap("Save the settings")
	phone.See("Nothing was saved", "Theirs")
	phone.Tap("Save the settings")
	phone.See("The settings are saved")
	if game := s.game(); game.Name != "Mine" || game.Language != "de" {
		t.Errorf("the game is called %q, and its language is %q", game.Name, game.Language)
	}
}
