package demo

import (
	"maps"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

// playTower plays the game that has house rules.
func playTower(s *script) *game {
	const magic sop.Attribute = "magic"
	moves := func(fireball int) []events.Move {
		return []events.Move{
			{Name: "Staff", Attribute: sop.Strength, Damage: 1}, {Name: "Bow", Attribute: sop.Warfare, Damage: 2},
			{Name: "Fireball", Attribute: magic, Damage: fireball}, {Name: "Ward", Attribute: magic},
		}
	}
	s.at(2, 14, 0)
	g := s.open(decide.CreateGame{ID: "tower", Ruleset: events.SOP, Settings: decide.Settings{Name: new("The Wizard’s Tower"), HouseRules: decide.HouseRules{
		Budget: new(7), ExtraAttributes: []events.AttributeName{{ID: magic, Name: "Magic"}}, Labels: map[sop.Attribute]string{sop.Warfare: "Archery"}, Moves: moves(2),
	}}})
	g.do("admin", decide.AddStaff{Name: "Cleo", Role: events.GM})
	cast := func(name string, points map[sop.Attribute]int) {
		g.do("cleo", decide.CreateCharacter{Casting: decide.Casting{Name: &name, Attributes: events.SomeAttributesOf(maps.All(points))}})
	}
	cast("Wren", map[sop.Attribute]int{magic: 3, sop.Strength: 2, sop.Endurance: 2})
	cast("The Ranger", map[sop.Attribute]int{sop.Warfare: 3, sop.Strength: 2, sop.Endurance: 2})

	s.at(2, 15, 0)
	g.duel(decide.Side{Character: "wren", Move: "Fireball"}, decide.Side{Character: "the-ranger", Move: "Bow"})
	s.at(2, 15, 30)
	g.do("cleo", decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{Moves: moves(3)}}})
	return g
}
