package demo

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

// props are the cards and obstacles of the raid on the customs house.
type props struct{ potion, crowbar, mail, door, strongbox events.Seq }

// setProps hands out the props before the game starts, when that does not count as favouring anyone.
func (h *harbour) setProps() (p props) {
	issue := func(holder string, card decide.PowerCard) events.Seq {
		card.Color, card.Item = sop.White, true
		return h.do("ann", decide.IssuePower{Character: holder, PowerCard: card})
	}
	potion := decide.PowerCard{Name: "Healing draught", Text: "Drain the bottle.", Heals: 2, Uses: new(1)}
	issue("sal", potion) // left unused, for a visitor to try
	p.potion = issue("joey", potion)
	p.crowbar = issue("joey", decide.PowerCard{Name: "Crowbar", Text: "For doors, lids and arguments.", Bonus: 2})
	p.mail = issue("mother-tide", decide.PowerCard{Name: "Mail shirt", Text: "Wear it under your coat.", Absorbs: 1})
	p.door = h.do("ann", decide.CreateObstacle{
		Name: "The customs house door", Text: "Oak, and swollen with the damp.", Success: "It gives. Someone in grey is inside.",
		Attribute: sop.Strength, Rating: new(4), Tries: new(2),
	})
	p.strongbox = h.do("ann", decide.CreateObstacle{
		Name: "The strongbox", Text: "There is a needle in the lock.", Success: "Inside is the true manifest. Ask a GM for envelope 7.",
		Attribute: sop.Psyche, Rating: new(3), Damage: new(1), Tries: new(3),
	})
	return p
}

// raid has Joey force a door, meet the secret smuggler and survive her keg.
func (h *harbour) raid(p props) {
	h.at(3, 9, 15)
	h.do("mother-tide", decide.GivePower{Power: p.mail, Gift: decide.Gift{To: "joey"}})
	h.do("ann", decide.Contest{
		Actor:    decide.Side{Character: "joey", Action: "I lever it open", Power: p.crowbar},
		Obstacle: h.codeOf(p.door), Cards: rounds("9H 8C"),
	})
	h.do("zoe-darc", decide.Contest{Actor: decide.Side{Action: "I feel for the catch"}, Obstacle: h.codeOf(p.strongbox)})

	h.at(3, 9, 20)
	const smuggler = "the-grey-smuggler"
	h.do("joey", decide.Contest{
		Actor: joeyPunches, Cards: rounds("3D 10S"),
		Opponent: &decide.Opponent{
			Side:      decide.Side{Action: "I cut my way out", Attribute: sop.Warfare, Weapon: sop.Sword},
			BadgeCode: read(h.game, func(v view.Viewer) (string, error) { return v.BadgeCode(smuggler) }), PIN: h.nextPIN(smuggler),
		},
	})

	h.at(3, 9, 25)
	h.do("ann", decide.Damage{Characters: []string{"joey", "bosun-kell", "li-wei", "pike"}, Amount: new(1), Cause: "A powder keg went up"})
	h.do("joey", decide.Heal{Character: "joey", Power: p.potion})
}
