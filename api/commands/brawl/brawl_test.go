package brawl_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/brawl"
	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/flip"
)

// A scene is a brawl between characters whose ids are a1, a2 and so on, and b1, b2 and so on.
type scene struct {
	*gametest.Game
	brawl.Brawl
	t *testing.T
}

func newScene(t *testing.T, ruleset events.Ruleset, onA, onB int) *scene {
	t.Helper()
	s := &scene{Game: gametest.Open(t, ruleset), t: t}
	for side, count := range map[brawl.Side]int{brawl.A: onA, brawl.B: onB} {
		for n := 1; n <= count; n++ {
			s.recruit(side, fmt.Sprint(strings.ToLower(string(side)), n), nil)
		}
	}
	return s
}

func (s *scene) recruit(side brawl.Side, id string, traits flip.Traits) {
	s.t.Helper()
	casting := decide.Casting{Name: &id, Traits: traits}
	if s.Fold.Phase().Rules().Attributes {
		casting.Human, casting.Attributes = new(false), &events.SomeAttributes{Strength: new(50), Endurance: new(2)}
	}
	s.Must(gametest.Ann, decide.CreateCharacter{Casting: casting})
	if err := s.Join(brawl.Recruits(s.Fold, side, []string{id})); err != nil {
		s.t.Fatal(err)
	}
}

// orders returns what a GM sends who changes nothing on the board.
func (s *scene) orders() brawl.Orders {
	o := brawl.Orders{Moves: map[string]brawl.Move{}, Numbers: s.Numbers, After: s.Head()}
	for _, f := range s.Lineup(s.Fold, s.Now).Standing {
		o.Moves[f.Character] = f.Move
	}
	return o
}

// play plays a round, and returns each attack as "actor+modifier>opponent+modifier".
func (s *scene) play(o brawl.Orders) string {
	s.t.Helper()
	round, err := s.View(gametest.Ann).Together(s.Must(gametest.Ann, s.Round(o)))
	if err != nil {
		s.t.Fatal(err)
	}
	s.Follow(o)
	var attacks []string
	for _, e := range round {
		actor, opponent := e.Contest.Actor, e.Contest.Opponent
		attacks = append(attacks, fmt.Sprintf("%s%+d>%s%+d", actor.Character, actor.Modifier, opponent.Character, opponent.Modifier))
	}
	return strings.ReplaceAll(strings.Join(attacks, " "), "+0", "")
}

func (s *scene) wantRound(o brawl.Orders, want string) {
	s.t.Helper()
	if got := s.play(o); got != want {
		s.t.Errorf("the round was %s, want %s", got, want)
	}
}

func TestTargetsAreSpreadAndKeptUntilTheyFall(t *testing.T) {
	s := newScene(t, events.SOP, 3, 3)
	s.wantRound(s.orders(), "a1>b1 b1>a1 a2>b2 b2>a2 a3>b3 b3>a3")

	o := s.orders()
	o.Moves["a3"] = brawl.Move{Attribute: "warfare", Weapon: "sword", Target: "b1"}
	o.Moves["b3"] = brawl.Move{Attribute: "psyche", Weapon: "none", Holds: true}
	s.wantRound(o, "a1>b1 b1>a1 a2>b2 b2>a2 a3>b1")
	s.wantRound(s.orders(), "a1>b1 b1>a1 a2>b2 b2>a2 a3>b1")

	o = s.orders() // b1 falls after the GM saw the board
	o.Numbers = new(0)
	s.Must(gametest.Ann, decide.Damage{Character: "b1", Amount: new(100)})
	s.wantRound(o, "a1>b3 b2>a2 a2>b2 a3>b2")
	if h := s.History(s.Fold); h.Rounds != 4 {
		t.Errorf("the history has %d rounds, want 4", h.Rounds)
	}
}

func TestTheLargerSideIsOfferedAModifier(t *testing.T) {
	for _, c := range []struct{ larger, smaller, sop, flip int }{{2, 2, 0, 0}, {5, 4, 1, 0}, {4, 2, 2, 1}, {3, 1, 3, 1}, {9, 1, 3, 1}} {
		for ruleset, want := range map[events.Ruleset]int{events.SOP: c.sop, events.Flip: c.flip} {
			s := newScene(t, ruleset, c.smaller, c.larger)
			if got := s.Lineup(s.Fold, s.Now).Modifier; got != want {
				t.Errorf("in %s, %d against %d get %+d, want %+d", ruleset, c.larger, c.smaller, got, want)
			}
		}
	}
	s := newScene(t, events.SOP, 1, 2)
	s.wantRound(s.orders(), "a1>b1+2 b1+2>a1 b2+2>a1")
	o := s.orders()
	o.Numbers = new(4)
	s.wantRound(o, "a1>b1+4 b1+4>a1 b2+4>a1")
	s.Leave([]string{"b1"})
	s.wantRound(s.orders(), "a1>b2 b2>a1")
}

func TestARecruitStartsWithTheirBestTrait(t *testing.T) {
	s := newScene(t, events.Flip, 0, 0)
	s.recruit(brawl.A, "mara", flip.Traits{"Boxing": 3, "Judo": 4})
	s.recruit(brawl.B, "vic", flip.Traits{"Running": 1})
	if mara, vic := s.Fighter("mara").Move.Trait, s.Fighter("vic").Move.Trait; mara != "Judo" || vic != "" {
		t.Errorf("Mara uses %q and Vic %q, want Judo and no Trait", mara, vic)
	}
	s.wantRound(s.orders(), "mara>vic vic>mara")
}

func TestTheDeadAndTheHelplessDropOut(t *testing.T) {
	s := newScene(t, events.Flip, 3, 1)
	s.Must(gametest.Ann, decide.Rule{Kind: events.Adjust, Character: "a1", Status: rules.Dead, Reason: "Shot"})
	s.Must(gametest.Ann, decide.SetCondition{Character: "a2", Name: "Tied up", Helpless: true})
	s.wantRound(s.orders(), "a3>b1 b1>a3")
}

func TestOrdersCountOnlyForTheBoardThatWasSeen(t *testing.T) {
	s := newScene(t, events.SOP, 2, 2)
	seen := s.orders()
	s.Must(gametest.Ann, gametest.Beats("a1", "b1")) // a single contest is no round
	s.play(seen)
	s.Refused(gametest.Bob, s.Round(seen), "overtaken")
	s.Must(gametest.Ann, decide.Rule{Kind: events.Void, Together: true, Target: s.History(s.Fold).Last, Reason: "Too soon"})
	s.Refused(gametest.Bob, s.Round(seen), "overtaken")
	if h := s.History(s.Fold); h.Rounds != 0 || h.Last == 0 {
		t.Errorf("after its only round was undone, the history is %+v", h)
	}

	for name, change := range map[string]func(o brawl.Orders){
		"joins":         func(brawl.Orders) { s.recruit(brawl.A, "late", nil) },
		"leaves":        func(brawl.Orders) { s.Leave([]string{"a2"}) },
		"hits a friend": func(o brawl.Orders) { o.Moves["b1"] = brawl.Move{Attribute: "psyche", Weapon: "none", Target: "b2"} },
		"uses magic":    func(o brawl.Orders) { o.Moves["b1"] = brawl.Move{Attribute: "magic", Weapon: "none", Target: "a1"} },
	} {
		o := s.orders()
		if change(o); s.Check(o, s.Fold, s.Now) == nil {
			t.Errorf("the orders still count after someone %s", name)
		}
	}
	s.Refused(gametest.Ann, s.Round(s.ordersWith("b1", func(m *brawl.Move) { m.Weapon = "cannon" })), "invalid_field")
	s.Refused(gametest.Player("a1"), s.Round(s.orders()), "forbidden")
	s.Refused(gametest.Ann, brawl.Brawl{}.Round(s.orders()), "not_found")
}

func TestABrawlHasALimit(t *testing.T) {
	s := newScene(t, events.Flip, brawl.MaxFighters/2, brawl.MaxFighters/2)
	if attacks := strings.Fields(s.play(s.orders())); len(attacks) != brawl.MaxFighters {
		t.Errorf("a full brawl had %d contests", len(attacks))
	}
	fuller := brawl.Brawl{Fighters: slices.Clone(s.Fighters)}
	if fuller.Join([]brawl.Fighter{{Character: "one-more", Side: brawl.A}}) == nil {
		t.Error("one more could join")
	}
}

// sides plays a round, and returns what tell makes of each side that a1 had in it.
func (s *scene) sides(o brawl.Orders, tell func(view.Side) string) string {
	s.t.Helper()
	first := s.Head() + 1
	s.play(o)
	var told []string
	for _, e := range s.View(gametest.Ann).EntriesBetween(first, s.Head()) {
		for _, side := range []view.Side{e.Contest.Actor, *e.Contest.Opponent} {
			if side.Character == "a1" {
				told = append(told, tell(side))
			}
		}
	}
	return strings.Join(told, ",")
}

func (s *scene) ordersWith(character string, change func(*brawl.Move)) brawl.Orders {
	o := s.orders()
	move := o.Moves[character]
	change(&move)
	o.Moves[character] = move
	return o
}

func (s *scene) issue(character string, card decide.PowerCard) events.Seq {
	card.Name, card.Color = "Trick", "white"
	return s.Must(gametest.Ann, decide.IssuePower{Character: character, PowerCard: card})
}

func TestWhoeverMayBeHidingStartsUnderALabel(t *testing.T) {
	s := newScene(t, events.SOP, 5, 1)
	s.Must(gametest.Ann, decide.EditCharacter{Character: "a1", Casting: decide.Casting{Unlisted: new(true)}})
	masked := gametest.Beats("a2", "b1")
	masked.Actor.As = "The Mask"
	s.Must(gametest.Ann, masked)
	s.Must(gametest.Player("b1"), gametest.Punch("b1", "a2")) // unanswered, so it unmasks nobody
	s.issue("a3", decide.PowerCard{Conceals: true})
	cloak := s.issue("a4", decide.PowerCard{Conceals: true, Uses: new(1)})
	wantLabels := func(want string) {
		t.Helper()
		var labels []string
		for _, f := range s.Lineup(s.Fold, s.Now).On(brawl.A) {
			labels = append(labels, *f.Move.As)
		}
		if got := strings.Join(labels, ","); got != want {
			t.Errorf("the labels are %q, want %q", got, want)
		}
	}
	wantLabels("Someone unseen,The Mask,Someone unseen,,")

	label := func(side view.Side) string { return side.As }
	if got := s.sides(s.ordersWith("a1", func(m *brawl.Move) { m.As = nil }), label); got != "Someone unseen,Someone unseen" {
		t.Errorf("orders that give no label left a1 as %q", got)
	}
	s.play(s.ordersWith("a1", func(m *brawl.Move) { m.As = new("") }))
	s.play(s.ordersWith("a4", func(m *brawl.Move) { m.Power = cloak }))
	s.play(s.ordersWith("a5", func(m *brawl.Move) { m.As = new("A guard") }))
	wantLabels(",The Mask,Someone unseen,Someone unseen,A guard")
}

func TestALimitedCardIsShownOnceAndAnyOtherUntilItIsPutAway(t *testing.T) {
	s := newScene(t, events.SOP, 1, 2)
	ring, potion := s.issue("a1", decide.PowerCard{Bonus: 1}), s.issue("a1", decide.PowerCard{Bonus: 1, Uses: new(2)})
	wantShown := func(o brawl.Orders, want string) {
		t.Helper()
		if got := s.sides(o, func(side view.Side) string { return fmt.Sprint(side.Power != nil) }); got != want {
			t.Errorf("a1 showed a card in %s, want %s", got, want)
		}
	}
	wantShown(s.ordersWith("a1", func(m *brawl.Move) { m.Power = ring }), "true,true,true")
	wantShown(s.orders(), "true,true,true")
	wantShown(s.ordersWith("a1", func(m *brawl.Move) { m.Power = potion }), "true,false,false")
	wantShown(s.orders(), "false,false,false")
	wantShown(s.ordersWith("a1", func(m *brawl.Move) { m.Power, m.Holds, m.Target = potion, true, "" }), "true,false")
	s.Refused(gametest.Ann, s.Round(s.ordersWith("a1", func(m *brawl.Move) { m.Power = potion })), "overtaken")
	s.Refused(gametest.Ann, s.Round(s.ordersWith("b1", func(m *brawl.Move) { m.Power = ring })), "overtaken")
}

func TestFightersTakeUpTheGamesOwnMoves(t *testing.T) {
	s := newScene(t, events.SOP, 1, 1)
	s.play(s.orders())
	seen := s.orders()
	s.Must(gametest.Ann, decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{Moves: []events.Move{
		{Name: "Hex", Attribute: "psyche", Damage: 1}, {Name: "Brace", Attribute: "strength"},
		{Name: "Crush", Attribute: "strength", Damage: 4}, {Name: "Shove", Attribute: "strength", Damage: 1},
	}}}})
	s.Refused(gametest.Ann, s.Round(seen), "overtaken")
	played := func(side view.Side) string { return fmt.Sprint(side.Move, " ", *side.Damage) }
	if got := s.sides(s.orders(), played); got != "Shove 1,Shove 1" {
		t.Errorf("a1 starts with %s, want the mildest blow of their best attribute", got)
	}
	s.play(s.ordersWith("a1", func(m *brawl.Move) { m.Name = "Crush" }))
	if got := s.sides(s.orders(), played); got != "Crush 4,Crush 4" {
		t.Errorf("a1 goes on with %s", got)
	}
}

func TestARoundIsNotPlayedWithOtherDamageThanItsBoardShowed(t *testing.T) {
	s := newScene(t, events.SOP, 1, 1)
	setAxe := func(damage int) {
		s.Must(gametest.Ann, decide.ChangeSettings{Settings: decide.Settings{HouseRules: decide.HouseRules{Moves: []events.Move{{Name: "Axe", Attribute: "strength", Damage: damage}}}}})
	}
	setAxe(1)
	seen := s.orders()
	setAxe(3)
	s.Refused(gametest.Ann, s.Round(seen), "overtaken")
	s.play(s.orders())
}
