package decide_test

import (
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
)

// The engine sets a game's timer by NextDue alone.
func TestAConditionWithNoDoseToComeNeedsNoTimer(t *testing.T) {
	poison := decide.SetCondition{Character: "joey", Name: "Poison", Lasts: new(150 * events.Minute), Damage: new(1), Every: new(events.Hour)}
	for name, play := range map[string]func(*gametest.Game){
		"it has no doses": func(g *gametest.Game) {
			g.Must(gametest.Ann, decide.SetCondition{Character: "joey", Name: "Tied up", Helpless: true, Lasts: new(events.Hour)})
		},
		"its doses are over, though it lasts": func(g *gametest.Game) {
			g.Must(gametest.Ann, poison)
			g.Wait(2 * events.Hour)
		},
		"it was ended": func(g *gametest.Game) {
			g.Must(gametest.Ann, decide.EndCondition{Condition: g.Must(gametest.Ann, poison)})
		},
		"it was voided": func(g *gametest.Game) {
			g.Must(gametest.Ann, decide.Rule{Kind: events.Void, Target: g.Must(gametest.Ann, poison), Reason: "Not drunk"})
		},
	} {
		g := gametest.Open(t, events.SOP, "Joey")
		g.Must(gametest.Ann, decide.ChangeSettings{Settings: decide.Settings{Healing: decide.Healing{Mode: events.Manual}}})
		if play(g); decide.NextDue(g.Fold) != 0 {
			t.Errorf("%s, and something is due at %v", name, decide.NextDue(g.Fold))
		}
		if g.Must(gametest.Ann, poison); decide.NextDue(g.Fold) != g.Now.Add(events.Hour) {
			t.Errorf("%s, and a new poison's first dose is due at %v", name, decide.NextDue(g.Fold))
		}
	}
}
