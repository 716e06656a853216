package demo

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// harbour is the SOP game. The fights that get rulings later are played with
// fixed cards, so that the story is the same at every run.
type harbour struct {
	*game
	salve, cloak           events.Seq // power cards
	firstFight, golemFight events.Seq
	riggedHand             events.Seq
	toReview               []decide.RecordFinding
}

var (
	joeyPunches = decide.Side{Character: "joey", Action: "I punch you", Attribute: sop.Strength, Weapon: sop.Fists}
	salCuts     = decide.Side{Character: "sal", Action: "I draw my blade", Attribute: sop.Warfare, Weapon: sop.Sword}
	dockers     = []string{"bosun-kell", "dr-okafor", "li-wei", "mother-tide", "pike", "the-purser"}
)

func playHarbour(s *script) *game {
	s.at(1, 16, 30)
	h := &harbour{game: s.open(decide.CreateGame{ID: "harbour", Ruleset: events.SOP, Settings: decide.Settings{
		Name: new("Harbour Con: The Smugglers’ Moon"), StartsAt: s.time(1, 18, 0), Healing: decide.Healing{FirstTickAt: s.time(2, 6, 0)},
	}})}
	h.cast()
	props := h.setProps()
	h.firstEvening()
	h.secondDay()
	h.secondNight()
	h.voyage()
	h.lastMorning()
	h.raid(props)
	h.review()
	h.ambush()
	h.calls()
	h.outOfRange()
	h.quayside()
	h.poisonAndRope()
	return h.game
}

func (h *harbour) cast() {
	h.do("admin", decide.AddStaff{Name: "Ann", Role: events.GM})
	h.do("admin", decide.AddStaff{Name: "Ben", Role: events.GM})
	h.do("admin", decide.AddStaff{Name: "Cleo", Role: events.GM})
	h.do("admin", decide.AddStaff{Name: "Olive", Role: events.Auditor})
	sheet := func(name string, badge, warfare, strength, endurance, psyche int) decide.CreateCharacter {
		return decide.CreateCharacter{Casting: decide.Casting{
			Name: &name, Badge: &badge, Attributes: &events.SomeAttributes{Warfare: &warfare, Strength: &strength, Endurance: &endurance, Psyche: &psyche},
		}}
	}
	golem, smuggler := sheet("The Golem", 90, 1, 12, 21, 0), sheet("The Grey Smuggler", 91, 3, 1, 1, 0)
	golem.Human, golem.Notes = new(false), new("Guards the customs house. Slow, and never speaks.")
	smuggler.Unlisted, smuggler.Notes = new(true), new("Nobody may know of her before the finale.")
	for _, character := range []decide.CreateCharacter{
		sheet("Joey", 11, 0, 3, 2, 0), sheet("Sal", 12, 2, 1, 2, 0), sheet("Zoë d’Arc", 13, 1, 0, 1, 3),
		sheet("Bosun Kell", 14, 1, 2, 2, 0), sheet("Dr. Okafor", 15, 0, 1, 1, 3), sheet("Li Wei", 16, 2, 1, 1, 1),
		sheet("Mother Tide", 17, 0, 0, 2, 3), sheet("Pike", 18, 2, 2, 1, 0), sheet("The Purser", 19, 1, 1, 1, 2),
		sheet("A Stowaway", 20, 1, 1, 2, 1), golem, smuggler,
	} {
		h.do("ann", briefed(character))
	}
	issue := func(holder string, card decide.PowerCard) events.Seq {
		return h.do("ann", decide.IssuePower{Character: holder, PowerCard: card})
	}
	h.salve = issue("dr-okafor", decide.PowerCard{Name: "Ship’s surgeon", Color: sop.White, Text: "Spend five minutes tending a wound.", Heals: 2})
	h.cloak = issue("zoe-darc", decide.PowerCard{Name: "Sea fog", Color: sop.Red, Text: "Cross your arms: nobody can see who you are.", Conceals: true})
	issue("sal", decide.PowerCard{Name: "Lucky coin", Color: sop.White, Text: "Once a night, you slip any grip.", Wins: true})
}

// withCards plays a contest on one phone, with the opponent's PIN and a real deck.
func (h *harbour) withCards(actor, opponent decide.Side, cards ...string) events.Seq {
	return h.do(actor.Character, decide.Contest{Actor: actor, Opponent: &decide.Opponent{Side: opponent, PIN: h.nextPIN(opponent.Character)}, Cards: rounds(cards...)})
}

func (h *harbour) firstEvening() {
	h.at(1, 19, 0)
	h.firstFight = h.withCards(joeyPunches, salCuts, "7H KS")
	h.at(1, 19, 30)
	h.cardTable("KH 4S", "10D 3C", "QC 7H", "9S 2D", "JD 5C")
	h.at(1, 20, 0)
	h.withCards(joeyPunches, salCuts, "9C 8D", "4S 4H")
	h.at(1, 20, 10)
	h.tavern(4, sop.Psyche, "", "I raise the stakes")
	h.at(1, 21, 0)
	h.withCards(joeyPunches, salCuts, "JOKER 9S")
	h.at(1, 21, 30)
	h.tavern(1, sop.Strength, sop.Fists, "I swing a tankard")
	h.at(1, 22, 0)
	h.do("sal", decide.SetCare{Character: "sal", CareChange: decide.CareChange{Care: sop.Resting}})
}

// tavern has the dockers challenge each other in turn. The server draws the cards.
func (h *harbour) tavern(turns int, attribute sop.Attribute, weapon sop.Weapon, action string) {
	for turn := range turns {
		for i, actor := range dockers {
			opponent := dockers[(i+1+turn%(len(dockers)-1))%len(dockers)]
			if h.awake(actor) && h.awake(opponent) {
				h.duel(
					decide.Side{Character: actor, Action: action, Attribute: attribute, Weapon: weapon},
					decide.Side{Character: opponent, Attribute: attribute, Weapon: weapon},
				)
			}
		}
	}
}

func (h *harbour) secondDay() {
	h.at(2, 9, 15)
	knife := h.do("joey", decide.RaiseDispute{Target: h.firstFight, Question: "Sal only had a knife. Her sword was still at the door.", Flip: true})
	h.at(2, 9, 40)
	onlyAKnife := h.do("ann", decide.Rule{
		Kind: events.Override, Target: h.firstFight, Damage: new(1), Dispute: knife,
		Reason: "It was only a knife.", Note: "The door warden’s list has the sword checked in at 18:40.",
	})
	h.toReview = append(h.toReview, decide.RecordFinding{Target: onlyAKnife, Outcome: events.Endorsed, Text: "The warden’s list bears it out.", Shared: true})
	h.at(2, 10, 20)
	h.cardTable("JS 6H", "KC 2H", "4D 9C", "QH 5S", "10S 3D")
	h.at(2, 11, 0)
	h.do("ben", decide.Damage{Character: "sal", Amount: new(2), Cause: "Fell off the stage", Paper: decide.Paper{OccurredAt: h.time(1, 23, 0), Slip: new(103)}})
	h.at(2, 13, 0)
	h.tavern(6, sop.Warfare, "", "Check, and mate in three")
	h.at(2, 14, 30)
	h.cardTable("10H 4C", "QD 6S", "KS 3H", "8C AD", "JC 7D")
	h.at(2, 15, 30)
	h.golemFight = h.do("ben", decide.Contest{
		Actor:    decide.Side{Character: "a-stowaway", Action: "I run for the door", Attribute: sop.Warfare},
		Opponent: &decide.Opponent{Side: decide.Side{Character: "the-golem", Action: "It swats", Attribute: sop.Strength, Weapon: sop.Fists, Damage: new(3)}},
		Cards:    rounds("QD 5C"),
	})
	h.at(2, 15, 50)
	mercy := h.do("ben", decide.Rule{Kind: events.Void, Target: h.golemFight, Reason: "The Golem was off duty."})
	h.toReview = append(h.toReview, decide.RecordFinding{Target: mercy, Outcome: events.Questioned, Text: "Who said that it was off duty?"})
	h.at(2, 17, 20)
	h.do("ann", decide.Rule{Kind: events.Revoke, Target: mercy, Reason: "The rota shows it on duty after all."})
	h.do("ben", decide.Rule{Kind: events.Override, Target: h.golemFight, Damage: new(2), Reason: "A glancing blow: 3 was never agreed."})
	h.do("ben", decide.SetCare{Character: "a-stowaway", CareChange: decide.CareChange{Care: sop.Hospital}})
	h.at(2, 19, 0)
	h.riggedHand = h.cardTable("KD 5D", "9H AS", "QS 4H", "JH 6C", "10C 2S")
	h.at(2, 20, 45)
	h.do("zoe-darc", decide.UsePower{Power: h.cloak, ShownTo: []string{"joey"}})
	h.duel(
		decide.Side{Character: "zoe-darc", As: "Someone in the fog", Action: "I pick your pocket", Attribute: sop.Psyche, Power: h.cloak},
		decide.Side{Character: "joey", Action: "I look round", Attribute: sop.Psyche},
	)
	h.at(2, 21, 30)
	if h.awake("dr-okafor") {
		h.do("dr-okafor", decide.Heal{Character: "pike", Power: h.salve})
	}
	h.do("ann", decide.Contest{
		Actor:    decide.Side{Character: "the-grey-smuggler", Action: "I cut the rope", Attribute: sop.Warfare, Weapon: sop.Other},
		Opponent: &decide.Opponent{Side: decide.Side{Character: "li-wei"}},
		Winner:   rules.Actor, Reason: "The plot needs her to get away.",
	})
	h.at(2, 23, 0)
	h.do("ann", decide.Rule{Kind: events.Decree, Reason: "The harbour is under curfew until dawn."})
}

func (h *harbour) lastMorning() {
	h.at(3, 8, 30)
	h.tavern(2, sop.Psyche, "", "I know what you did last night")
	h.brawl()
	h.at(3, 9, 10)
	h.do("dr-okafor", decide.RaiseDispute{Target: h.riggedHand, Question: "I never drew a card. Ben only told me that I had lost."})
	h.do("pike", decide.RaiseDispute{Against: "bosun-kell", Question: "Can a tankard count as a club?", Flip: true})
	h.do("pike", decide.RaiseDispute{Question: "Does the curfew cover the rooftops?"})
}
