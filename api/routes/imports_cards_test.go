package routes_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"larpledger/events"
	"larpledger/ops/testkit"
)

const armoury = `Name,Strength,Endurance,Power cards
Joey,3,2,"Potion (white, heals 2, 1 use, item); Rapier (red, bonus +2, item): Stolen from Mira"
Sal,1,2,"Plate (white, absorbs 1); Curse (red, -3, 2 uses)"
`

func (s *stage) importRoster(file string) testkit.Answer {
	s.t.Helper()
	return s.GM.Do(http.MethodPost, "/imports/roster", file).Want(http.StatusCreated)
}

func TestPlayOutranksARostersCards(t *testing.T) {
	s := newStage(t, testkit.SOPGame)
	s.importRoster(armoury)
	exported := s.GM.Get("/roster").Body
	wantIn(t, exported, "Potion (white, heals 2, 1 use, item)", "Rapier (red, bonus +2, item)", "Curse (red, 2 uses, bonus -3)", "Plate (white, absorbs 1)")

	potion, rapier := s.Sheet("joey").Powers[0].ID, s.Sheet("joey").Powers[1].ID
	s.GM.Post("/healing", `{"character": "joey", "power": %d}`, potion).Want(http.StatusCreated)
	s.GM.Post(fmt.Sprint("/powers/", rapier, "/give"), `{"to": "sal"}`).Want(http.StatusCreated)
	changesNothing := func(file string, warnings ...string) {
		t.Helper()
		head := s.Head()
		wantIn(t, s.importRoster(file).Body, warnings...)
		want(t, "the head", s.Head(), head)
	}
	changesNothing(armoury, `\"Rapier\" is not issued again`, `keeps the card \"Rapier\"`)
	changesNothing(exported)
	changesNothing(strings.NewReplacer("heals 2", "heals 3", "+2", "+3").Replace(armoury), `\"Potion\" stays as it was`)
	later := s.GM.Get("/roster").Body
	changesNothing(later, `"warnings":[]`)

	// Nor does a file bring back the empty bottle, or words that were struck from a card of someone else's.
	s.GM.Post(fmt.Sprint("/powers/", potion, "/withdraw"), `{}`).Want(http.StatusCreated)
	s.rule(events.Strike, `"target": %d`, rapier)
	changesNothing(armoury, `\"Potion\" is not issued again`)
	changesNothing(later)

	s.importRoster(strings.Replace(armoury, "Potion (", "Potion (white, heals 2, 1 use, item); Potion (", 1))
	cards := s.Sheet("joey").Powers
	want(t, "Joey's cards, and the uses of the first", []int{len(cards), *cards[0].UsesLeft}, []int{1, 1})
}

func TestArmourImportedWithItsWearerCountsFromTheStart(t *testing.T) {
	s := newStage(t, testkit.SOPGame)
	s.at(2)
	s.importRoster(armoury)
	s.importRoster(strings.Replace(armoury, "Potion (", "Mail (white, absorbs 1); Potion (", 1))
	s.GM.Do(http.MethodPost, "/imports/slips", `Slip,When,Actor,Actor attribute,Actor weapon,Opponent,Opponent attribute,Opponent weapon,Winner
1,Fri 18:30,Joey,warfare,sword,Sal,warfare,sword,Joey
2,Fri 18:40,Joey,warfare,sword,Sal,warfare,sword,Sal
`).Want(http.StatusCreated)
	want(t, "the damage of Sal, and of Joey, whose mail came later", []int{s.Sheet("sal").Damage, s.Sheet("joey").Damage}, []int{1, 2})

	s.GM.Do(http.MethodPost, "/imports/roster", "Name,Power cards\nEd,\"Axe (red, bonus 21)\"\n").Want(http.StatusUnprocessableEntity, "from -20 to 20", `"column":"Power cards"`)
}
