package concern_test

import (
	"slices"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/concern"
	"larpledger/projections/report"
	"larpledger/rules/sop"
)

func TestAGMWhoKeepsBoostingOnePlayersMoveIsAConcern(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey", "A", "B", "C", "D", "E", "F", "G", "H", "I")
	setBow := func(damage int) {
		moves := []events.Move{{Name: "Bow", Attribute: sop.Warfare, Damage: damage}, {Name: "Glare", Attribute: sop.Psyche}}
		g.Must(gametest.Ann, decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{Moves: moves}}})
	}
	play := func(actor, move, opponent string) {
		g.Must(gametest.Player(actor), decide.Contest{
			Actor: decide.Side{Move: move}, Opponent: &decide.Opponent{Side: decide.Side{Character: opponent, Move: "Glare"}, PIN: "next"},
		})
		g.Wait(events.Hour)
	}
	setBow(0)
	play("joey", "Bow", "a")
	for i, other := range []string{"b", "c", "d", "e", "f", "g", "h", "i"} {
		play(other, "Glare", "a")
		setBow(i + 1)
		play("joey", "Bow", other)
		g.Must(gametest.Bob, decide.Tick{Days: new(5)})
	}
	review, err := report.ReviewOf(g.View(gametest.Olive))
	if err != nil || !slices.ContainsFunc(review.Concerns, func(c concern.Concern) bool {
		return c.By.ID == "ann" && c.Character == "joey" && c.Direction == concern.For
	}) {
		t.Errorf("the concerns are %+v and %v, want one of Ann for Joey", review.Concerns, err)
	}
}
