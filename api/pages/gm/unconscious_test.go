package gm_test

import (
	"net/http"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/text"
)

func TestCardsAgainstTheUnconsciousAreNotNeeded(t *testing.T) {
	s := newScene(t, events.SOP)
	s.Send(decide.Damage{Character: "sal", Amount: new(100)})
	s.clerk().refused("acts/contest", joeyAgainstSal+"&way=table&cards=KH&their-cards=2S", http.StatusUnprocessableEntity, "are not needed: the opponent is unconscious")
}

func TestAKillingBlowWarnsThatItsVictimWasHealed(t *testing.T) {
	s := newScene(t, events.SOP)
	ann, kim := s.clerk(), s.kim()
	s.Send(decide.Damage{Character: "sal", Amount: new(100)})
	call := kim.send(decide.MakeCall{Text: text.KillingBlow, Target: kim.send(gametest.Punch("kim", "sal"))})
	ann.see(pageOfEntry(call), "A killing blow on", "!is awake now")
	s.Send(decide.Rule{Kind: events.Adjust, Character: "sal", Damage: new(0), Reason: "A potion"})
	ann.see(pageOfEntry(call), "is awake now", "The killing blow came first")
}
