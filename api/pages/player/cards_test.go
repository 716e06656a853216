package player_test

import (
	"fmt"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/browsertest"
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
	joey.Tap("Use it without healing")
	joey.See("This spends one use, and heals nobody")
	joey.DoubleTap("Use it, and heal nobody")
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
	sal.See("There is no damage to heal")
	sal.Tap("Heal myself")
	sal.See("This would spend one use, and heal nothing")
	sal.Look("unhurt")
	sal.Tap("Use it anyway")
	sal.See("Nothing was healed: Sal was not hurt", "Used up")
	sal.Look("healed")
	sal.Tap("Cards")
	sal.Tap("Used up")
	sal.See("is used up")
	sal.SeeNo("Heal them")
	sal.SeeNo("Use it")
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

func TestACardsButtonsAreOnAPhonesFirstScreen(t *testing.T) {
	s := newScene(t, events.SOP)
	joey := s.phone(s.Cast("Joey", 0, 3, 2, 0))
	s.Send(decide.Damage{Character: "joey", Amount: new(2)})
	for button, card := range map[string]decide.PowerCard{
		"heal": {Name: "Potion", Color: sop.White, Text: "Drink it.", Heals: 3, Uses: new(1), Item: true},
		"use":  {Name: "Second sight", Color: sop.Red, Text: strings.Repeat("You see what is hidden. ", 100)},
	} {
		joey.Visit(fmt.Sprint("/g/con/cards/", s.issue("joey", card)))
		joey.See(card.Name)
		hidden := fmt.Sprintf(`document.querySelector("#%s .primary").getBoundingClientRect().bottom - document.querySelector(".nav").getBoundingClientRect().top`, button)
		if below := browsertest.Eval[float64](joey, hidden); below > 0 {
			t.Errorf("the button of %s ends %.0f px below the screen", card.Name, below)
		}
		joey.Look("card-to-" + button)
	}
}
