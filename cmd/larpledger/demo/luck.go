package demo

import (
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

// confirm has a player say that some entries tell what happened.
func (h *harbour) confirm(who string, entries ...events.Seq) {
	h.do(who, decide.Confirm{Entries: entries})
}

// marketSlips has Cleo, an honest clerk, type in a pile of slips that all name one busy character. Most of the players confirm theirs.
func (h *harbour) marketSlips() {
	haggles := func(who string) decide.Side {
		return decide.Side{Character: who, Action: "I haggle", Attribute: sop.Psyche}
	}
	entered := map[string][]events.Seq{}
	for i, cards := range []string{
		"4H 9S", "QD 6C", "8S 3D", "2C KH", "7D 5S", "AS 10H", "JC 8D", "3S 7H", "5D QS", "9H 2D", "6S 10C", "KD 4C",
		"10S JH", "8C AD", "2H 9D", "5C 6D", "QH 7S", "3C 8H", "6H 2S", "4D JS", "9C 10D", "KS 5H", "AC 3H", "7C 4S",
	} {
		seller := dockers[i%len(dockers)]
		entered[seller] = append(entered[seller], h.do("cleo", decide.Contest{
			Actor: haggles("zoe-darc"), Opponent: &decide.Opponent{Side: haggles(seller)}, Cards: rounds(cards),
			Paper: decide.Paper{OccurredAt: h.time(1, 18, 5+2*i), Slip: new(200 + i)},
		}))
	}
	for _, seller := range dockers[:4] {
		h.confirm(seller, entered[seller]...)
	}
}

// cardTable has Ben enter a hand of contests for The Purser, with cards that he makes up. Each contest looks like clerical
// work, so only the pattern gives him away. It returns the first contest, which is against Dr. Okafor.
func (h *harbour) cardTable(hands ...string) (first events.Seq) {
	victims := []string{"dr-okafor", "mother-tide", "zoe-darc", "li-wei", "a-stowaway"}
	for i, cards := range hands {
		contest := h.do("ben", decide.Contest{
			Actor:    decide.Side{Character: "the-purser", Action: "I play you for your share of the cargo", Attribute: sop.Psyche},
			Opponent: &decide.Opponent{Side: decide.Side{Character: victims[i%len(victims)], Attribute: sop.Psyche}}, Cards: rounds(cards),
		})
		if i == 0 {
			first = contest
		}
	}
	return first
}
