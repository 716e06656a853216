package printing_test

import (
	"fmt"
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
	"larpledger/ops/testkit/pagetest"
	"larpledger/rules/sop"
)

func TestTheRulesOfAGameWithTwelveMovesFitOneSheet(t *testing.T) {
	r := newRoom(t, events.SOP)
	rules := decide.HouseRules{
		ExtraAttributes: []events.AttributeName{{ID: "magic", Name: "Magic"}},
		Labels:          map[sop.Attribute]string{sop.Warfare: "Archery", sop.Strength: "Might", sop.Endurance: "Zähigkeit"},
	}
	for i := range sop.MaxMoves {
		rules.Moves = append(rules.Moves, events.Move{Name: fmt.Sprint("Spell number ", i), Attribute: "magic", Damage: i})
		rules.HealingRates = append(rules.HealingRates, events.HealingRate{Endurance: 2 * i, Points: 0.5 * float64(i+1)})
	}
	r.game.Send(decide.ChangeSettings{Settings: decide.Settings{HouseRules: rules}})
	d := browsertest.Open(t, r.server.URL).Laptop()
	d.LogIn(r.game.GM.Token)
	d.Visit("/g/con/print/rules")
	d.See("Spell number 11", "Archery", "Zähigkeit", "1½", "22+")
	for _, rulebooks := range []string{"Warfare", "Strength", "Endurance", "firearm"} {
		d.SeeNo(rulebooks)
	}
	d.Look("house-rules-printed")
	d.Print("house-rules", 1)
}

func TestTheRulesOfAGameWithNoStartGiveNoDateForHealing(t *testing.T) {
	r := newRoom(t, events.SOP)
	undated := decide.CreateGame{ID: "later", Ruleset: events.SOP, Settings: decide.Settings{Name: new("Later"), StartsAt: events.NoStartDate}}
	if _, err := r.server.Engine.Create(t.Context(), pagetest.AdminToken, undated, ""); err != nil {
		t.Fatal(err)
	}
	admin := pagetest.NewBrowser(t, r.server.URL, pagetest.AdminToken)
	page := admin.Send("/g/later/print/rules", nil)
	admin.Want(page, http.StatusOK, "once the game has started")
	r.wantNone(page.Body, "1 Jan", "2 Jan")
}
