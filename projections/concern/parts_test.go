package concern_test

import (
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/concern"
	"larpledger/rules"
	"larpledger/rules/flip"
)

// wantFigure checks that the first concern is for Corwin, and that a test's figure has some words.
func wantFigure(t *testing.T, g *gametest.Game, test concern.Test, words string) concern.Concern {
	t.Helper()
	found := concernsOf(g)
	says := func(f concern.Figure) bool { return f.Test == test && strings.Contains(f.Text.String(), words) }
	if len(found) == 0 || found[0].Character != "corwin" || found[0].Direction != concern.For || !slices.ContainsFunc(found[0].Figures, says) {
		t.Fatalf("the concerns are %+v, want one for Corwin that says %q", found, words)
	}
	return found[0]
}

// toss returns an even contest of Corwin's against Sal, with any coins that were typed in.
func toss(coins ...flip.Face) decide.Contest {
	return decide.Contest{Actor: decide.Side{Character: "corwin"}, Opponent: &decide.Opponent{Side: decide.Side{Character: "sal"}}, Coins: coins}
}

func TestAVoidCountsWithTheResultThatItRemoved(t *testing.T) {
	play := func(voided func(round int, winner rules.Side) bool) (g *gametest.Game, leaning []events.Seq) {
		g = gametest.Open(t, events.Flip, "Corwin", "Sal")
		for round := range 14 {
			entry := g.Must(gametest.Bob, toss())
			if voided(round, g.Fold.Now().Effect(g.Fold.Entry(entry)).Winner) {
				entry = g.Must(gametest.Bob, decide.Rule{Kind: events.Void, Target: entry, Reason: "Entered by mistake"})
			}
			leaning = append(leaning, entry)
		}
		return g, leaning
	}
	g, leaning := play(func(_ int, winner rules.Side) bool { return winner != rules.Actor })
	c := wantFigure(t, g, concern.Voids, "Bob entered or voided 14 contests of Corwin. In 14 of them, either Corwin won and the result stands, or lost and Bob voided it. The odds gave about 7.")
	if !slices.Equal(c.Entries, leaning) || c.Figures[0].Chance != 1.0/(1<<14) {
		t.Errorf("the concern is %+v, want the entries %v and the chance of 14 heads", c, leaning)
	}
	if g, _ = play(func(round int, _ rules.Side) bool { return round%2 == 0 }); len(concernsOf(g)) > 0 {
		t.Errorf("voids that take no notice of the winner raise: %s", concernsOf(g)[0].Text)
	}
}

func TestHonestSlipsDoNotHideAClerksOwnContests(t *testing.T) {
	g := gametest.Open(t, events.Flip, "Corwin", "Sal")
	for slip := 1; slip <= 100; slip++ {
		contest := toss([]flip.Face{"H", "T"}[slip%2])
		contest.Slip = new(slip)
		g.Must(gametest.Bob, contest)
	}
	for range 12 {
		g.Must(gametest.Bob, toss("H"))
	}
	wantFigure(t, g, concern.TypedResults, "Corwin won 12 of the 12 contests whose cards, coins or winner Bob typed in. The odds gave about 6. That leaves out the paper slips.")
}

func TestRevivalsDoNotHideAHealersFavours(t *testing.T) {
	cast := append([]string{"corwin"}, victims...)
	g := gametest.Open(t, events.SOP, cast...)
	heal := func(character string, wound int) {
		g.Must(gametest.Player(character), decide.Damage{Amount: &wound})
		g.Must(gametest.Bob, decide.Heal{Character: character, Amount: &wound})
	}
	for i := range 120 {
		heal(cast[i%len(cast)], 5)
	}
	for range 10 {
		heal("corwin", 1)
	}
	wantFigure(t, g, concern.Judgement, "Bob helped someone 10 times by healing them while they were conscious, and 10 of those times it was corwin.")
}

func TestModifiersForTwoFriendsAreFound(t *testing.T) {
	cast := []string{"Corwin", "Sal", "A", "B", "C", "D", "E", "F", "G", "H"}
	g := gametest.Open(t, events.Flip, cast...)
	duel := func(actor, opponent int) decide.Contest {
		side := func(i int) decide.Side { return decide.Side{Character: strings.ToLower(cast[i])} }
		return decide.Contest{Actor: side(actor), Opponent: &decide.Opponent{Side: side(opponent)}}
	}
	for i := range 40 {
		g.Must(gametest.Ann, duel(i%10, (i%10+1+i/10)%10))
	}
	for i := range 34 { // in no time at all, so that a rival who comes round again seems to be in the same fight
		rigged := duel(i%2, 2+i/2%8)
		rigged.Actor.Modifier = new(4)
		g.Must(gametest.Bob, rigged)
	}
	var favoured []string
	for _, c := range concernsOf(g) {
		favoured = append(favoured, c.Character)
	}
	if slices.Sort(favoured); !slices.Equal(favoured, []string{"corwin", "sal"}) {
		t.Errorf("the concerns are for %v, want Corwin and Sal", favoured)
	}
}
