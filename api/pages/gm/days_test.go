package gm_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/view"
)

func TestAWeekTakesOneForm(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	s.Send(decide.Damage{Character: "joey", Amount: new(4)})
	phone.See("Joey took 4 damage")
	phone.Taps()
	phone.Tap("Call a daily healing")
	phone.Fill("Days", "7")
	phone.Look("week-form")
	phone.Tap("Preview the healing")
	phone.See("Ann called 7 days’ healing. It healed Joey 4.")
	phone.Look("week-preview")
	phone.Tap("Record it")
	phone.See("Undo all those days")
	if taps, ticks := phone.Taps(), len(s.Entries(view.KindTick)); taps != 4 || ticks != 7 {
		t.Errorf("%d taps made %d ticks, want 4 and 7", taps, ticks)
	}
	phone.Look("week")
}

func TestAWeekIsBackdatedUndoneAndPutBack(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	wantDamage := func(want int) {
		t.Helper()
		if got := s.sheet("joey").Damage; got != want {
			t.Errorf("Joey has %d damage, want %d", got, want)
		}
	}
	ann.confirm("damage", "character=1&amount=4&occurred_at=Fri 21:00", "")
	s.Send(decide.Damage{Character: "joey", Amount: new(1)})
	ann.refused("acts/tick", "days=31", http.StatusUnprocessableEntity, "30")
	ann.confirm("tick", "days=3&occurred_at=Fri 21:00", "", "3 days’ healing. It healed Joey 3", "back-dated", "Sheets changed")
	wantDamage(2)
	day := s.last().ID
	ann.see("", "Ann called 3 days’ healing", "!day 2 of 3")
	ann.see(fmt.Sprint("entries/", day), "day 3 of 3", "See all 3 days", "Undo all those days")

	preview := ann.see(fmt.Sprint("acts/undo?target=", day), "This will be undone", "3 days’ healing", "Sheets changed")
	ann.see(ann.post("acts/undo/confirm", "reason=Too soon&"+hiddenIn(preview).Encode()), "Revoke the ruling that undid this")
	wantDamage(5)
	ann.confirm("ruling", fmt.Sprint("kind=revoke&target=", s.last().ID), "reason=It was right", "for all 3 entries")
	wantDamage(2)
}

func TestASecondGMsWeekIsAskedAboutAsAWeek(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	preview := ann.post("acts/tick", "days=7")
	s.Send(decide.Tick{Days: new(5)})
	ann.see(preview, "5 days have just been called.", "Ann called 5 days’ healing", "Heal everyone for 7 more days", "!day 5 of 5")
}
