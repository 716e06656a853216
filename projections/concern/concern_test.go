package concern_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/concern"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

var victims = []string{"sal", "nell", "pip", "rex", "una"}

// smallGame returns a game in which each victim has defended against Joey a few times, with a sword, on their own phone.
func smallGame(t *testing.T) *gametest.Game {
	t.Helper()
	g := gametest.Open(t, events.SOP)
	for _, name := range append([]string{"corwin", "joey"}, victims...) {
		g.Must(gametest.Ann, decide.CreateCharacter{Casting: decide.Casting{Name: &name, Human: new(false), Attributes: &events.SomeAttributes{Strength: new(2), Endurance: new(100)}}})
	}
	for i := range 30 {
		victim := append([]string{"corwin"}, victims...)[i%6]
		contest := g.Must(gametest.Player("joey"), swords("joey", victim))
		g.Must(gametest.Player(victim), decide.AnswerContest{Contest: contest, Reply: decide.Reply{Answer: events.Accept}})
	}
	return g
}

func swords(actor, opponent string) decide.Contest {
	side := func(id string) decide.Side {
		return decide.Side{Character: id, Attribute: sop.Warfare, Weapon: sop.Sword}
	}
	return decide.Contest{Actor: side(actor), Opponent: &decide.Opponent{Side: side(opponent)}}
}

// rig has Bob enter some contests for Corwin, each against the next victim.
func rig(g *gametest.Game, times int, change func(*decide.Contest)) (entries []events.Seq) {
	for i := range times {
		contest := swords("corwin", victims[i%len(victims)])
		change(&contest)
		entries = append(entries, g.Must(gametest.Bob, contest))
	}
	return entries
}

func highCards(c *decide.Contest) { c.Cards = [][]decide.CardText{{"KS", "2H"}} }

func concernsOf(g *gametest.Game) []concern.Concern {
	ledger, _ := g.View(gametest.Olive).Ledger()
	return concern.Find(ledger).Concerns
}

func TestContestsThatWereEnteredForAFavourite(t *testing.T) {
	for _, tc := range []struct {
		change func(*decide.Contest)
		words  string
	}{
		{highCards, "corwin had the higher card in 25 of the 25 draws that Bob typed in. A deck would give about 11."},
		{func(c *decide.Contest) { c.Opponent.Weapon = "" }, "In 25 of 25 fights, Bob entered the opponent of corwin with a weaker weapon"},
		{func(c *decide.Contest) { c.Opponent.Yield = true }, "Bob helped someone 25 times by an act of judgement, and 25 of those times it was corwin."},
	} {
		g := smallGame(t)
		entries := rig(g, 25, tc.change)
		found := concernsOf(g)
		if len(found) == 0 {
			t.Fatalf("no concern, want one that says %q", tc.words)
		}
		if c := found[0]; c.By.ID != "bob" || c.Character != "corwin" || c.Direction != concern.For || !slices.Equal(c.Entries, entries) || !strings.Contains(c.Text.String(), tc.words) {
			t.Errorf("the first concern is %+v, want Bob for Corwin, with %v and the words %q", c, entries, tc.words)
		}
	}
}

func TestTheChanceIsExact(t *testing.T) {
	g := gametest.Open(t, events.Flip, "Corwin", "Sal")
	for coin := range strings.SplitSeq("HHHHHHHHHHHHHHHHHHTT", "") {
		contest := decide.Contest{Actor: decide.Side{Character: "corwin"}, Opponent: &decide.Opponent{Side: decide.Side{Character: "sal"}}}
		contest.Coins = append(contest.Coins, flip.Face(coin))
		g.Must(gametest.Bob, contest)
	}
	// 18 heads or more in 20 flips: 190 ways, 20 ways and 1 way.
	if figure, want := concernsOf(g)[0].Figures[0], 211/math.Pow(2, 20); math.Abs(figure.Chance-want) > 1e-15 || figure.Leaning != 18 || figure.Expected != 10 {
		t.Errorf("the figure is %+v, want 18 wins against 10, with the chance %v", figure, want)
	}
}

func TestAFewSlipsAreNoPattern(t *testing.T) {
	g, slip := smallGame(t), 0
	rig(g, 3, func(c *decide.Contest) { slip++; c.Opponent.Yield, c.Slip = true, new(slip) })
	if found := concernsOf(g); len(found) > 0 {
		t.Errorf("three slips with a yield raise %+v", found)
	}
}

func TestVictimsWhoConfirmClearTheGMUnlessHeHadTheirLogins(t *testing.T) {
	g := smallGame(t)
	for i, entry := range rig(g, 25, highCards) {
		g.Must(gametest.Player(victims[i%len(victims)]), decide.Confirm{Entries: []events.Seq{entry}})
	}
	if found := concernsOf(g); len(found) > 0 {
		t.Fatalf("every loser has confirmed, and yet: %s", found[0].Text)
	}
	g.Must(gametest.Ann, decide.ShowLogins{})
	if found := concernsOf(g); len(found) > 0 {
		t.Fatalf("only another GM saw the logins, and yet: %s", found[0].Text)
	}
	g.Must(gametest.Bob, decide.ShowLogins{})
	if found := concernsOf(g); len(found) == 0 || len(found[0].Entries) != 25 {
		t.Errorf("Bob could have sent the confirmations himself, but the concerns are %+v", found)
	}
}

func TestAFavouriteCannotClearTheGM(t *testing.T) {
	g := smallGame(t)
	g.Must(gametest.Player("corwin"), decide.Confirm{Entries: rig(g, 25, highCards)})
	if found := concernsOf(g); len(found) == 0 || len(found[0].Entries) != 25 {
		t.Errorf("only the winner has confirmed, but the concerns are %+v", found)
	}
}

// sturdyCast returns a game in which nothing has been played. Its characters can take any number of hits, and so none is human.
func sturdyCast(t *testing.T) *gametest.Game {
	t.Helper()
	g := gametest.Open(t, events.SOP)
	for _, name := range append([]string{"corwin"}, victims...) {
		attributes := &events.SomeAttributes{Warfare: new(2), Strength: new(90), Endurance: new(90)}
		g.Must(gametest.Ann, decide.CreateCharacter{Casting: decide.Casting{Name: &name, Human: new(false), Attributes: attributes}})
	}
	return g
}

func TestCheatsInAGameWithNoOtherPlay(t *testing.T) {
	for name, cheat := range map[string]func(*gametest.Game){
		"unarmed victims": func(g *gametest.Game) { rig(g, 25, func(c *decide.Contest) { c.Opponent.Weapon = "" }) },
		"declined attacks": func(g *gametest.Game) {
			for i := range 20 {
				attack := swords(victims[i%len(victims)], "corwin")
				attack.Opponent.Attribute = ""
				contest := g.Must(gametest.Player(attack.Actor.Character), attack)
				g.Must(gametest.Bob, decide.AnswerContest{Contest: contest, Reply: decide.Reply{Answer: events.Decline}})
			}
		},
		"wins among harmless losses": func(g *gametest.Game) {
			rig(g, 20, highCards)
			rig(g, 20, func(c *decide.Contest) {
				c.Actor.Weapon, c.Opponent.Weapon, c.Cards = "", "", [][]decide.CardText{{"2H", "KS"}}
			})
		},
	} {
		g := sturdyCast(t)
		cheat(g)
		if found := concernsOf(g); len(found) == 0 || found[0].Character != "corwin" || found[0].Direction != concern.For {
			t.Errorf("%s: the concerns are %+v, want Bob for Corwin first", name, found)
		}
	}
}

func TestAlwaysUsingOnesBestIsNoFavour(t *testing.T) {
	g := smallGame(t)
	rig(g, 25, func(c *decide.Contest) { c.Actor.Attribute = sop.Endurance })
	if found := concernsOf(g); len(found) > 0 {
		t.Errorf("picking a character's best attribute raises: %s", found[0].Text)
	}
}
