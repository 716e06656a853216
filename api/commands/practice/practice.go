// Package practice lets a player fight a dummy. Each round is decided by the
// real rules, in a game of its own that lasts only as long as the call. So it
// can store nothing, and knows no secret but the player's own sheet.
package practice

import (
	"cmp"
	"crypto/sha256"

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

// The ids of the two characters, and how the dummy is cast.
const (
	playerID, dummyID = "player", "dummy"
	dummyName         = "The dummy"
	dummyTrait        = "Sparring"
)

var (
	dummyAttributes = events.Attributes{Warfare: 1, Strength: 2, Endurance: 1, Psyche: 1}
	dummyTraits     = flip.Traits{dummyTrait: 3}

	admin  = events.Author{Role: events.Admin, ID: string(events.Admin)}
	player = events.Author{Role: events.Player, ID: playerID}
	dummy  = events.Author{Role: events.Player, ID: dummyID}
)

// A Round is all that the next round of a practice depends on.
type Round struct {
	Taken, Dealt int          // the damage of the rounds before: the player's, and the dummy's
	Move         *decide.Side // nil to look at the two before anything is played
	Luck         string       // any text: the same draws the same again
}

// An Outcome is how the two stand after a round, as the player would see it in play.
type Outcome struct {
	Contest     *view.Contest // nil if there was no move
	Self, Dummy view.Sheet
}

// Fight plays a round for the player whose view v is.
func Fight(v view.Viewer, round Round) (Outcome, error) {
	self, err := v.Sheet(v.Caller().ID)
	if err != nil {
		return Outcome{}, err
	}
	r := &ring{game: projections.New(), now: v.Now, seed: sha256.Sum256([]byte(round.Luck))}
	r.setUp(v.Phase())
	r.cast(self, round)
	var contest events.Seq
	if round.Move != nil {
		contest = r.play(*round.Move)
	}
	if r.err != nil {
		return Outcome{}, r.err
	}
	return r.outcome(self, contest)
}

// A ring is the game that one round is fought in. After a refusal it takes no more commands.
type ring struct {
	game  *projections.Game
	now   events.Time
	seed  chance.Seed
	cards map[events.Seq]events.Seq // the ring's id for each of the player's own
	err   error
}

// send returns the entry of a command's last event.
func (r *ring) send(by events.Author, command decide.Command) events.Seq {
	if r.err != nil {
		return 0
	}
	env := decide.Env{Game: r.game, Secrets: r, By: by, Now: r.now, Next: r.game.Chain().Head.Seq + 1}
	decision, err := decide.Decide(env, command)
	if r.err = err; len(decision.Events) == 0 {
		return 0
	}
	r.game.Apply(decision.Events)
	return decision.Events[len(decision.Events)-1].Entry
}

func (r *ring) setUp(phase projections.Phase) {
	r.send(admin, decide.CreateGame{Ruleset: phase.Ruleset, Settings: decide.Settings{
		Name: new("Practice"), HouseRules: decide.HouseRules(phase.HouseRules),
	}})
}

func (r *ring) cast(self view.Sheet, round Round) {
	if self.Health == nil {
		r.add(playerID, decide.Casting{Name: &self.Name, Traits: self.Traits})
		r.add(dummyID, decide.Casting{Name: new(dummyName), Traits: dummyTraits})
		return
	}
	r.add(playerID, decide.Casting{Name: &self.Name, Attributes: every(self.Attributes)})
	r.add(dummyID, decide.Casting{Name: new(dummyName), Attributes: every(dummyAttributes)})
	r.send(admin, decide.Damage{Character: playerID, Amount: &round.Taken})
	r.send(admin, decide.Damage{Character: dummyID, Amount: &round.Dealt})
	r.cards = map[events.Seq]events.Seq{}
	for _, p := range self.Powers {
		card := decide.PowerCard{
			Name: p.Name, Color: p.Color, Text: p.Text, Wins: p.Wins, Heals: p.Heals, Conceals: p.Conceals, Bonus: p.Bonus, Absorbs: p.Absorbs,
		} // with no limit of uses, since practice spends none
		r.cards[p.ID] = r.send(admin, decide.IssuePower{Character: playerID, PowerCard: card})
	}
}

func (r *ring) add(id string, casting decide.Casting) {
	casting.Human = new(false) // the budget was the real game's to check
	r.send(admin, decide.CreateCharacter{ID: id, Casting: casting})
}

func every(a events.Attributes) *events.SomeAttributes {
	return &events.SomeAttributes{Warfare: &a.Warfare, Strength: &a.Strength, Endurance: &a.Endurance, Psyche: &a.Psyche}
}

// play has the player challenge, and the dummy accept unless it is past answering.
func (r *ring) play(move decide.Side) events.Seq {
	if move.Power != 0 {
		if move.Power = r.cards[move.Power]; move.Power == 0 {
			r.err = cmp.Or[error](r.err, problem.NoMatch("actor.power", "you no longer hold that card"))
		}
	}
	contest := r.send(player, decide.Contest{Actor: move, Opponent: &decide.Opponent{Side: replyTo(move)}})
	if e := r.game.Entry(contest); e != nil && r.game.Now().Contest(e).Stage == projections.Pending {
		r.send(dummy, decide.AnswerContest{Contest: contest, Reply: decide.Reply{Answer: events.Accept}})
	}
	return contest
}

// replyTo answers like with like, and hits back where the attribute can.
func replyTo(move decide.Side) decide.Side {
	reply := decide.Side{Character: dummyID, Action: text.DummySwings, Attribute: move.Attribute}
	switch move.Attribute {
	case "":
		reply.Action, reply.Trait = text.DummyResists, dummyTrait
	case sop.Strength:
		reply.Weapon = sop.Fists
	case sop.Warfare:
		reply.Weapon = sop.Other
	default:
		reply.Action = text.DummyResists
	}
	return reply
}

func (r *ring) outcome(sheet view.Sheet, contest events.Seq) (o Outcome, err error) {
	outside := view.Outside{Now: r.now, Preview: true}
	seen := view.New(r.game, player, outside)
	if o.Self, err = seen.Sheet(playerID); err != nil {
		return o, err
	}
	// The next move is made with the real ids of the cards.
	if o.Self.ID, o.Self.Badge = sheet.ID, sheet.Badge; sheet.Health != nil {
		o.Self.Powers = sheet.Powers
	}
	if o.Dummy, err = view.New(r.game, dummy, outside).Sheet(dummyID); err != nil || contest == 0 {
		return o, err
	}
	played, err := seen.Contest(contest)
	o.Contest = &played
	return o, err
}

// Seed implements [decide.Secrets].
func (r *ring) Seed(int) (chance.Seed, error) { return r.seed, nil }

// CheckPIN implements [decide.Secrets].
func (*ring) CheckPIN(events.Author, *projections.Character, string) error {
	return problem.Forbidden("The dummy has no PIN.")
}

// Scan implements [decide.Secrets].
func (*ring) Scan(events.Author, string) (gate.Scanned, error) { return gate.Scanned{}, nil }

// Player implements [decide.Secrets].
func (*ring) Player(string) string { return "" }
