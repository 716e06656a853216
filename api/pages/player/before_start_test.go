package player_test

import (
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules/flip"
)

func (s scene) startIn(d time.Duration) {
	s.t.Helper()
	s.Send(decide.ChangeSettings{Settings: decide.Settings{StartsAt: events.At(pagetest.Start.Add(d))}})
}

func (s scene) ledgerHead() events.Receipt {
	s.t.Helper()
	return pagetest.Read(s.Game, func(v view.Viewer) (events.Receipt, error) { return v.Game().Head, nil })
}

func TestAPlayerSharesOutPointsAndTriesThemOnTheDummy(t *testing.T) {
	s := newScene(t, events.SOP)
	s.startIn(time.Hour)
	phone := s.phone(s.Cast("Joey", 0, 0, 0, 0))
	phone.See("Try a practice fight")
	phone.SeeNo("Share out")
	s.Send(decide.ChangeSettings{Settings: decide.Settings{OpenBuilds: new(true)}})
	phone.See("Share out your 5 points")
	phone.Fill("Strength", "4")
	phone.Fill("Endurance", "2")
	phone.Tap("Save my points")
	phone.See("add up to 6, and you have 5")
	phone.Look("build")
	phone.Fill("Strength", "2")
	phone.Tap("Save my points")
	phone.See("Points left to spend: 1")
	if got := s.sheet("joey").Attributes; got != (events.Attributes{Strength: 2, Endurance: 2}) {
		t.Errorf("Joey has %+v", got)
	}

	head := s.ledgerHead()
	phone.Tap("Try a practice fight")
	phone.See("Nothing here counts", "Challenge the dummy")
	phone.Look("practice")
	phone.Tap("Punch")
	phone.See("wins", "Another round")
	phone.Look("practice-round")
	drawn := phone.Text()
	phone.Reload()
	if again := phone.Text(); again != drawn {
		t.Errorf("a reload drew again:\n%s\nthen\n%s", drawn, again)
	}
	phone.Visit("/g/con/practice?taken=3&dealt=2")
	phone.Tap("Punch")
	phone.See("Start again, unhurt")
	phone.Look("practice-over")
	if now := s.ledgerHead(); now != head {
		t.Errorf("practice moved the head from %v to %v", head, now)
	}

	s.startIn(-time.Minute)
	phone.See("practice is over")
	phone.SeeNo("wins")
	phone.Tap("Go to your sheet")
	phone.See("Their badge")
	phone.SeeNo("practice")
}

func TestPracticeFlipsCoins(t *testing.T) {
	s := newScene(t, events.Flip)
	s.startIn(time.Hour)
	phone := s.phone(s.CastFlip("Mira", flip.Traits{"Hacking": 4}))
	phone.Tap("Try a practice fight")
	phone.Tap("Hacking")
	phone.See("wins", "Dummy", "Nothing here counts")
	phone.Wait(`document.querySelector(".coins > *")`)
	phone.Look("practice-flip")
}
