package demo

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

// brawl has Ann run a fight of four, and correct one hit. Every player confirms it but Sal, who is left for a visitor to try.
func (h *harbour) brawl() {
	entered := map[string][]events.Seq{}
	blow := func(minute int, actor, action, opponent, cards string) events.Seq {
		h.at(3, 8, minute)
		contest := h.do("ann", decide.Contest{
			Actor:    decide.Side{Character: actor, Action: action, Attribute: sop.Strength, Weapon: sop.Fists},
			Opponent: &decide.Opponent{Side: decide.Side{Character: opponent, Attribute: sop.Strength, Weapon: sop.Fists}}, Cards: rounds(cards),
		})
		entered[actor], entered[opponent] = append(entered[actor], contest), append(entered[opponent], contest)
		return contest
	}
	blow(50, "bosun-kell", "I swing a tankard", "pike", "9D 4C")
	blow(51, "li-wei", "I pull him off Pike", "bosun-kell", "QS 5H")
	stool := blow(52, "sal", "I throw a stool", "li-wei", "10C 3S")
	h.do("ann", decide.Rule{Kind: events.Override, Target: stool, Damage: new(0), Reason: "Li Wei was behind the piano."})
	blow(54, "pike", "I charge", "sal", "JH 6D")
	blow(55, "bosun-kell", "I swing again", "li-wei", "2S 8H")
	for _, who := range []string{"bosun-kell", "li-wei", "pike"} {
		h.confirm(who, entered[who]...)
	}
}
