package gm_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

func TestTheSecondGMMustChoose(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	preview := ann.post("acts/tick", "occurred_at=")
	ann.see(preview, "!just been a daily healing")
	first := s.SendAs(pagetest.AdminToken, decide.Tick{})
	ann.refused("acts/tick/confirm", "occurred_at=", http.StatusConflict, "came first")
	ann.see(preview, "There has just been a daily healing", "Heal everyone for one more day")
	ann.post("acts/tick/confirm", fmt.Sprint("after=", first))
	ann.confirm("tick", "occurred_at=", "", "The last daily healing was", "!just been a daily healing")
	if ticks := len(s.Entries(view.KindTick)); ticks != 3 {
		t.Errorf("there are %d ticks, want 3", ticks)
	}

	dispute := s.Send(decide.RaiseDispute{Character: "joey", Question: "Why?"})
	words := fmt.Sprint("kind=decree&reason=Mine&dispute=", dispute)
	preview = ann.post("acts/ruling", words)
	first = s.SendAs(pagetest.AdminToken, decide.Rule{Kind: events.Decree, Dispute: dispute, Reason: "Theirs"})
	ann.refused("acts/ruling/confirm", words, http.StatusConflict, "came first")
	ann.see(preview, "has already answered this dispute", "Theirs")
	ann.post("acts/ruling/confirm", fmt.Sprint(words, "&after=", first))
	s.wantLast("Mine")
}

func TestSettingsThatPassOverATickArePreviewed(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, was := s.clerk(), s.game().NextTickAt
	for _, change := range []string{"starts_at=2026-10-29T18:00", "healing.first_tick_at=2026-10-30T21:00"} {
		ann.see(ann.post("game/settings", "name=Con&timezone=America/New_York&"+change), "No daily healing comes at", "The next daily healings will be")
	}
	if next := s.game().NextTickAt; next != was {
		t.Errorf("a preview moved the next tick from %s to %s", was, next)
	}
	ann.post("acts/settings/confirm", "name=Con&timezone=America/New_York&healing.first_tick_at=2026-10-30T20:00", "The settings are saved. The next daily healing is")
	if next := s.game().NextTickAt; next != was.Add(-events.Hour) {
		t.Errorf("the next tick is %s, want an hour before %s", next, was)
	}
}

func TestOpenDisputesArePaged(t *testing.T) {
	s := newScene(t, events.SOP)
	var ids []events.Seq
	for n := range 21 {
		ids = append(ids, s.Send(decide.RaiseDispute{Character: "joey", Question: fmt.Sprintf("Question %d?", n+1)}))
	}
	s.clerk().see("disputes", "Question 20?", "!Question 21?", "Later ones")
	s.clerk().see(fmt.Sprint("disputes?after=", ids[19]), "!Question 20?", "Question 21?", "!Later ones")
}

func TestAPreviewOfSettingsKeepsWhatWasEmptied(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.post("game/settings", "ends_at=2026-11-02T18:00")
	preview := ann.see(ann.post("game/settings", "ends_at=&was.ends_at=2026-11-02T18:00&healing.first_tick_at=2026-10-30T21:00"), "No daily healing comes at")
	ann.post("acts/settings/confirm", hiddenIn(preview).Encode(), "The settings are saved")
	if end := s.game().EndsAt; end != 0 {
		t.Errorf("the game still ends at %s", end)
	}
}
