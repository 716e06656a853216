// Package practice lets a player fight a dummy. Each round is decided by the
// real rules, in a game of its own that lasts only as long as the call. So it
// can store nothing, and knows no secret but the player's own sheet.
package practice

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/chance"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// The ids of the two characters, and what the dummy and its Trait are called.
const (
	playerID, dummyID              = "player", "dummy"
	dummyName         text.Message = "Dummy"
	dummyTrait        text.Message = "Sparring"
)

var (
	admin  = events.Author{Role: events.Admin, ID: string(events.Admin)}
	player = events.Author{Role: events.Player, ID: playerID}
	dummy  = events.Author{Role: events.Player, ID: dummyID}
)

// A Round is all that the next round of a practice depends on.
type Round struct {
	Taken, Dealt int          // the damage of the rounds before: the player's, and the dummy's
	Move         *decide.Side // nil to get the two sheets without playing a round
	Luck         string       // any text; the same text gives the same draws
}

// An Outcome is the result of a round and the two sheets after it, as the player would see them in play.
type Outcome struct {
	Contest     *view.Contest // nil if there was no move
	Self, Dummy view.Sheet
}

// Fight plays a round for the player who is v's caller.
func Fight(v view.Viewer, round Round) (Outcome, error) {
	self, err := v.Sheet(v.Caller().ID)
	if err != nil {
		return Outcome{}, err
	}
	g := &practiceGame{fold: projections.New(), now: v.Now, language: v.Language, seed: sha256.Sum256([]byte(round.Luck))}
	g.setUp(v.Phase())
	g.cast(self, round)
	var contest events.Seq
	if round.Move != nil {
		contest = g.play(*round.Move)
	}
	if g.err != nil {
		return Outcome{}, g.err
	}
	return g.outcome(self, contest)
}

// A practiceGame is the throwaway game that one round is fought in. After a refusal it takes no more commands.
type practiceGame struct {
	fold  *projections.Game
	now   events.Time
	seed  chance.Seed
	cards map[events.Seq]events.Seq // each of the player's real cards, to the id of its copy here
	err   error

	language text.Catalogue // that the dummy is named in
}

// send decides and applies a command, and returns the entry of its last event.
func (g *practiceGame) send(by events.Author, command decide.Command) events.Seq {
	if g.err != nil {
		return 0
	}
	env := decide.Env{Game: g.fold, Secrets: g, By: by, Now: g.now, Next: g.fold.Chain().Head.Seq + 1}
	decision, err := decide.Decide(env, command)
	if g.err = err; len(decision.Events) == 0 {
		return 0
	}
	g.fold.Apply(decision.Events)
	return decision.Events[len(decision.Events)-1].Entry
}

func (g *practiceGame) setUp(phase projections.Phase) {
	g.send(admin, decide.CreateGame{Ruleset: phase.Ruleset, Settings: decide.Settings{
		Name: new("Practice"), HouseRules: decide.HouseRules{Attributes: phase.HouseRules.Attributes, Totals: phase.HouseRules.Totals},
	}})
	// The game's own rules are taken as they are, since the real game has checked them.
	seq := g.fold.Chain().Head.Seq + 1
	g.fold.Apply([]events.Event{{Seq: seq, Entry: seq, RecordedAt: g.now, OccurredAt: g.now, By: admin, Data: phase.OwnRules()}})
}

func (g *practiceGame) cast(self view.Sheet, round Round) {
	if self.Health == nil {
		g.add(playerID, decide.Casting{Name: &self.Name, Traits: self.Traits})
		g.add(dummyID, decide.Casting{Name: new(g.language.Wording(dummyName)), Traits: flip.Traits{g.language.Wording(dummyTrait): 3}})
		return
	}
	g.add(playerID, decide.Casting{Name: &self.Name, Attributes: events.SomeAttributesOf(sop.Attributes(self.Attributes).All())})
	g.add(dummyID, decide.Casting{Name: new(g.language.Wording(dummyName)), Attributes: dummyAttributes(g.fold.Phase().House())})
	g.send(admin, decide.Damage{Character: playerID, Amount: &round.Taken})
	g.send(admin, decide.Damage{Character: dummyID, Amount: &round.Dealt})
	g.cards = map[events.Seq]events.Seq{}
	for _, p := range self.Powers {
		card := decide.PowerCard{
			Name: p.Name, Color: p.Color, Text: p.Text, Wins: p.Wins, Heals: p.Heals, Conceals: p.Conceals, Bonus: p.Bonus, Absorbs: p.Absorbs,
		} // with no limit of uses, since practice spends none
		g.cards[p.ID] = g.send(admin, decide.IssuePower{Character: playerID, PowerCard: card})
	}
}

func (g *practiceGame) add(id string, casting decide.Casting) {
	casting.Human = new(false) // so that no budget applies: the real game has checked it
	g.send(admin, decide.CreateCharacter{ID: id, Casting: casting})
}

// dummyAttributes are 2 in Strength, and 1 in each other attribute.
func dummyAttributes(house sop.House) *events.SomeAttributes {
	values := map[sop.Attribute]int{}
	for _, id := range house.IDs() {
		values[id] = 1
	}
	values[sop.Strength] = 2
	return events.SomeAttributesOf(maps.All(values))
}

// play has the player challenge the dummy. The dummy accepts, unless it is unconscious and the contest resolved at once.
func (g *practiceGame) play(move decide.Side) events.Seq {
	if move.Power != 0 {
		if move.Power = g.cards[move.Power]; move.Power == 0 {
			g.err = cmp.Or[error](g.err, problem.NoMatch("actor.power", "you no longer hold that card"))
		}
	}
	contest := g.send(player, decide.Contest{Actor: move, Opponent: &decide.Opponent{Side: g.replyTo(move)}})
	if e := g.fold.Entry(contest); e != nil && g.fold.Now().Contest(e).Stage == projections.Pending {
		g.send(dummy, decide.AnswerContest{Contest: contest, Reply: decide.Reply{Answer: events.Accept}})
	}
	return contest
}

// replyTo returns the dummy's side. The dummy uses the player's attribute, with the first of its moves that does any harm.
func (g *practiceGame) replyTo(move decide.Side) decide.Side {
	house := g.fold.Phase().House()
	named, _ := house.Move(move.Move)
	reply := decide.Side{Character: dummyID, Action: text.DummyResists, Attribute: cmp.Or(move.Attribute, named.Attribute)}
	if reply.Attribute == "" && move.Move == "" {
		reply.Trait = g.language.Wording(dummyTrait)
	}
	if i := slices.IndexFunc(house.Moves, func(m sop.Move) bool { return m.Attribute == reply.Attribute && m.Damage > 0 }); i >= 0 {
		reply.Action, reply.Move = text.DummySwings, house.Moves[i].Name
	}
	return reply
}

func (g *practiceGame) outcome(sheet view.Sheet, contest events.Seq) (o Outcome, err error) {
	outside := view.Outside{Now: g.now, Preview: true}
	seen := view.New(g.fold, player, outside)
	if o.Self, err = seen.Sheet(playerID); err != nil {
		return o, err
	}
	// The next move is made with the real ids of the cards.
	if o.Self.ID, o.Self.Badge = sheet.ID, sheet.Badge; sheet.Health != nil {
		o.Self.Powers = sheet.Powers
	}
	if o.Dummy, err = view.New(g.fold, dummy, outside).Sheet(dummyID); err != nil || contest == 0 {
		return o, err
	}
	played, err := seen.Contest(contest)
	o.Contest = &played
	return o, err
}

// Seed implements [decide.Secrets].
func (g *practiceGame) Seed(int) (chance.Seed, error) { return g.seed, nil }

// FindPIN implements [decide.Secrets].
func (*practiceGame) FindPIN(events.Author, *projections.Character, string) (int, error) {
	return 0, problem.Forbidden("The dummy has no PIN.")
}

// Scan implements [decide.Secrets].
func (*practiceGame) Scan(events.Author, string) (gate.Scanned, error) { return gate.Scanned{}, nil }

// Player implements [decide.Secrets].
func (*practiceGame) Player(string) string { return "" }
