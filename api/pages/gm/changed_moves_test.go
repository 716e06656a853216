package gm_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

// setMoves gives the game a Punch, and one more move that uses Warfare.
func (s scene) setMoves(name string, damage int) events.Seq {
	s.t.Helper()
	return s.Send(decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{Moves: []events.Move{
		{Name: "Punch", Attribute: sop.Strength, Damage: 1}, {Name: name, Attribute: sop.Warfare, Damage: damage},
	}}}})
}

func TestABoardsPickedMoveShowsItsNewDamage(t *testing.T) {
	s := newScene(t, events.SOP)
	s.setMoves("Fireball", 1)
	phone := s.phone()
	phone.Visit(s.clerk().post("record/brawl", "A.to=1&B.to=2"))
	phone.Fill("Joey’s move", "Fireball 0, deals 1")
	s.setMoves("Fireball", 3)
	phone.Wait(`/Fireball.*deals 3/.test(document.forms.round["joey.move"].selectedOptions[0].text)`)
	phone.Look("brawl-own-moves")
}

func TestAReloadKeepsAllOfTheHouseRulesAndTellsOfAFormThatItHalves(t *testing.T) {
	s := newScene(t, events.SOP)
	phone := s.phone()
	phone.Visit("/g/con/game/rules")
	phone.Fill("Points in all", "7")
	phone.Fill("Another attribute", "Magic")
	phone.Fill("Move 7", "Fireball")
	phone.See("Move 8")
	phone.Fill("Move 7 > Attribute", "Magic")
	phone.Reload()
	phone.SeeNo("The reload emptied")
	phone.Tap("Save the house rules")
	phone.See("The house rules are saved")
	house := s.game().House
	if fireball, _ := house.Move("Fireball"); house.Budget != 7 || fireball.Attribute != "magic" {
		t.Errorf("the rules are %+v", house)
	}

	phone.Visit("/g/con/casting")
	phone.Fill("Name", "Mira")
	phone.Fill("Badge", "9")
	phone.Reload()
	phone.See("The reload emptied the fields that may be private")
}

func TestAChangeOfMovesTellsOnlyWhatChanged(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	ann.see(fmt.Sprint("entries/", s.setMoves("Bow", 7)), "The new move “Bow”", "“Gun” has gone", "!“Punch”")
	ann.see(fmt.Sprint("entries/", s.setMoves("Sling", 7)), "The move “Bow” is now called “Sling”.", "!has gone")
}

func TestAStrikeOfHouseRulesSaysWhereAGoneMovesNameIs(t *testing.T) {
	s := newScene(t, events.SOP)
	ann := s.clerk()
	s.setMoves("Bow", 2)
	preview := ann.post("acts/ruling", fmt.Sprint("kind=strike&target=", s.setMoves("Axe", 3)))
	ann.see(preview, "their names will stay Bow", "the change before this one", "under House rules", "!Traits")
}

func TestStruckGroupsAreNotOfferedForEditing(t *testing.T) {
	s := newScene(t, events.SOP)
	grouped := s.Send(decide.EditCharacter{Character: "joey", Casting: decide.Casting{Groups: []string{"Watch"}}})
	s.Send(decide.Rule{Kind: events.Strike, Target: grouped, Reason: "Rude"})
	if page := s.clerk().see("cast/joey"); strings.Contains(page.Body, `value="[struck]"`) {
		t.Error("the field of groups has the mark of a struck name")
	}
}
