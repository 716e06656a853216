package simulation

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// Few characters, so that corrections run into each other.
var cast = []string{"a", "b", "c"}

// A script makes random moves. Many are refused, which is part of the test.
type script struct {
	*game
	*rand.Rand
}

func pick[T any](s script, choices ...T) T { return choices[s.IntN(len(choices))] }

func maybe[T any](s script, oneIn int, value T) (chosen T) {
	if s.IntN(oneIn) == 0 {
		return value
	}
	return chosen
}

// play returns a random game, and calls the given function after each move. A failure shrinks to the fewest moves.
func play(t *rapid.T, after func(script)) script {
	s := script{&game{gametest.New(t), t}, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}
	s.setUp()
	for range rapid.SampledFrom([]int{5, 10, 20, 40, 60, 80, 80, 80}).Draw(t, "moves") {
		s.Wait(pick(s, 0, 0, events.Second, 4*events.Minute, events.Hour, 9*events.Hour))
		s.send(s.move())
		after(s)
	}
	return s
}

func (s script) isSOP() bool { return s.Fold.Phase().Ruleset == events.SOP }

func (s script) setUp() {
	create := decide.CreateGame{Ruleset: pick(s, events.SOP, events.SOP, events.SOP, events.Flip), Settings: decide.Settings{Name: new("Con")}}
	if create.Ruleset == events.SOP {
		create.HouseRules = s.houseRules()
		create.HouseRules.Attributes = maybe(s, 4, events.MaximumAttributes)
	}
	s.Must(admin, create)
	s.Must(admin, decide.AddStaff{Name: "Ann", Role: events.GM})
	s.Wait(pick(s, 0, 20*events.Hour, 70*events.Hour)) // so that paper can be older than the cast
	for _, id := range cast {
		casting := decide.Casting{Name: &id, Human: new(false), Unlisted: maybe(s, 4, new(true))}
		casting.Attributes, casting.Traits = s.sheet(1)
		s.Must(admin, row{func(steps decide.Steps) error {
			if err := steps.Step(decide.CreateCharacter{ID: id, Casting: casting}); err != nil || !s.isSOP() {
				return err
			}
			return cmp.Or(steps.Step(s.newCard(id)), steps.Step(s.newCard(id)))
		}})
	}
	s.Must(admin, s.newObstacle())
}

// A row makes a character with its cards in one command, as a roster does.
type row struct{ decide.Composite }

func (row) Terms() decide.Terms { return decide.CreateCharacter{}.Terms() }

func (s script) sheet(leastRating int) (*events.SomeAttributes, flip.Traits) {
	if !s.isSOP() {
		return nil, flip.Traits{"Wits": leastRating + s.IntN(6-leastRating)}
	}
	some := &events.SomeAttributes{Warfare: new(s.IntN(4)), Strength: new(s.IntN(5)), Endurance: new(pick(s, 0, 0, 1, 2, 2, 3, 6))}
	if s.hasMagic() && s.IntN(4) > 0 {
		some.Extra = some.Extra.With(magic, s.IntN(4))
	}
	return some, nil
}

func (s script) past() events.Time { return start + events.Time(s.Int64N(int64(s.Now-start)+1)) }

func (s script) paper() decide.Paper { return decide.Paper{OccurredAt: maybe(s, 3, s.past())} }

// anEntry prefers contests, and then whatever else can be ruled on.
func (s script) anEntry() (e *projections.Entry) {
	for i := range 4 {
		if e = pick(s, s.Fold.Entries()...); e.IsContest() || i > 0 && (s.Fold.Now().HasResult(e) || e.Ruling() != nil) {
			break
		}
	}
	return e
}

// latest returns the last entry that fits, or nil.
func (s script) latest(fits func(*projections.Entry) bool) *projections.Entry {
	for _, e := range slices.Backward(s.Fold.Entries()) {
		if fits(e) {
			return e
		}
	}
	return nil
}

func (s script) isPending(e *projections.Entry) bool {
	return e.IsContest() && s.Fold.Now().Contest(e).Stage == projections.Pending
}

func (s script) move() (events.Author, decide.Command) {
	who := pick(s, cast...)
	player := gametest.Player(who)
	if e := s.latest(s.isPending); e != nil && s.IntN(4) > 0 {
		return s.meanwhile(e)
	}
	switch n := s.IntN(188); {
	case s.Fold.Phase().Closed() && n%3 == 0:
		return admin, decide.Reopen{}
	case n >= 184:
		return admin, s.changeHouse()
	case n >= 170:
		return admin, s.conditionMove(who)
	case n >= 155:
		return admin, s.followUp(who)
	case n >= 100:
		return s.tableMove()
	case n < 5:
		return admin, s.round()
	case n < 11:
		return player, s.lateFight(who)
	case n < 28:
		return admin, s.contest(who)
	case n < 42:
		return player, s.challenge(who)
	case n < 44:
		return player, decide.RaiseDispute{Question: "?", Target: s.anEntry().ID, Flip: true}
	case n < 50:
		return admin, decide.Damage{Character: who, Amount: new(s.IntN(5)), Paper: s.paper()}
	case n < 55:
		return admin, decide.Heal{Character: who, Amount: new(s.IntN(4)), Paper: s.paper()}
	case n < 63:
		return admin, decide.SetCare{Character: who, CareChange: decide.CareChange{Care: pick(s, sop.NoCare, sop.Resting, sop.Resting, sop.Hospital), Paper: s.paper()}}
	case n < 67:
		return admin, decide.Tick{Days: pick(s, nil, new(2), new(7)), OccurredAt: s.paper().OccurredAt}
	case n < 70:
		return admin, s.newCard(who)
	case n < 72:
		return admin, pick[decide.Command](s, decide.WithdrawPower{Power: s.card(who)}, decide.Close{})
	}
	return admin, s.ruling()
}

func (s script) other(who string) string {
	return cast[(slices.Index(cast, who)+1+s.IntN(len(cast)-1))%len(cast)]
}

func (s script) challenge(who string) decide.Contest {
	c := decide.Contest{Actor: s.side(who), Opponent: &decide.Opponent{Side: decide.Side{Character: s.other(who)}}}
	if s.Fold.Character(c.Opponent.Character).EverUnlisted() && s.IntN(4) > 0 {
		c.Opponent = &decide.Opponent{BadgeCode: c.Opponent.Character}
	}
	for _, card := range s.Fold.Now().Powers(s.Fold.Character(who)) {
		if left, _ := s.Fold.Now().UsesLeft(card); left == 1 && s.IntN(3) > 0 {
			c.Actor.Power = card.ID // so that it is often used up before the answer
		}
	}
	c.Actor.As = maybe(s, 5, "A shadow")
	return c
}

// meanwhile answers a pending contest, or first does something else with the card that it shows.
func (s script) meanwhile(e *projections.Entry) (events.Author, decide.Command) {
	if e.IsLateFight() {
		return s.answerLate(e)
	}
	c := s.Fold.Now().Contest(e)
	answer := decide.AnswerContest{Contest: e.ID, Reply: decide.Reply{Answer: pick(s, events.Accept, events.Accept, events.Accept, events.Yield, events.Decline)}}
	switch who, card := c.Actor.Character, s.Fold.Power(c.Actor.Power); {
	case c.Referred:
		answer.Difficulty = new(1 + s.IntN(5))
		return pick(s, admin, gametest.Ann, gametest.Player(who)), answer
	case card != nil && s.Fold.Now().Holder(card) == e.Parties[0] && !s.Fold.Now().UsedUp(card) && s.IntN(3) > 0:
		return admin, pick[decide.Command](s, decide.UsePower{Character: who, Power: card.ID}, decide.GivePower{Power: card.ID, Gift: decide.Gift{To: s.other(who)}})
	case c.WaitingFor == rules.Opponent:
		answer.Side = s.side(c.Opponent.Character)
	}
	return gametest.Player(c.Side(c.WaitingFor).Character), answer
}

// card returns a card that a character holds, or now and then somebody else's card.
func (s script) card(holder string) events.Seq {
	holder = cmp.Or(maybe(s, 12, s.other(holder)), holder)
	held := s.Fold.Now().Powers(s.Fold.Character(holder))
	if s.IntN(5) > 0 {
		held = slices.DeleteFunc(held, s.Fold.Now().UsedUp)
	}
	if len(held) > 0 {
		return pick(s, held...).ID
	}
	return 0
}

func (s script) side(who string) decide.Side {
	if !s.isSOP() {
		return decide.Side{Character: who, Trait: pick(s, "wits", "Wits", "Luck")}
	}
	return s.inHouse(decide.Side{
		Character: who, Attribute: pick(s, sop.Warfare, sop.Strength, sop.Strength, sop.Endurance), Weapon: pick(s, "", sop.Fists, sop.Fists, sop.Sword),
		Damage: maybe(s, 8, new(s.IntN(4))), Power: pick(s, 0, s.card(who), s.card(who)), Nonce: maybe(s, 2, "n1"),
	})
}

func (s script) contest(who string) decide.Contest {
	c := decide.Contest{
		Actor: s.modified(s.side(who)), Opponent: &decide.Opponent{Side: s.modified(s.side(s.other(who))), Yield: s.IntN(12) == 0},
		Winner: maybe(s, 8, pick(s, rules.Actor, rules.Opponent)), Reason: "Because", Paper: s.paper(),
	}
	if !s.isSOP() && s.IntN(4) == 0 {
		c.Opponent, c.Difficulty = nil, new(1+s.IntN(5))
	}
	return s.drawn(c)
}

// drawn gives a GM's contest its real cards or coins, or leaves them to the server.
func (s script) drawn(c decide.Contest) decide.Contest {
	switch {
	case c.OccurredAt == 0 && s.IntN(2) == 0:
	case s.isSOP():
		// The cards are close in value, so that a correction of one point changes the winner.
		c.Cards = [][]decide.CardText{{pick[decide.CardText](s, "5", "6", "7"), pick[decide.CardText](s, "5", "6", "7")}}
		if _, _, refusal := s.Decide(admin, c, false); refusal != nil {
			c.Cards = pick(s, nil, append(c.Cards, []decide.CardText{"9", "8"}), append(c.Cards, []decide.CardText{"8", "9"})) // a card won, or it was a tie
		}
	default:
		for range 1 + s.IntN(3) {
			c.Coins = append(c.Coins, flip.Toss(s.IntN))
		}
	}
	return c
}

func (s script) ruling() decide.Rule {
	rule, target := decide.Rule{Kind: pick(s, events.Override, events.Override, events.Override, events.Void, events.Void, events.Uphold), Reason: "Because"}, s.anEntry()
	if gift := s.latest(func(e *projections.Entry) bool { return e.Data.Type() == "power.given" }); gift != nil && s.IntN(20) == 0 {
		target = gift
	}
	switch target.Data.(type) {
	case *events.RulingIssued:
		return decide.Rule{Kind: events.Revoke, Reason: "Because", Target: target.ID}
	case *events.DisputeRaised:
		return decide.Rule{Kind: events.Decree, Reason: "Because", Dispute: target.ID}
	case *events.HealingTicked:
		rule.Together = rule.Kind == events.Void && s.Fold.Together(target) != nil && s.IntN(2) == 0
		if rule.Kind == events.Override {
			rule.Character, rule.Points = pick(s, cast...), new(s.IntN(4))
		}
	case *events.DamageDealt, *events.HealingGiven, *events.DoseTaken:
		if rule.Kind == events.Override {
			rule.Amount = new(s.IntN(5))
		}
		rule.Together = rule.Kind == events.Void && s.Fold.Together(target) != nil
	case *events.ContestOpened:
		rule.Together = rule.Kind == events.Void && s.Fold.Together(target) != nil && s.IntN(2) == 0
		if rule.Kind == events.Override {
			other := s.Fold.Now().Effect(target).Winner.Other()
			if rule.Winner = pick(s, "", other.Other(), other, other); s.isSOP() && (rule.Winner == "" || s.IntN(3) == 0) {
				rule.Damage = new(s.IntN(4))
			}
		}
	}
	if s.IntN(4) == 0 {
		return s.adjustment()
	}
	if inForce := s.Fold.Now().InForce(target, rule.Character); inForce != nil {
		rule.Supersedes = inForce.ID
	}
	rule.Target = target.ID
	return rule
}

func (s script) adjustment() decide.Rule {
	rule := decide.Rule{
		Kind: events.Adjust, Reason: "Because", Character: pick(s, cast...), OccurredAt: s.paper().OccurredAt,
		Status: pick(s, "", "", rules.Playing, rules.Dead, rules.Dead, rules.Ejected),
	}
	if s.IntN(2) == 0 {
		rule.Attributes, rule.Traits = s.sheet(0)
	}
	if s.isSOP() {
		rule.Damage = maybe(s, 2, new(s.IntN(4)))
	}
	return rule
}
