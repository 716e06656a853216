package routes_test

import (
	"net/http"
	"strings"
	"testing"

	"larpledger/ops/testkit"
	"larpledger/projections/view"
)

const ownAttributes = `"house_rules": {"budget": 7, "most": 4, "labels": {"warfare": "Combat: melee"},
	"extra_attributes": [{"id": "mojo", "name": "Power"}, {"id": "luck", "name": "🍀"}, {"id": "plus", "name": "+Größe (1)"}]}`

func TestARosterHasTheGamesOwnAttributes(t *testing.T) {
	s := newStage(t, `{"id": "con", "ruleset": "sop", "name": "Con", `+ownAttributes+`}`)
	wantIn(t, s.GM.Get("/imports/roster/template").Body, "Id,Combat: melee,Strength,Endurance,Psyche,Power,🍀,'+Größe (1),Human")

	for i, header := range []string{
		"Name,Combat: melee,STR,Power,🍀,+Größe (1)", "Name,warfare,Strength,mojo,LUCK,plus", "Name,combat melee,S,Stats [Power],Luck (0-4),+grösse (1)",
	} {
		counts := "0 0 1"
		if i == 0 {
			counts = "1 0 0"
		}
		got := importFile(t, s.GM, rosterRoute, header+"\nMira,1,2,3,0,1\n", counts)
		wantFaults(t, got.Warnings)
		want(t, "the second column of "+header, got.Columns[1].Field, "Combat: melee")
	}
	wantIn(t, s.GM.Get("/characters/mira").Body, `"attributes":{"warfare":1,"strength":2,"endurance":0,"psyche":0,"luck":0,"mojo":3,"plus":1}`)
	importFile(t, s.GM, rosterRoute, s.GM.Get("/roster").Body, "0 0 1")

	// The game has started, so a change is a ruling, which names only what differs.
	importFile(t, s.GM, rosterRoute+"?column=Kampf:Combat+melee&column=Zauber:mojo", "Name,Kampf,Zauber\nMira,1,0\n", "0 1 0")
	wantIn(t, s.GM.Get("/rulings").Body, `"attributes":{"mojo":0}`)

	wantFaults(t, s.GM.Do(http.MethodPost, rosterRoute, "Name,mojo,Psyche\nKim,5,0\nPike,4,4\n").Refused(422, "invalid_file").Errors, "2 mojo: 4 at most", "3 Attributes: 7 points")
	wantFaults(t, importFile(t, s.GM, rosterRoute, "Name,Power,Psyche\nKim,4,1\n", "1 0 0").Warnings, "2 Attributes: add up to 5, and a human has 7")
	added := s.GM.Post("/characters", `{"name": "Pike", "attributes": {"luck": 2}}`).Want(201)
	want(t, "a warning of the points that are left", strings.Contains(added.Body, "spends 2 of a human's 7 points"), true)
	want(t, "Pike's luck", testkit.As[view.Sheet](added).ForRules().Max.Of("luck"), 2)
}
