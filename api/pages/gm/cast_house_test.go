package gm_test

import (
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

func TestACharactersFormsHaveTheGamesOwnAttributes(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Send(decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{
		Budget: new(7), Labels: map[sop.Attribute]string{sop.Warfare: "Combat"}, ExtraAttributes: []events.AttributeName{{ID: "magic", Name: "Sorcery"}},
	}}})
	ann := s.clerk()
	ann.see("casting", "Combat", "Sorcery", "Has 7 points to spend, and at most 5 in one attribute.")
	ann.see("record/import", "Combat, Strength, Endurance, Psyche, Sorcery")
	ann.refused("casting", "name=Mira&human=1&attributes.magic=6", http.StatusUnprocessableEntity, "5 at most")
	ann.post("casting", "id=mira&name=Mira&human=1&attributes.magic=5&attributes.warfare=2")
	ann.confirm("ruling", "kind=adjust&character=Mira&attributes.magic=1", "reason=Drained", "Sorcery")
	if has := s.sheet("mira").ForRules().Max; has.Of("magic") != 1 || has.Warfare != 2 {
		t.Errorf("Mira has %v", has)
	}
}
