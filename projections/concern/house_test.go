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

func TestAMoveThatIsRaisedForAFriendAndPutBackIsFavourToThatFriend(t *testing.T) {
	others := []string{"a", "b", "c", "d", "e", "f", "g", "h", "i"}
	g := gametest.Open(t, events.SOP, append([]string{"Joey"}, others...)...)
	setBow := func(damage int) {
		moves := []events.Move{{Name: "Bow", Attribute: sop.Warfare, Damage: damage}, {Name: "Glare", Attribute: sop.Psyche}}
		g.Must(gametest.Ann, decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{Moves: moves}}})
	}
	shoot := func(actor, opponent string) {
		g.Must(gametest.Player(actor), decide.Contest{
			Actor: decide.Side{Move: "Bow"}, Opponent: &decide.Opponent{Side: decide.Side{Character: opponent, Move: "Glare"}, PIN: "next"},
		})
		g.Wait(events.Hour)
		g.Must(gametest.Bob, decide.Tick{Days: new(10)})
	}
	setBow(1)
	for i := range 15 {
		shoot(others[i%9], others[(i+1)%9])
		shoot(others[(i+4)%9], others[(i+6)%9])
		setBow(4)
		shoot("joey", others[(i+2)%9])
		setBow(1)
	}
	review, err := report.ReviewOf(g.View(gametest.Olive))
	if c := review.Concerns; err != nil || len(c) != 1 || c[0].By.ID != "ann" || c[0].Character != "joey" || c[0].Direction != concern.For {
		t.Errorf("the concerns are %+v and %v, want only one, of Ann for Joey", c, err)
	}
}
