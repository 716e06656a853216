package player_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/pagetest"
	"larpledger/projections"
	"larpledger/rules/sop"
)

const bowKey, hexKey = "2:warfare:Bow", "1:magic:Hex"

func setMoves(g *pagetest.Game, moves ...events.Move) {
	g.Send(decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{
		Budget: new(10), ExtraAttributes: []events.AttributeName{{ID: "magic", Name: "Magic"}},
		Labels: map[sop.Attribute]string{sop.Warfare: "Archery"}, Moves: moves,
	}}})
}

func setBowAndHex(g *pagetest.Game, bowDamage int) {
	setMoves(g, events.Move{Name: "Bow", Attribute: sop.Warfare, Damage: bowDamage}, events.Move{Name: "Hex", Attribute: "magic", Damage: 1})
}

func TestEachFormHasTheGamesOwnMovesAndNoGun(t *testing.T) {
	d := newDuel(t, events.SOP)
	setBowAndHex(d.Game, 2)
	send := func(browser pagetest.Browser, path string, form url.Values) {
		t.Helper()
		browser.Want(browser.Send(path, form), http.StatusSeeOther, "")
	}
	for _, path := range []string{"/g/con/", "/g/con/badge/1", "/g/con/late-fights"} {
		d.wantOn(d.salsPage, path, bowKey, hexKey, "Archery", "Magic", "!Gun", "!Firearm", "!Warfare")
	}
	send(d.joeysPage, "/g/con/challenges", url.Values{"badge": {"2"}, "actor.move": {bowKey}})
	d.wantOn(d.salsPage, "/g/con/history", `name="move" value="`+hexKey, "!Gun", "!Warfare")
	duel := d.contests(projections.Pending)[0].ID
	send(d.salsPage, fmt.Sprintf("/g/con/challenges/%d/answer", duel), url.Values{"move": {hexKey}})
	send(d.joeysPage, fmt.Sprintf("/g/con/challenges/%d/again", duel), url.Values{})
	send(d.salsPage, fmt.Sprintf("/g/con/challenges/%d/answer", d.contests(projections.Pending)[0].ID), url.Values{"move": {"proposed"}})

	d.wantOn(d.joeysPage, d.share(bowKey, ""), `name="actor.move" value="`+bowKey+`" checked`, "!Gun")
	send(d.joeysPage, "/g/con/together", url.Values{"actor.move": {bowKey}, "opponent.move": {hexKey}, "opponent.pin": {d.sal.PIN}, "cards": {"K"}, "their-cards": {"2"}})
	played := d.contests(projections.Resolved)
	if len(played) != 3 {
		t.Fatalf("%d contests were played, want 3", len(played))
	}
	for _, c := range played {
		if c.Actor.Move != "Bow" || *c.Actor.Damage != 2 || c.Opponent.Move != "Hex" || c.Opponent.Attribute != "magic" {
			t.Errorf("contest %d is %+v against %+v", c.ID, c.Actor, c.Opponent)
		}
	}
}

func TestAButtonNeverPlaysAMoveThatHasChanged(t *testing.T) {
	d := newDuel(t, events.SOP)
	setBowAndHex(d.Game, 2)
	duel := d.Send(decide.Contest{
		Actor: decide.Side{Character: "joey", Move: "Bow"}, Opponent: &decide.Opponent{Side: decide.Side{Character: "sal", Move: "Hex"}},
	})
	d.wantOn(d.joeysPage, entryPath(duel), "Another round")
	setBowAndHex(d.Game, 5)
	for _, stale := range []string{bowKey, "gun"} {
		if answer := d.joeysPage.Send("/g/con/challenges", url.Values{"badge": {"2"}, "actor.move": {stale}}); answer.Status < http.StatusBadRequest {
			t.Errorf("the move %s is answered %d", stale, answer.Status)
		}
	}
	d.wantOn(d.joeysPage, entryPath(duel), "A GM has changed the moves", "A different action", "!Another round")
}

func TestAHelplessPlayerNotesAnEarlierFightWithAnActionOfTheirOwn(t *testing.T) {
	d := newDuel(t, events.SOP)
	d.server.Skip(time.Hour)
	d.Send(decide.Damage{Character: "joey", Amount: new(10)})
	d.wantOn(d.joeysPage, "/g/con/", "We fought out of range")
	d.wantOn(d.joeysPage, "/g/con/late-fights", "so it must have been earlier")
	d.joeysPage.Send("/g/con/late-fights", url.Values{
		"opponent.badge": {"2"}, "ago": {"10"}, "cards": {"K"}, "their-cards": {"2"}, "opponent.move": {"dodge"},
		"actor.move": {"own"}, "actor.action": {"I throw a vase"}, "actor.attribute": {"strength"}, "actor.weapon": {"other"},
	})
	d.wantOn(d.salsPage, "/g/con/", "Joey noted a fight with you", "I throw a vase")
}

func TestTwelveMovesAndEightAttributesFitASmallPhone(t *testing.T) {
	s := newScene(t, events.SOP)
	rules := decide.HouseRules{Budget: new(9), Most: new(3)}
	for _, name := range []string{"Magic", "Überzeugung", "Luck", "Piloting"} {
		rules.ExtraAttributes = append(rules.ExtraAttributes, events.AttributeName{Name: name})
	}
	for i, name := range []string{"Bow", "Punch", "Zweihänder", "Call down the lightning", "Hex", "Parry", "Charm", "Sling", "Net", "Bite", "Shove", "Cannon"} {
		rules.Moves = append(rules.Moves, events.Move{Name: name, Attribute: []sop.Attribute{sop.Endurance, "magic", "uberzeugung"}[i%3], Damage: i * i / 6})
	}
	start := events.At(pagetest.Start.Add(time.Hour))
	s.Send(decide.ChangeSettings{Settings: decide.Settings{HouseRules: rules, OpenBuilds: new(true), StartsAt: start}})
	joey := s.phone(s.Cast("Joey", 0, 1, 1, 0))
	joey.Resize(320, 640)
	joey.Fill("Magic", "3")
	joey.Tap("Save my points")
	joey.See("Points left to spend: 4")
	joey.Look("own-build")
	joey.Tap("Try a practice fight")
	joey.See("Challenge the dummy")
	joey.Look("twelve-moves")
	joey.Wait(`[...document.querySelectorAll(".move")].every((move) => move.scrollWidth <= move.clientWidth)`)
	joey.Tap("Hex")
	joey.See("Hex, 2 damage", "Magic 3") // whoever wins
}
