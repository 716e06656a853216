package player_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/rules/sop"
)

func TestAPotionIsSpentAndHandedOver(t *testing.T) {
	s := newScene(t, events.SOP)
	joey, sal := s.phone(s.Cast("Joey", 0, 3, 2, 0)), s.phone(s.Cast("Sal", 2, 1, 2, 0))
	s.issue("joey", decide.PowerCard{Name: "Potion", Color: sop.White, Text: "Drink it.", Heals: 1, Uses: new(2), Item: true})
	s.issue("joey", decide.PowerCard{Name: "Rage", Color: sop.Red, Bonus: 2})
	joey.Tap("Cards")
	joey.Tap("total when shown")
	joey.See("+2 to its holder’s total")
	joey.SeeNo("Give it away")
	joey.Tap("Cards")
	joey.Tap("Drink it")
	joey.See("2 uses")
	joey.DoubleTap("I used this card")
	joey.See("1 of 2 uses left")
	joey.Tap("Give it away")
	joey.Fill("Badge of whoever gets it", "9")
	joey.Tap("Hand it over")
	joey.See("Nobody wears badge 9")
	joey.Fill("Badge of whoever gets it", "2")
	joey.See("Sal")
	joey.Look("give")
	joey.DoubleTap("Hand it over")
	joey.See("Joey gave Sal the white card “Potion”")

	sal.Tap("Cards")
	sal.Tap("1 of 2 uses left")
	sal.Fill("Their badge", "2")
	sal.Tap("Heal them by 1")
	sal.See("healed")
	sal.Tap("Cards")
	sal.Tap("Used up")
	sal.See("is used up")
	sal.SeeNo("Heal someone")
	sal.SeeNo("I used this card")
	sal.Look("used-up")
	sal.Tap("Play")
	sal.See("Punch")
	sal.SeeNo("With a power card")
}

func TestAnotherRoundLeavesOutACardThatIsUsedUp(t *testing.T) {
	s := newScene(t, events.SOP)
	joey, sal := s.phone(s.Cast("Joey", 0, 9, 9, 0)), s.phone(s.Cast("Sal", 2, 9, 9, 0))
	s.issue("joey", decide.PowerCard{Name: "Rage", Color: sop.Red, Bonus: 2, Uses: new(1)})
	joey.Visit("/g/con/badge/2")
	joey.Tap("With a power card")
	joey.Tap("Rage (red, +2, 1 use)")
	joey.Tap("Punch")
	sal.Tap("challenges you > Punch")
	s.seeResult(1, joey, sal)
	joey.Tap("Another round")
	joey.See("Waiting for Sal")
	if card := s.contest(2).Actor.Power; card != nil {
		t.Errorf("the second round shows %s again", card.Name)
	}
}
