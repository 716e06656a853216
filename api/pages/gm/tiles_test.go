package gm_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
)

func TestADuelTakesOneTapForEachChoice(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Send(decide.CreateObstacle{Name: "The cellar door", Attribute: "strength", Rating: new(1)})
	phone := s.phone()
	phone.Tap("Record")
	phone.Taps()
	phone.Fill("Actor", "1")
	phone.Fill("Opponent", "2")
	phone.See("Joey", "Sal")
	phone.Tap("Joey > Strength")
	phone.Tap("Joey > Fists")
	phone.Tap("Sal > Sword")
	phone.Look("record")
	phone.Whole("record", ".tiles")
	phone.Tap("Play it")
	phone.See("Another round")
	if taps := phone.Taps(); taps != 6 {
		t.Errorf("the duel took %d taps, want 6", taps)
	}
	if c := s.last().Contest; c.Actor.Attribute != "strength" || c.Actor.Weapon != "fists" || c.Opponent.Attribute != "warfare" || c.Opponent.Weapon != "sword" {
		t.Errorf("the contest is %s", c.Text)
	}
	phone.Visit("/g/con/obstacles")
	phone.Look("new-obstacle")
}

func TestATraitIsATile(t *testing.T) {
	s := newScene(t, events.Flip)
	phone := s.phone()
	phone.Tap("Record")
	phone.Fill("Actor", "1")
	phone.Tap("Hacking")
	phone.Look("record-flip")
	phone.Tap("or a difficulty > 5")
	phone.Tap("Play it")
	phone.See("entered by a GM")
	if c := s.last().Contest; c.Actor.Trait != "Hacking" || c.Difficulty != 5 {
		t.Errorf("the contest is %s", c.Text)
	}
	ann := s.clerk()
	ann.see(ann.post("acts/contest", "actor.character=1&actor.trait=Hacking&actor.other.trait=Juggling&difficulty=2"), "Juggling", "!Hacking")
}

func TestTheDesksToolsAreOnAPhonesFirstScreen(t *testing.T) {
	s := newScene(t, events.SOP)
	for _, name := range []string{"Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"} {
		s.SendAs(s.Cast(name, 1, 1, 1, 1).Token, decide.MakeCall{Text: "Please come to the bar"})
	}
	s.fight()
	phone := s.phone()
	phone.See("Hal calls")
	if below := browsertest.Eval[float64](phone, `document.getElementById("tools").getBoundingClientRect().bottom - innerHeight`); below > 0 {
		t.Errorf("the tools end %.0f px below the screen", below)
	}
	phone.Tap("Announce")
	phone.Tap("Pause the game")
	phone.SeeNo("Write the announcement")
	phone.Look("desk-tools")
	phone.Tap("Pause now")
	phone.See("The game is paused")
}

func TestTakingACardBackAndReplacingALoginAskFirst(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Send(decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Plate", Color: "white"}})
	phone := s.phone()
	phone.Visit("/g/con/cast/joey")
	posts := phone.Posts()
	phone.Tap("Plate white card")
	phone.Tap("Take the card back")
	phone.Tap("Adjust")
	phone.Tap("Login")
	phone.Tap("Replace it")
	phone.See("Its holder loses “Plate”", "Their phone is logged out")
	phone.Look("ask-first")
	if sent := phone.Posts() - posts; sent != 0 {
		t.Errorf("%d forms were sent before the GM said yes", sent)
	}
	phone.Tap("Yes, take it back")
	phone.SeeNo("Its holder loses")
	if cards := s.sheet("joey").Powers; len(cards) != 0 {
		t.Errorf("Joey holds %v", cards)
	}
	phone.Tap("Yes, replace their login")
	phone.See("Login for Joey")
}
