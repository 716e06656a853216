package gm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/api/pages/setup"
	"larpledger/api/venue"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
)

func (s scene) phone() *browsertest.Device {
	s.t.Helper()
	phone := browsertest.Open(s.t, s.server.URL).Phone()
	phone.LogIn(s.GM.Token)
	return phone
}

func TestFirstRunLeadsToAPlayableGame(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, gm.Section, player.Section, setup.Section(venue.Here{}))
	laptop := browsertest.Open(t, server.URL).Laptop()
	laptop.LogIn(pagetest.AdminToken)
	laptop.Wait(`document.querySelector("[name=timezone]").value.startsWith("Asia/Kat")`)
	laptop.Look("new-game")
	laptop.Fill("The game’s name", "Harbour Con")
	laptop.Fill("Your name", "Ann")
	laptop.Tap("Dates and other settings")
	laptop.Look("new-game-settings")
	laptop.Fill("Time zone", "America/New_York")
	laptop.Fill("Starts", "2026-10-30T18:00")
	laptop.Fill("Healing hour", "07:30")
	laptop.Tap("Make the game")
	laptop.See("Get ready to play", "The next daily healing is Sat 07:30, 31 Oct")
	laptop.Look("first-setup")

	laptop.Tap("Add a character")
	for _, name := range []string{"Joey", "Sal"} {
		laptop.Fill("Name", name)
		laptop.Fill("Strength", "5")
		laptop.Tap("Add, then another")
		laptop.Wait(`!document.querySelector("[name=name]").value`)
	}
	laptop.Tap("Record")
	laptop.Fill("Actor", "1")
	laptop.Fill("Opponent", "sa")
	laptop.See("Joey", "Sal")
	laptop.Tap("It happened earlier")
	laptop.Fill("When", "Fri 19:00")
	laptop.Tap("Play it")
	laptop.See("never draws for the past") // beside fields that were hidden
	laptop.Fill("When", "")
	laptop.Tap("Play it")
	laptop.See("wins", "entered by a GM")
	laptop.Tap("Record and proof")
	laptop.See("by Ann")
}

func TestDisputeIsRuledOnThroughThePreview(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	fight := s.fight()
	dispute := s.Send(decide.RaiseDispute{Character: "joey", Question: "Sal had no knife", Target: fight})
	phone.See("Open disputes", "Sal had no knife")
	phone.Look("desk")
	phone.Tap("Open disputes > Rule")
	phone.See("Sal wins")
	phone.Look("dispute")
	phone.Tap("Joey wins instead")
	phone.See("Sheets changed", "Before", "After", "the ledger keeps them", "real names and safety matters")
	phone.Look("preview")
	if rulings := s.Entries(view.KindRuling); len(rulings) > 0 {
		t.Fatalf("the preview stored %q", rulings[0].Text)
	}
	phone.Fill("Reason", "It was in the car")
	phone.Tap("Confirm the ruling")
	phone.See("Revoke this ruling")
	s.wantLast("Sal takes 1 damage. Reason: “It was in the car”. This answers dispute %d.", dispute)
	answer := s.last().ID
	phone.Tap("Desk")
	phone.See("not heard yet") // she entered the fight herself, so her ruling is no hearing
	s.SendAs(s.Login(decide.ReissueLogin{Character: "joey"}).Token, decide.Confirm{Entries: []events.Seq{answer}})
	phone.See("Nothing waits for a GM")
}

func TestRivalRulingIsShownAndNotOverwritten(t *testing.T) {
	s := newScene(t, events.SOP)
	fight, bob := s.fight(), s.Login(decide.AddStaff{Name: "Bob", Role: events.GM})
	phone := s.phone()
	phone.Visit(fmt.Sprint("/g/con/entries/", fight))
	phone.Tap("It never happened")
	phone.Fill("Reason", "They were out of game")

	rival := s.SendAs(bob.Token, decide.Rule{Kind: events.Uphold, Target: fight, Reason: "I saw it"})
	phone.See("Bob has already ruled on this", "I saw it")
	phone.Look("rival")
	posts := phone.Posts()
	phone.Tap("Confirm the ruling")
	phone.Tap("Replace this ruling")
	phone.Tap("Confirm the ruling")
	phone.See("Revoke this ruling")
	if sent := phone.Posts() - posts; sent != 1 {
		t.Errorf("%d forms were sent, want only the one with the box ticked", sent)
	}
	if mine := s.last().Ruling; mine.Supersedes != rival || mine.Reason != "They were out of game" {
		t.Errorf("the ruling supersedes %d for %q, want %d and the reason typed before the rival came", mine.Supersedes, mine.Reason, rival)
	}
}

func TestMarkupIsShownAsTyped(t *testing.T) {
	const name = `<img src=x onerror=alert(1)> "&amp;" </b>{{.}}`
	s := newScene(t, events.SOP)
	phone := s.phone()
	phone.Visit("/g/con/casting")
	for _, field := range []string{"Name", "Player", "Notes"} {
		phone.Fill(field, name)
	}
	phone.Tap("Add and open")
	phone.See("Played by " + name)
	phone.Look("markup")
	phone.Tap("Adjust")
	phone.Tap("Status > Dead")
	phone.Tap("Preview the ruling")
	phone.Fill("Reason", name)
	phone.Tap("Confirm the ruling")
	phone.See("Revoke this ruling")
	phone.Tap("Desk")
	phone.See("As it happens", "Ann adjusted "+name+": now dead. Reason: “"+name+"”.")
	phone.Wait(`!document.querySelector("img")`)
}

func TestImportIsPreviewed(t *testing.T) {
	s := newScene(t, events.SOP)
	phone, path := s.phone(), filepath.Join(t.TempDir(), "cast.csv")
	preview := func(kind, file string) {
		t.Helper()
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		phone.Upload(kind, path)
		phone.Tap("Preview the " + kind)
	}
	phone.Visit("/g/con/record/import")
	phone.Look("import")
	preview("roster", "Name;Strength\nZoë;lots\nDan;2\nKong;9\n")
	phone.See("This file cannot be imported", "Row 2, Strength", "Row 4")
	phone.Look("import-refused")

	preview("roster", "Name;Strength;Shoe\nZoë;5;38\nJoey;2;44\n")
	phone.See("Nothing is imported yet", "Zoë", "Joey: Strength from 3 to 2", "Shoe")
	phone.Look("import-preview")
	s.wantLast("The admin cast Sal.")
	phone.Tap("Import the roster")
	phone.See("Not logged in", "Zoë")
	if strength := s.sheet("joey").Attributes.Strength; strength != 2 {
		t.Errorf("Joey has Strength %d, want the file's 2", strength)
	}

	phone.Visit("/g/con/record/import")
	preview("slips", "Slip,When,Actor,Opponent,Winner,Damage\n1,Fri 21:30,Joey,Sal,Sal,1\n")
	phone.See("Winners that the rules would not give", "Sheets changed")
	phone.Look("import-slips")
	phone.Tap("Import the slips")
	phone.See("The ledger", "slip 1")
}

func TestSlipsAreTypedFromTheKeyboard(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	phone.Visit("/g/con/record/slip")
	phone.Wait(`document.activeElement.name === "Slip"`)
	phone.Press("7\t9:30 pm\t1\ts\tf\tKS\tsal\tw\tk\t2H" + kb.Enter)
	phone.See("slip 7", "Joey wins")
	phone.Wait(`document.activeElement.value === "8" && !document.querySelector("[name=Actor]").value`)
	phone.Press("9")
	phone.Wait(`document.activeElement.value === "9"`)
	phone.Look("slip")
	if c := s.last().Contest; c.Slip != 7 || c.When.String() != "Fri 21:30, 30 Oct" || c.Actor.Weapon != "fists" || c.Opponent.Weapon != "other" {
		t.Errorf("slip %d of %s says %s", c.Slip, c.When, c.Text)
	}
}
