package phones_test

import (
	"fmt"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/sop"
)

func (s scene) bob() *browsertest.Device {
	s.t.Helper()
	desk := s.venue.Laptop()
	desk.LogIn(s.Login(decide.AddStaff{Name: "Bob", Role: events.GM}).Token)
	return desk
}

func TestACallReachesTwoDesksAndOneTakesIt(t *testing.T) {
	s := newScene(t)
	joey, ann, bob := s.phone(s.joey), s.desk("cast/sal"), s.bob()
	s.Send(decide.Pause{})
	joey.See("paused")

	joey.Tap("Call GM")
	joey.See("Where are you?")
	joey.Look("call-form")
	joey.Press("The <b>bar</b>")
	joey.DoubleTap("Call now")
	joey.See("The GMs have your call", "Nobody has taken it yet")
	ann.See("Joey", "The <b>bar</b>")
	bob.See("Joey", "The <b>bar</b>")
	ann.Look("call-on-a-sheet")

	// Bob's wifi drops, so his desk still offers the call once Ann has it.
	bob.Wifi(browsertest.Offline)
	bob.Tap("I’ll go")
	ann.Tap("I’ll go")
	ann.See("You have it")
	joey.See("Ann is coming")
	joey.Look("call-taken")
	reconnect(bob)
	bob.See("Ann has taken that call", "Ann has it")
	bob.SeeNo("I’ll go")
	bob.Look("call-on-the-desk")
	joey.Tap("Play")
	joey.See("Ann is coming")
	joey.Look("call-in-the-inbox")

	ann.Tap("Done")
	bob.SeeNo("Ann has it")
	joey.SeeNo("Ann is coming")
	if calls := s.Entries(view.KindCall); len(calls) != 1 || calls[0].Call.ClaimedBy.Name != "Ann" {
		t.Errorf("the calls are %+v, want one that Ann took", calls)
	}

	bob.Tap("Leave a note for the next shift")
	bob.Fill("Note", "The key is under the mat.")
	bob.Tap("Put it on the desk")
	ann.Tap("Desk")
	ann.See("Notes for the GMs", "The key is under the mat.")
	ann.Look("note")
	ann.Tap("Done")
	bob.SeeNo("Notes for the GMs")
}

func TestAKillingBlowIsGrantedFromItsCall(t *testing.T) {
	s := newScene(t)
	s.Send(decide.Damage{Character: "sal", Amount: new(100)})
	contest := s.SendAs(s.joey.Token, decide.Contest{Actor: decide.Side{Attribute: sop.Strength, Weapon: sop.Fists}, Opponent: &decide.Opponent{Side: decide.Side{Character: "sal"}}})
	joey, sal, ann := s.phone(s.joey), s.phone(s.sal), s.desk("record")
	for _, phone := range []*browsertest.Device{joey, sal} {
		phone.Visit(fmt.Sprint("/g/con/entries/", contest))
		phone.See("The opponent was helpless")
	}
	sal.SeeNo("killing blow")
	joey.Tap("Ask for a killing blow")
	joey.Fill("Where are you?", "The alley")
	joey.Look("blow-asked")
	joey.Tap("Call a GM to decide")
	joey.See("The GMs have your call")

	ann.See("A killing blow on Sal?")
	ann.Tap("I’ll go")
	ann.See("You have it")
	ann.Look("blow-taken")
	ann.Tap("Decide")
	ann.See("Declare Sal dead", "Refuse the killing blow")
	ann.SeeNo("Eject")
	ann.Look("blow-to-decide")
	ann.DoubleTap("Declare Sal dead")
	ann.See("Sheets changed")
	joey.See("Ann granted the killing blow")
	joey.Look("blow-granted")
	sal.See("A killing blow.")
	sal.SeeNo("The alley")
	rulings, blow := s.Entries(view.KindRuling), s.Entries(view.KindContest)[0]
	if len(rulings) != 1 || rulings[0].OccurredAt != blow.OccurredAt || s.sheet("sal").Status != rules.Dead {
		t.Errorf("Sal is %s by %+v, want dead by one ruling at %s", s.sheet("sal").Status, rulings, blow.OccurredAt)
	}
	s.Send(decide.Rule{Kind: events.Revoke, Target: rulings[0].ID, Reason: "A mistake"})
	joey.See("but that was taken back")
	joey.Look("blow-taken-back")
}

// countNotes counts the notes that a page plays from now on, which are four to a chime.
const countNotes = `(() => {
	const { start } = OscillatorNode.prototype;
	window.notes = 0;
	OscillatorNode.prototype.start = function (at) { notes += this.context.state === "running"; start.call(this, at); };
	return true;
})()`

func TestAGMsPageSoundsOnlyIfAskedAndOnceForEachNeed(t *testing.T) {
	s := newScene(t)
	ann := s.desk("")
	wantChimes := func(n int, why string) {
		t.Helper()
		if notes := browsertest.Eval[int](ann, "notes"); notes != 4*n {
			t.Errorf("%s: %d notes were played, want %d chimes", why, notes, n)
		}
	}
	ann.Wait(countNotes)
	first := s.SendAs(s.joey.Token, decide.MakeCall{Place: "The bar"})
	ann.See("The bar")
	wantChimes(0, "before it is asked for")

	ann.Tap("Sound when something needs a GM")
	ann.Visit("/g/con/cast")
	ann.Tap("Desk") // a browser makes no sound before a tap
	ann.Wait(`byId("bell")?.checked && bell.audio.state === "running"`)
	ann.Wait(countNotes)
	s.Send(decide.ClaimCall{Call: first})
	s.Send(decide.MakeCall{Text: "A note"})
	s.SendAs(s.sal.Token, decide.Contest{Actor: decide.Side{Attribute: sop.Psyche}, Opponent: &decide.Opponent{Side: decide.Side{Character: "joey"}}})
	ann.See("Unanswered challenges")
	wantChimes(0, "for what needs no GM")

	ann.Tap("Cast")
	ann.SeeNo("Unanswered challenges")
	s.SendAs(s.sal.Token, decide.RaiseDispute{Question: "Why?"})
	ann.See("A dispute waits on the desk")
	wantChimes(1, "for a dispute")

	ann.Lock() // on a laptop, this is another window in front
	s.SendAs(s.sal.Token, decide.MakeCall{Place: "The hall"})
	ann.Wait("notes > 4")
	ann.Unlock()
	ann.Tap("Desk")
	ann.See("The hall", "Open disputes")
	wantChimes(2, "for a call to a hidden page")

	ann.Tap("Sound when something needs a GM")
	s.SendAs(s.joey.Token, decide.RaiseDispute{Question: "And now?"})
	ann.See("And now?")
	wantChimes(2, "once it is turned off")
}
