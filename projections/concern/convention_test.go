package concern_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/projections/concern"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// The GMs of a convention. Each has an honest job that a careless test would take for favour.
var (
	referee = gametest.Ann                              // runs fights on the floor, and makes rulings
	clerk   = gametest.Bob                              // types in paper slips
	healer  = events.Author{Role: events.GM, ID: "cy"}  // runs the infirmary
	keeper  = events.Author{Role: events.GM, ID: "dee"} // plays the monster, and patches it up
	gms     = []events.Author{referee, clerk, healer, keeper}
)

const (
	castSize = 30
	scenes   = 330 // which come to about 700 contests
)

// A role is a character with the habits of whoever plays it.
type role struct {
	id       string
	moves    []decide.Side // a move is listed as often as it is liked
	hasPhone bool
}

// A convention is a busy, honest game, played from a seed.
type convention struct {
	*gametest.Game
	*rand.Rand
	sop      bool
	cast     []*role // the ordinary players
	onStage  []*role // each player, listed as often as they play
	champion *role   // a strong player, who plays a lot and is often yielded to
	monster  *role
	slips    int
}

func newConvention(tb testing.TB, ruleset events.Ruleset, seed uint64) *convention {
	tb.Helper()
	c := &convention{Game: gametest.Open(tb, ruleset), Rand: rand.New(rand.NewPCG(seed, 21)), sop: ruleset == events.SOP}
	c.Must(gametest.Admin, decide.AddStaff{Name: "Cy", Role: events.GM})
	c.Must(gametest.Admin, decide.AddStaff{Name: "Dee", Role: events.GM})
	for i := range castSize - 2 {
		r := c.castRole(fmt.Sprint("Player", i), 0)
		c.cast, c.onStage = append(c.cast, r), append(c.onStage, slices.Repeat([]*role{r}, 1+c.IntN(3))...)
	}
	c.champion, c.monster = c.castRole("Champion", 2), c.castRole("Monster", 3)
	c.onStage = append(c.onStage, slices.Repeat([]*role{c.champion}, 8)...)
	c.champion.hasPhone, c.monster.hasPhone = true, false
	if c.sop {
		c.monster.moves = []decide.Side{{Attribute: sop.Strength, Weapon: sop.Other, Damage: new(3)}}
	}
	return c
}

var (
	traits  = []string{"Brawl", "Charm", "Lore"}
	weapons = []sop.Weapon{"", sop.Fists, sop.Fists, sop.Other, sop.Sword, sop.Sword, sop.Firearm}
)

// castRole makes a character, and gives its player a favourite move and one or two others.
func (c *convention) castRole(name string, might int) *role {
	casting := decide.Casting{Name: &name, Human: new(might == 0)}
	if c.sop {
		points := [4]int{might, 1 + 2*might, 1 + might, 0}
		for range 3 {
			points[c.IntN(4)]++
		}
		casting.Attributes = &events.SomeAttributes{Warfare: &points[0], Strength: &points[1], Endurance: &points[2], Psyche: &points[3]}
	} else {
		casting.Traits = flip.Traits{traits[0]: min(2+c.IntN(3)+might/2, 5), traits[1]: 1 + c.IntN(4), traits[2]: 1 + c.IntN(3)}
	}
	c.Must(referee, decide.CreateCharacter{Casting: casting})
	r := &role{id: strings.ToLower(name), hasPhone: c.chance(0.8)}
	for _, liking := range []int{2 + c.IntN(6), 2, c.IntN(2)} {
		r.moves = append(r.moves, slices.Repeat([]decide.Side{c.anyMove(r, len(r.moves) == 0)}, liking)...)
	}
	return r
}

func (c *convention) anyMove(r *role, favourite bool) decide.Side {
	if !c.sop && favourite {
		return c.moveBy(r, slices.MaxFunc)
	} else if !c.sop {
		return decide.Side{Trait: pick(c, traits)}
	}
	move := decide.Side{Attribute: pick(c, sop.Rulebook.IDs()), Weapon: pick(c, weapons)}
	if favourite {
		move.Attribute, move.Weapon = c.state(r).Health.Max.Best(), pick(c, weapons[1:])
	}
	return move
}

// moveBy returns an unarmed move with the attribute or Trait that choose picks by its value.
func (c *convention) moveBy(r *role, choose func([]string, func(a, b string) int) string) decide.Side {
	s := c.state(r)
	if !c.sop {
		return decide.Side{Character: r.id, Trait: choose(traits, func(a, b string) int { return s.Traits[a] - s.Traits[b] })}
	}
	name := choose([]string{"warfare", "strength", "endurance", "psyche"}, func(a, b string) int {
		return s.Health.Max.Of(sop.Attribute(a)) - s.Health.Max.Of(sop.Attribute(b))
	})
	return decide.Side{Character: r.id, Attribute: sop.Attribute(name)}
}

func pick[T any](c *convention, from []T) T { return from[c.IntN(len(from))] }

func (c *convention) chance(p float64) bool { return c.Float64() < p }

func (c *convention) state(r *role) projections.State {
	return c.Fold.Now().State(c.Fold.Character(r.id))
}

func (c *convention) side(r *role) decide.Side {
	side := pick(c, r.moves)
	side.Character, side.Nonce = r.id, fmt.Sprint(c.Uint32()) // the nonce gives each game other draws from the same seed
	return side
}

func (c *convention) contest(actor, opponent *role) decide.Contest {
	return decide.Contest{Actor: c.side(actor), Opponent: &decide.Opponent{Side: c.side(opponent)}}
}

// someoneBut returns a player other than r, by how much each plays.
func (c *convention) someoneBut(r *role) *role {
	for {
		if other := pick(c, c.onStage); other != r {
			return other
		}
	}
}

// wake has the infirmary, or for the monster its keeper, heal those who are unconscious.
func (c *convention) wake(roles ...*role) {
	for _, r := range roles {
		by := healer
		if r == c.monster {
			by = keeper
		}
		if health := c.state(r).Health; c.sop && health.Unconscious() {
			c.Must(by, decide.Heal{Character: r.id, Amount: new(health.Damage)})
		}
	}
}

// withRealDraw returns a contest with a fair draw from a real deck or real coins, and that draw's winner.
func (c *convention) withRealDraw(by events.Author, contest decide.Contest) (decide.Contest, rules.Side) {
	for contest.Cards, contest.Coins = nil, nil; len(contest.Cards)+len(contest.Coins) < 20; {
		if contest.Cards != nil || !c.sop {
			if stored, _, refusal := c.Decide(by, contest, true); refusal == nil {
				return contest, resultIn(stored).Winner
			}
		}
		if round := sop.Deal(c.IntN); c.sop {
			contest.Cards = append(contest.Cards, []decide.CardText{decide.CardText(round.Actor), decide.CardText(round.Opponent)})
		} else {
			contest.Coins = append(contest.Coins, flip.Toss(c.IntN))
		}
	}
	panic(fmt.Sprintf("no draw decides %+v", contest))
}

func resultIn(stored []events.Event) *events.ContestResolved {
	for _, e := range stored {
		if result, ok := e.Data.(*events.ContestResolved); ok {
			return result
		}
	}
	return nil
}

// fight plays up to three rounds. Each side keeps its move, as people do, so that the rounds are not independent.
func (c *convention) fight(actor, opponent *role, round func(decide.Contest) events.Seq) {
	c.wake(actor, opponent)
	contest := c.contest(actor, opponent)
	for rounds := 1 + c.IntN(3); rounds > 0 && !c.knockedOut(actor) && !c.knockedOut(opponent); rounds-- {
		c.confirm(round(contest), 0.5, actor, opponent)
		c.Wait(20 * events.Second)
	}
}

func (c *convention) knockedOut(r *role) bool { return c.sop && c.state(r).Health.Unconscious() }

// confirm has the players with phones confirm an entry that staff sent, with some chance. A winner is the readier to.
func (c *convention) confirm(entry events.Seq, chance float64, roles ...*role) {
	e := c.Fold.Entry(entry)
	for _, r := range roles {
		won := e.IsContest() && c.Fold.Now().Effect(e).Winner == new(c.Fold.Now().Contest(e)).SideOf(r.id)
		if r.hasPhone && len(c.Fold.Now().Authors(e)) > 0 && e.Concerns(c.Fold.Character(r.id)) && (c.chance(chance) || won && c.chance(0.8)) {
			c.Must(gametest.Player(r.id), decide.Confirm{Entries: []events.Seq{entry}})
		}
	}
}

// yields reports whether a defender gives in. People give in to the champion far more often.
func (c *convention) yields(contest decide.Contest) bool {
	return c.chance(0.04) || contest.Actor.Character == c.champion.id && c.chance(0.25)
}

// challenge has the actor's player send a challenge that proposes both moves.
func (c *convention) challenge(contest decide.Contest) events.Seq {
	proposed := contest.Opponent.Side
	proposed.Nonce = ""
	return c.Must(gametest.Player(contest.Actor.Character), decide.Contest{Actor: contest.Actor, Opponent: &decide.Opponent{Side: proposed}})
}

func (c *convention) onPhones(contest decide.Contest) events.Seq {
	by, answer := gametest.Player(contest.Opponent.Character), events.Accept
	if c.yields(contest) {
		answer = events.Yield
	} else if c.chance(0.05) {
		answer = events.Decline
	}
	if c.chance(0.03) {
		by = referee // the phone is flat
	}
	return c.Must(by, decide.AnswerContest{Contest: c.challenge(contest), Reply: decide.Reply{Answer: answer}})
}

func (c *convention) onASlip(contest decide.Contest) events.Seq {
	c.slips++
	contest.Slip = new(c.slips)
	if c.yields(contest) {
		contest.Opponent = &decide.Opponent{Side: contest.Opponent.Side, Yield: true}
		return c.Must(clerk, contest)
	}
	contest, winner := c.withRealDraw(clerk, contest)
	if c.chance(0.15) { // the slip gives only its winner
		contest.Cards, contest.Coins, contest.Winner, contest.Reason = nil, nil, winner, "As on the slip"
	}
	return c.Must(clerk, contest)
}

func (c *convention) runBy(gm events.Author) func(decide.Contest) events.Seq {
	return func(contest decide.Contest) events.Seq {
		if c.chance(0.5) {
			contest, _ = c.withRealDraw(gm, contest)
		}
		return c.Must(gm, contest)
	}
}

// rule has a GM overturn a contest at random, or hurt or adjust someone.
func (c *convention) rule(gm events.Author) {
	a := c.someoneBut(nil)
	b := c.someoneBut(a)
	switch c.IntN(4) {
	case 0, 1:
		c.wake(a, b)
		entry := c.Must(gametest.Player(b.id), decide.AnswerContest{Contest: c.challenge(c.contest(a, b)), Reply: decide.Reply{Answer: events.Accept}})
		ruling := decide.Rule{Kind: events.Void, Target: entry, Reason: "They were in another room"}
		if c.chance(0.5) {
			ruling.Kind, ruling.Winner = events.Override, c.Fold.Now().Effect(c.Fold.Entry(entry)).Winner.Other()
		}
		c.confirm(c.Must(gm, ruling), 0.3, a, b)
	case 2:
		if c.sop {
			c.confirm(c.Must(gm, decide.Damage{Character: a.id, Amount: new(1 + c.IntN(2))}), 0.5, a)
		} else {
			c.tryAgainst(gm, a, 1+c.IntN(5))
		}
	default:
		c.adjust(gm, a, pick(c, []int{-1, 1}))
	}
}

func (c *convention) tryAgainst(gm events.Author, r *role, difficulty int) events.Seq {
	return c.Must(gm, decide.Contest{Actor: c.side(r), Difficulty: &difficulty})
}

// adjust changes a character's Psyche or Lore by a point, as far as the scale goes, and returns the ruling or 0.
func (c *convention) adjust(gm events.Author, r *role, by int) events.Seq {
	ruling := decide.Rule{Kind: events.Adjust, Reason: "The story calls for it"}
	if ruling.Character = r.id; c.sop {
		ruling.Attributes = &events.SomeAttributes{Psyche: new(max(c.state(r).Health.Max.Psyche+by, 0))}
	} else {
		ruling.Traits = flip.Traits{traits[2]: min(max(c.state(r).Traits[traits[2]]+by, 1), 5)}
	}
	entry, _ := c.Send(gm, ruling)
	return entry
}

func (c *convention) scene() {
	a := c.someoneBut(nil)
	b := c.someoneBut(a)
	switch roll := c.Float64(); {
	case roll < 0.04 && a.hasPhone:
		c.fight(a, b, c.outOfRange(b))
	case roll < 0.4 && a.hasPhone && b.hasPhone:
		c.fight(a, b, c.onPhones)
	case roll < 0.62:
		c.fight(a, b, c.onASlip)
	case roll < 0.74:
		c.fight(a, b, c.runBy(pick(c, []events.Author{referee, referee, keeper, healer})))
	case roll < 0.83:
		c.fight(c.monster, a, c.runBy(keeper))
	case roll < 0.87:
		c.fight(a, c.monster, c.runBy(keeper))
	case roll < 0.89:
		c.brawl(pick(c, []events.Author{referee, referee, keeper}))
	case roll < 0.9:
		c.fight(a, b, c.fromCover(referee))
	default:
		c.rule(pick(c, []events.Author{referee, referee, referee, keeper, clerk}))
	}
	if c.chance(0.05) {
		c.afflict(pick(c, []events.Author{referee, keeper}), b)
	}
	c.Wait(4 * events.Minute)
}

// play plays the whole game, and calls cheat the given number of times, evenly through it.
func (c *convention) play(times int, cheat func()) []concern.Concern {
	for i := range scenes {
		if c.scene(); (i+1)*times/scenes > i*times/scenes {
			cheat()
		}
	}
	ledger, _ := c.View(gametest.Olive).Ledger()
	return concern.Find(ledger).Concerns
}
