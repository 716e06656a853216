package phones_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larpledger/api/commands/decide"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
)

func TestNoSecretIsStoredOnADevice(t *testing.T) {
	const realName = "Pat Doe"
	s := newScene(t)
	s.Send(decide.EditCharacter{Character: "sal", Casting: decide.Casting{Player: new(realName)}})
	// unsent presses a button whose form cannot leave, and looks for secret in what is kept meanwhile.
	unsent := func(d *browsertest.Device, button, secret string) {
		t.Helper()
		d.Wifi(browsertest.Overloaded)
		d.Tap(button)
		d.See("is not confirmed yet")
		if stored := d.Stored(); strings.Contains(stored, secret) {
			t.Errorf("after %q the device keeps %s", button, stored)
		}
		d.See("Keep this page open")
	}

	joey := s.phone(s.joey)
	joey.Visit("/g/con/badge/2")
	joey.Tap("On one phone")
	joey.Tap("Punch")
	joey.Tap("Their action > Sword")
	joey.Fill("Their PIN", s.sal.PIN)
	unsent(joey, "Play it", s.sal.PIN)
	reconnect(joey)
	joey.See("wins")
	joey.Tap("Another round")
	joey.Tap("Type a new PIN")
	joey.Fill("Their PIN", s.sal.PINs[1])
	unsent(joey, "I agree", s.sal.PINs[1])
	joey.Reload()
	joey.See("“The round” was never confirmed, and was too private to keep")
	joey.Look("too-private")
	joey.Tap("OK")

	desk := s.desk("")
	desk.LogIn(pagetest.AdminToken)
	desk.LogIn(s.GM.Token)
	for _, form := range []struct {
		path, fold string
		fields     []string
		button     string
	}{
		{"/g/con/casting", "", []string{"Name", "Player"}, "Add and open"},
		{"/g/con/cast/joey", "Edit", []string{"Player"}, "Save"},
		{"/g/con/cast/joey", "Give the role", []string{"The new player", "Reason"}, "Give the role, and show"},
		{"/g/con/record", "", []string{"Actor"}, "Play it"},
		{"/g/con/game", "", []string{"Their name"}, "Add, and show"},
		{"/new", "", []string{"The game’s name", "Your name"}, "Make the game"},
	} {
		desk.Visit(form.path)
		if form.fold != "" {
			desk.Tap(form.fold)
		}
		for _, field := range form.fields {
			desk.Fill(field, realName)
		}
		unsent(desk, form.button, "Pat")
		desk.Tap("Stop")
	}
}

func TestNoRealNameIsInTheHistory(t *testing.T) {
	s := newScene(t)
	s.Send(decide.EditCharacter{Character: "sal", Casting: decide.Casting{Player: new("Pat Doe")}})
	desk := s.desk("")
	desk.LogIn(s.GM.Token)
	wantAt := func(want string) {
		t.Helper()
		if at := desk.Address() + browsertest.Eval[string](desk, "JSON.stringify(history.state)"); !strings.HasPrefix(at, want) || strings.Contains(at, "Pat") {
			t.Errorf("the history has %s, want %s without the name", at, want)
		}
	}
	const onlySal = `document.querySelector("[name=q]")?.value === "Pat" && document.querySelectorAll("#found li").length === 1`

	desk.Visit("/g/con/")
	desk.Fill("Find a character", "Pat")
	desk.Press(kb.Enter)
	desk.Wait(onlySal)
	wantAt("/g/con/cast")

	desk.Visit("/g/con/cast")
	desk.Fill("Find a character", "Pat")
	desk.Wait(onlySal)
	wantAt("/g/con/cast")
	desk.Tap("Sal")
	desk.See("Act for them")
	desk.Back()
	desk.Wait(onlySal)
	wantAt("/g/con/cast")

	desk.Visit("/g/con/record")
	desk.Fill("Actor", "1")
	desk.Fill("Opponent", "Pat")
	desk.See("Joey", "Sal")
	wantAt("/g/con/record?actor.character=1")
}
