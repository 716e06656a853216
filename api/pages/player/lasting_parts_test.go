package player_test

import (
	"regexp"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/pages/player"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

var lastingParts = regexp.MustCompile(`(?s)<div id="lasting" data-version="(\w+)">(.*)</div><div class="offline"`)

func TestThePartsThatAPhoneHoldsComeAgainOnlyWhenTheyChange(t *testing.T) {
	t.Parallel()
	server := pagetest.Serve(t, player.Section)
	game := server.Game("con", events.SOP)
	browser := pagetest.NewBrowser(t, server.URL, game.Cast("Vesper", 1, 3, 1, 0).Token)
	language := "en"
	fetch := func(held string) (version, parts string) {
		found := lastingParts.FindStringSubmatch(browser.Send("/g/con/", nil, "Larp-Lasting", held, "Accept-Language", language).Body)
		if found == nil {
			t.Fatal("the page has no offline sheet")
		}
		return found[1], found[2]
	}
	send := func(command decide.Command) func() { return func() { game.Send(command) } }
	edit := func(c decide.Casting) func() { return send(decide.EditCharacter{Character: "vesper", Casting: c}) }

	held, before := fetch("")
	for _, step := range []struct {
		name    string
		changes bool
		do      func()
	}{
		{"other moves", true, func() { setBowAndHex(game, 2) }},
		{"a new name", true, edit(decide.Casting{Name: new("Vespa")})},
		{"a new badge", true, edit(decide.Casting{Badge: new(40)})},
		{"a badge with a code", true, edit(decide.Casting{Unlisted: new(true)})},
		{"a staff note", false, edit(decide.Casting{Notes: new("Watch her.")})},
		{"a briefing", true, edit(decide.Casting{Briefing: new("You are the heir.")})},
		{"a struck briefing", true, func() {
			briefing := pagetest.Read(game, func(v view.Viewer) (view.Briefing, error) { return v.Briefing("vesper"), nil })
			game.Send(decide.Rule{Kind: events.Strike, Target: briefing.Entry, Reason: "It names a real person."})
		}},
		{"damage", false, send(decide.Damage{Character: "vesper", Amount: new(1)})},
		{"a power card", true, send(decide.IssuePower{Character: "vesper", PowerCard: decide.PowerCard{Name: "Cloak", Color: sop.Red}})},
		{"another language", true, func() { language = "de" }},
		{"the close", true, func() { game.SendAs(pagetest.AdminToken, decide.Close{}) }},
	} {
		step.do()
		_, whole := fetch("")
		version, sent := fetch(held)
		if changed := whole != before; changed != step.changes || changed != (sent != "") {
			t.Errorf("after %s, the parts changed: %t, and were sent: %t; want %t for both", step.name, changed, sent != "", step.changes)
		}
		held, before = version, whole
	}
}
