package pages_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/auditor"
	"larpledger/api/pages/gm"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules"
	"larpledger/rules/flip"
)

// wantWords fails unless the words of a page, between from and to, have each of wanted.
func wantWords(t *testing.T, page pagetest.Answer, from, to string, wanted ...string) {
	t.Helper()
	_, part, _ := strings.Cut(page.Body, from)
	part, _, _ = strings.Cut(part, to)
	words := strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(part, ""))), " ")
	for _, want := range wanted {
		if !strings.Contains(words, want) {
			t.Errorf("%q is not in %q", want, words)
		}
	}
}

func TestARefusalIsInTheUsersWords(t *testing.T) {
	server := pagetest.Serve(t, player.Section, gm.Section)
	game := server.Game("con", events.SOP)
	joey, sal := game.Cast("Joey", 1, 2, 2, 0), game.Cast("Sal", 1, 2, 2, 0)
	together := func(mine, theirs string) url.Values {
		return url.Values{"actor.move": {"punch"}, "opponent.move": {"punch"}, "opponent.pin": {sal.PIN}, "cards": {mine}, "their-cards": {theirs}}
	}
	for _, c := range []struct {
		token, path string
		form        url.Values
		field, want string
	}{
		{joey.Token, "/g/con/challenges", url.Values{"badge": {"1"}, "actor.move": {"punch"}}, "badge", "The opponent must be someone else"},
		{joey.Token, "/g/con/together", together("7", "KX"), "their-cards", `The other side’s cards cannot be read: "KX" is not a card`},
		{joey.Token, "/g/con/together", together("KX", "7"), "cards", `The cards cannot be read: "KX" is not a card`},
		{joey.Token, "/g/con/together", together("7 8", "7"), "their-cards", "must be as many"},
		{pagetest.AdminToken, "/new", url.Values{
			"name": {"Late"}, "gm": {"Ann"}, "ruleset": {"flip"}, "timezone": {"Asia/Tokyo"}, "starts_at": {"2026-11-07T09:00"}, "ends_at": {"2026-11-06T09:00"},
		}, "ends_at", "The end must be after the game's start, Sat 09:00, 7 Nov."},
	} {
		browser := pagetest.NewBrowser(t, server.URL, c.token)
		if c.path == "/g/con/together" {
			browser.Send("/g/con/challenges", url.Values{"badge": {"2"}, "actor.move": {"punch"}, "together": {"on"}})
		}
		page := browser.Send(c.path, c.form)
		wantWords(t, page, `<div class="problem"`, "</div>", fmt.Sprintf("data-field=%q", c.field), c.want)
	}
}

func TestAResultSaysWhatDecidedIt(t *testing.T) {
	server := pagetest.Serve(t, player.Section)
	result := func(game *pagetest.Game, token string, contest decide.Contest, wanted ...string) {
		t.Helper()
		page := pagetest.NewBrowser(t, server.URL, token).Send(fmt.Sprintf("/g/%s/entries/%d", game.ID, game.Send(contest)), nil)
		wantWords(t, page, `<section class="baize"`, "</section>", wanted...)
	}
	con := server.Game("con", events.SOP)
	joey, _ := con.Cast("Joey", 1, 2, 2, 0), con.Cast("Sal", 1, 2, 2, 0)
	fight := gametest.Beats("joey", "sal")
	fight.Actor.Weapon = "sword"
	result(con, joey.Token, fight, "sword, 2 damage", "fists, 1 damage")
	fight.Winner, fight.Reason = rules.Opponent, "He slipped"
	result(con, joey.Token, fight, "By a GM’s word: “He slipped”.")

	noir := server.Game("noir", events.Flip)
	zoe := noir.CastFlip("Zoe", flip.Traits{"Wit": 3})
	try := decide.Contest{Actor: decide.Side{Character: "zoe", Trait: "Wit"}, Difficulty: new(4)}
	result(noir, zoe.Token, try, "Zoe flipped, and needed all heads.")
}

func TestStaffsCopyOfAHistoryIsMarked(t *testing.T) {
	server := pagetest.Serve(t, player.Section, auditor.Section)
	game := server.Game("con", events.SOP)
	joey, _ := game.Cast("Joey", 1, 2, 2, 0), game.Cast("Sal", 1, 2, 2, 0)
	ambush := gametest.Beats("sal", "joey")
	ambush.Actor.As = "A shadow"
	game.Send(ambush)
	game.Send(decide.EditCharacter{Character: "joey", Casting: decide.Casting{Name: new("The Duke"), Notes: new("A spy")}})

	desk := pagetest.NewBrowser(t, server.URL, game.GM.Token)
	const path = "/g/con/audit/characters/joey"
	page := desk.Send(path, nil)
	desk.Want(page, http.StatusOK, `href="`+path+`/download?for=joey"`)
	desk.Want(page, http.StatusOK, "Formerly Joey")

	staffs := desk.Send(path+"/download", nil)
	desk.Want(staffs, http.StatusOK, `"staff_only": "This is staff’s copy`)
	if name := staffs.Header.Get("Content-Disposition"); !strings.Contains(name, "joey-STAFF-ONLY.json") {
		t.Errorf("staff's copy is saved as %s", name)
	}
	handed, own := desk.Send(path+"/download?for=joey", nil), pagetest.NewBrowser(t, server.URL, joey.Token).Send("/g/con/history/download", nil)
	desk.Want(own, http.StatusOK, "A shadow")
	if handed.Body != own.Body || handed.Header.Get("Content-Disposition") != own.Header.Get("Content-Disposition") || strings.Contains(own.Body, "staff_only") {
		t.Errorf("staff would hand over\n%s\nand the player gets\n%s", handed.Body, own.Body)
	}
}

// Over plain HTTP, Chrome blocks a download unless its extension is one of a few.
func TestTheLedgerIsNamedSoThatChromeSavesIt(t *testing.T) {
	server := pagetest.Serve(t, auditor.Section)
	desk := pagetest.NewBrowser(t, server.URL, server.Game("con", events.SOP).GM.Token)
	file := desk.Send("/g/con/audit/ledger/download", nil)
	desk.Want(file, http.StatusOK, `"game.created"`)
	if name := file.Header.Get("Content-Disposition"); !strings.HasSuffix(name, ".txt") {
		t.Errorf("the ledger is saved as %s", name)
	}
}
