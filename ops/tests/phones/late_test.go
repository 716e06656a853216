package phones_test

import (
	"strings"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules/flip"
)

// setClock puts d's own clock some hours on.
func setClock(d *browsertest.Device, hours string) {
	d.Wait("(Date.now = ((real) => () => real() + " + hours + " * 3600000)(Date.now))")
}

func TestAFightOutOfRangeIsNotedThereAndAcceptedInOneTap(t *testing.T) {
	s := newScene(t)
	joey, sal, before := s.phone(s.joey), s.phone(s.sal), s.game().Head.Seq
	joey.Wifi(browsertest.Offline)
	setClock(joey, "5")
	joey.Tap("Note a fight")
	joey.Fill("Against badge", "2")
	joey.Resize(320, 640)
	joey.DoubleTap("King")
	joey.Tap("Note it") // which the browser stops, for want of their card
	joey.Tap("9")
	joey.Tap("Take the last one back")
	joey.Tap("3")
	joey.Wait(`[...document.querySelectorAll(".hand")].map((hand) => hand.textContent).join() === "King,3"`)
	joey.Look("late-offline-form")
	joey.DoubleTap("Note it")
	joey.See("is kept on this phone")
	joey.Wait(`!document.querySelector(".hand > b")`)
	kept := pagetest.Read(s.Game, func(v view.Viewer) (events.Time, error) { return v.Now, nil })
	joey.Look("late-kept")

	joey.Wifi(browsertest.LoseAnswers)
	joey.Reload() // which also sets the clock back
	joey.See("Noted, and waiting")
	reconnect(joey)
	noted := s.since(before)
	if len(noted) != 1 || noted[0].OccurredAt > kept || noted[0].OccurredAt < kept.Add(-2*events.Minute) {
		t.Fatalf("the ledger has %+v, want one fight just before %v", noted, kept)
	}

	sal.See("Joey noted a fight with you")
	sal.Look("late-to-accept")
	sal.Taps()
	sal.Tap("Accept")
	sal.See("Joey wins")
	if taps, damage := sal.Taps(), s.sheet("sal").Damage; taps != 1 || damage != 1 {
		t.Errorf("Sal tapped %d times and took %d damage, want 1 and 1", taps, damage)
	}
}

func TestTheOfflineFormIsSentOnceAndFollowsTheMoves(t *testing.T) {
	s := newScene(t)
	joey := s.phone(s.joey)
	joey.Tap("Cast")
	joey.See("Show my badge")
	if page := browsertest.Eval[string](joey, `ask(page.address).then(({ html }) => html.getElementById("offline-contents").innerHTML)`); strings.Contains(page, "offline-fight") {
		t.Error("a page came with the form that the phone holds already")
	}
	joey.Wait(`offlineSheet.held.parts.getElementById("offline-fight")`)
	s.Send(decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{Moves: []events.Move{{Name: "Bow", Attribute: "warfare", Damage: 2}}}}})
	joey.Tap("Play")
	joey.See("Bow")
	joey.Tap("Cast")
	joey.See("Show my badge")
	joey.Wifi(browsertest.Offline)
	joey.Tap("Note a fight")
	joey.Fill("You used", "Bow")

	// The form stays as it is while it is on the screen, and no longer.
	s.Send(decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{Moves: []events.Move{{Name: "Pike", Attribute: "warfare", Damage: 2}}}}})
	joey.Wifi(browsertest.Online)
	joey.See("Back in range")
	joey.Wait(`offlineSheet.held.parts.getElementById("offline-fight").textContent.includes("Pike")`)
	joey.Tap("Close")
	joey.Wifi(browsertest.Offline)
	joey.Tap("Note a fight")
	joey.Fill("You used", "Pike")
}

func TestARefusedLateFightIsCorrectedAndAGMSettlesIt(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, player.Section)
	s := scene{venue: browsertest.Open(t, server.URL), Game: server.Game("con", events.Flip), t: t}
	server.Skip(time.Hour)
	joey, sal := s.phone(s.CastFlip("Joey", flip.Traits{"Wits": 4})), s.phone(s.CastFlip("Sal", nil))
	joey.Tap("We fought out of range")
	joey.Fill("Against badge", "9")
	joey.Fill("Minutes ago", "30")
	joey.DoubleTap("Tails")
	joey.Tap("Note it")
	joey.See("Correct it")
	refused := pagetest.Read(s.Game, func(v view.Viewer) (events.Time, error) { return v.Now, nil })
	server.Skip(20 * time.Second)
	joey.Tap("Correct it")
	joey.SeeNo("Correct it")
	joey.Tap("History") // which must not lose the fight
	joey.Tap("Correct it")
	joey.Fill("Against badge", "2")
	joey.Wait(`document.querySelector(".hand").textContent === "TailsTails"`)
	joey.Look("late-corrected")
	joey.Wifi(browsertest.Offline)
	joey.Tap("Note it")
	s.Send(decide.Pause{})
	reconnect(joey)
	joey.See("is sent when play goes on")
	s.Send(decide.Resume{})
	sal.Tap("Accept")
	sal.See("Waiting for a GM")

	desk := s.desk("")
	desk.Tap("Settle")
	desk.Tap("Sal")
	desk.Fill("Why", "They flipped again")
	desk.Look("late-settle")
	desk.Tap("Settle it")
	joey.See("Sal wins")
	if c := s.Entries(view.KindContest)[0]; c.OccurredAt > refused.Add(-30*events.Minute) || c.OccurredAt < refused.Add(-33*events.Minute) {
		t.Errorf("the fight is at %v and was first refused at %v, want 30 minutes between", c.OccurredAt, refused)
	}
}

func TestAChallengeThatMissedItsMomentIsNotSentWithoutAsking(t *testing.T) {
	s := newScene(t)
	joey, before := s.phone(s.joey), s.game().Head.Seq
	joey.Fill("Their badge", "2")
	joey.See("Sal")
	joey.Wifi(browsertest.Offline)
	joey.Tap("Punch")
	joey.See("is not confirmed yet")
	setClock(joey, "0.03")
	joey.See("from a while ago")
	joey.Wifi(browsertest.Online)
	joey.SeeNo("No connection")
	if sent := s.since(before); len(sent) != 0 {
		t.Errorf("the ledger has %+v", sent)
	}
}
