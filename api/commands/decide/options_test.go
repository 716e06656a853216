package decide_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/rules"
)

func TestAnOfferIsWhatItsCommandMeets(t *testing.T) {
	status := func(s rules.Status) decide.Command {
		return decide.Rule{Kind: events.Adjust, Character: "joey", Status: s, Reason: "So"}
	}
	for state, change := range map[string]func(*gametest.Game){
		"open":        func(*gametest.Game) {},
		"paused":      func(g *gametest.Game) { g.Must(ann, decide.Pause{}) },
		"closed":      func(g *gametest.Game) { g.Must(gametest.Admin, decide.Close{}) },
		"held":        func(g *gametest.Game) { g.Now = g.Now.Add(10 * 24 * 60 * events.Minute) },
		"not started": func(g *gametest.Game) { g.Now = g.Fold.Phase().StartsAt - 1 },
		"unconscious": func(g *gametest.Game) { g.Must(ann, decide.Damage{Character: "joey", Amount: new(100)}) },
		"dead":        func(g *gametest.Game) { g.Must(ann, status(rules.Dead)) },
		"ejected":     func(g *gametest.Game) { g.Must(ann, status(rules.Ejected)) },
	} {
		g := gametest.Open(t, events.SOP, "Joey", "Sal")
		card := g.Must(ann, decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Balm", Color: "white", Heals: 1}})
		hurt := g.Must(ann, decide.Damage{Character: "sal", Amount: new(0)})
		challenge := g.Must(gametest.Player("sal"), gametest.Punch("sal", "joey"))
		change(g)
		for _, by := range []events.Author{gametest.Admin, ann, gametest.Olive, joey} {
			can := decide.NewOptions(func(ask func(decide.Env) error) error {
				return ask(decide.Env{Game: g.Fold, By: by, Now: g.Now, Next: g.Head() + 1})
			})
			for _, c := range []struct {
				offer   decide.Offer
				command decide.Command
			}{
				{can.Contest("joey"), gametest.Punch("joey", "sal")},
				{can.Answer(challenge), decide.AnswerContest{Contest: challenge, Reply: decide.Reply{Answer: events.Decline}}},
				{can.Care("joey"), decide.SetCare{Character: "joey", CareChange: decide.CareChange{Care: "none"}}},
				{can.HealWith(card), decide.Heal{Character: "sal", Power: card}},
				{can.Dispute(), decide.RaiseDispute{Character: "joey", Question: "Why?"}},
				{can.Coin(0), decide.RaiseDispute{Character: "joey", Question: "Why?", Flip: true}},
				{can.RuleOn(hurt), decide.Rule{Kind: events.Uphold, Target: hurt, Reason: "So"}},
				{can.RuleOn(card), decide.Rule{Kind: events.Uphold, Target: card, Reason: "So"}},
				{can.CreateCharacter(), decide.CreateCharacter{Casting: decide.Casting{Name: new("Cy")}}},
				{can.EditSheet("joey"), decide.EditCharacter{Character: "joey", Casting: decide.Casting{Attributes: &events.SomeAttributes{Strength: new(0)}}}},
				{can.Recast("joey"), decide.Recast{Character: "joey", Recasting: decide.Recasting{Reason: "Left"}}},
				{can.Close(), decide.Close{}},
			} {
				_, _, refusal := g.Decide(by, c.command, false)
				if met := (decide.Offer{OK: refusal == nil, Refusal: refusal}); met.OK != c.offer.OK || met.Code() != c.offer.Code() {
					t.Errorf("%s: %T from %s meets %q, and its offer says %q", state, c.command, by.ID, met.Code(), c.offer.Code())
				}
			}
		}
	}
}

func TestACloneHasItsOwnCards(t *testing.T) {
	g := gametest.Open(t, events.SOP, "Joey")
	card := g.Must(ann, decide.IssuePower{Character: "joey", PowerCard: decide.PowerCard{Name: "Balm", Color: "white", Heals: 1}})
	twin := decide.CreateCharacter{Casting: decide.Casting{Name: new("Twin")}}
	g.Refused(ann, decide.CloneCharacter{Like: "nobody", CreateCharacter: twin}, "no_match")
	g.Must(ann, decide.CloneCharacter{Like: "joey", CreateCharacter: twin})
	if cards := g.Fold.Now().Powers(g.Fold.Character("twin")); len(cards) != 1 || cards[0].Heals != 1 || cards[0].ID == card {
		t.Errorf("the clone holds %+v, want a copy of card %d", cards, card)
	}
}
