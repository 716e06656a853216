package demo

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/flip"
)

// playNoir plays the Flip game.
func playNoir(s *script) *game {
	s.at(2, 19, 0)
	g := s.open(decide.CreateGame{ID: "noir", Ruleset: events.Flip, Settings: decide.Settings{Name: new("Midnight at the Blue Heron")}})
	g.do("admin", decide.AddStaff{Name: "Ben", Role: events.GM})
	cast := func(name string, traits flip.Traits) {
		g.do("ben", decide.CreateCharacter{Casting: decide.Casting{Name: &name, Traits: traits}})
	}
	cast("Mara", flip.Traits{"Hacking": 4, "Fortune telling": 3})
	cast("Inspector Voss", flip.Traits{"Investigator": 5, "Clumsy": 1})
	cast("The Barman", flip.Traits{"Discreet": 4})
	cast("A Bystander", nil)
	cellar := g.do("ben", decide.CreateObstacle{
		Name: "The cellar door", Text: "A keypad, worn smooth on four keys.", Success: "It clicks open. There are wet footprints on the stairs.",
		Difficulty: new(3), Tries: new(3),
	})

	s.at(2, 20, 0)
	questions := decide.Side{Character: "inspector-voss", Action: "Where were you at nine?", Trait: "Investigator"}
	for _, suspect := range []decide.Side{
		{Character: "mara", Action: "The cards say otherwise", Trait: "Fortune telling"},
		{Character: "the-barman", Action: "I never look up from the glasses", Trait: "Discreet"},
		{Character: "a-bystander", Action: "I only came in out of the rain"},
	} {
		g.duel(questions, suspect)
	}
	s.at(2, 21, 15)
	safe := g.do("ben", decide.Contest{
		Actor: decide.Side{Character: "mara", Action: "I crack the safe", Trait: "Hacking"}, Difficulty: new(5), Coins: []flip.Face{flip.Heads, flip.Tails},
	})
	dispute := g.do("mara", decide.RaiseDispute{Target: safe, Question: "I had the combination from the barman."})
	s.at(2, 21, 35)
	g.do("ben", decide.Rule{Kind: events.Override, Target: safe, Winner: rules.Actor, Dispute: dispute, Reason: "She did have the combination."})

	s.at(2, 22, 0)
	g.do("mara", decide.Contest{Actor: decide.Side{Action: "I try the likely codes", Trait: "Hacking"}, Obstacle: g.codeOf(cellar)})
	search := g.do("inspector-voss", decide.Contest{Actor: decide.Side{Action: "I search the cloakroom", Trait: "Investigator"}, Unopposed: true})
	g.do("ben", decide.AnswerContest{Contest: search, Reply: decide.Reply{Answer: events.Accept, Difficulty: new(4)}})
	g.do("ben", decide.RaiseDispute{
		Character: "the-barman", Against: "inspector-voss", Question: "Had I already locked the till?",
		Coin: flip.Heads, Paper: decide.Paper{OccurredAt: s.time(2, 20, 30), Slip: new(12)},
	})

	s.justNow()
	g.do("a-bystander", decide.Contest{Actor: decide.Side{Action: "I slip out through the kitchen"}, Unopposed: true})
	return g
}
