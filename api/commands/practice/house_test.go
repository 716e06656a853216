package practice_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/practice"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/rules/sop"
)

func TestPracticeIsByTheHouseRules(t *testing.T) {
	g := gametest.Open(t, events.SOP)
	g.Must(gametest.Ann, decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{
		ExtraAttributes: []events.AttributeName{{Name: "Magic"}},
		Moves:           []events.Move{{Name: "Ward", Attribute: "magic"}, {Name: "Hex", Attribute: "magic", Damage: 2}},
	}}})
	g.Must(gametest.Ann, decide.CreateCharacter{Casting: decide.Casting{Name: new("Mo"), Attributes: &events.SomeAttributes{Extra: sop.Extras{}.With("magic", 4)}}})

	o, err := practice.Fight(g.View(gametest.Player("mo")), practice.Round{Move: &decide.Side{Move: "Ward"}})
	if err != nil {
		t.Fatal(err)
	}
	if mine, its := o.Contest.Actor, o.Contest.Opponent; mine.Move != "Ward" || *mine.Value != 4 || its.Move != "Hex" || *its.Damage != 2 {
		t.Errorf("Mo played %+v and the dummy %+v, want a Ward with Magic 4 against a Hex", mine, its)
	}
}
