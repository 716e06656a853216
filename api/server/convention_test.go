package server_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"larpledger/events"
	"larpledger/ops/testkit"
)

// The size of a usual game.
const (
	usualCast     = 150
	usualContests = 5000
	usualRulings  = 300
)

// A convention is a game that has been played through the API for some days, for [BenchmarkGrowth].
type convention struct {
	testkit.Game
	server       *testkit.Server
	bob, auditor testkit.Client
	players      []testkit.Client // of the characters c0, c1 and so on
	fights       []fight

	turn  int    // counts the benchmark's requests, each of which has two other characters
	board string // the path of the brawl's board, once there is one
}

type fight struct {
	id              events.Seq
	actor, opponent int
}

// castConvention casts a game of some times the usual size.
func castConvention(b *testing.B, times int) *convention {
	b.Helper()
	c := &convention{server: testkit.Start(b)}
	c.Game = c.server.Admin.NewGame(testkit.SOPGame)
	c.bob, c.auditor = c.Hire("Bob", events.GM), c.Hire("Olive", events.Auditor)
	briefing := strings.Repeat("You owe the harbour master a favour. ", 50)
	for i := range times * usualCast {
		const character = `{"id": "c%d", "name": "Character %[1]d", "human": false, "attributes": {"warfare": %d, "strength": 9, "endurance": 6}, "briefing": %q, "groups": ["Crew %d"]}`
		c.players = append(c.players, c.Cast(fmt.Sprintf(character, i, i%4, briefing, i%12)))
	}
	return c
}

// printLogins prints everyone's login slip, which the desk checks until the first play.
func (c *convention) printLogins(b *testing.B) {
	b.Helper()
	c.prepare(b, request{"gm", "print/address", "address=con.example"})()
	c.prepare(b, request{"gm", "print/logins", "character="})()
	c.prepare(b, request{"gm", "print/printed", "characters=" + list(len(c.players), "+", func(i int) string { return fmt.Sprint("c", i) })})()
}

// play plays the game. A larger cast takes the same days, and plays more in them.
func (c *convention) play() {
	const scenes, scenesADay = 100, 25
	times := len(c.players) / usualCast
	chance := rand.New(rand.NewPCG(25, uint64(times)))
	for scene := range scenes {
		c.fightAtOnce(chance.Perm(len(c.players))[:2*times*usualContests/scenes])
		for range times * usualRulings / scenes {
			c.rule(c.fights[chance.IntN(len(c.fights))], chance)
		}
		for range times {
			c.GM.Post("/conditions", `{"character": "c%d", "name": "Drunk", "modifier": -1, "lasts": "2h"}`, chance.IntN(len(c.players))).Want(http.StatusCreated)
		}
		if c.server.Advance(20 * time.Minute); scene%scenesADay == scenesADay-1 {
			c.GM.Post("/ticks", `{"days": 3}`).Want(http.StatusCreated)
		}
	}
}

// fightAtOnce has each two characters fight, on their own phones or before a GM.
func (c *convention) fightAtOnce(characters []int) {
	const atOnce = 25
	fights := make([]fight, len(characters)/2)
	var players sync.WaitGroup
	for first := range atOnce {
		players.Go(func() {
			for i := first; i < len(fights); i += atOnce {
				fights[i] = c.fight(characters[2*i], characters[2*i+1], i%3 == 0)
			}
		})
	}
	players.Wait()
	c.fights = append(c.fights, fights...)
}

func (c *convention) fight(actor, opponent int, byGM bool) fight {
	const sides = `{"actor": {"character": "c%d", "move": "Knife"}, "opponent": {"character": "c%d", "move": "Dodge"}}`
	if byGM {
		return fight{c.unlessKnockedOut(c.GM, actor, sides, actor, opponent), actor, opponent}
	}
	id := c.unlessKnockedOut(c.players[actor], actor, sides, actor, opponent)
	c.players[opponent].Post(fmt.Sprintf("/contests/%d/answer", id), `{"answer": "accept"}`) // refused if the opponent was unconscious, and has lost already
	return fight{id, actor, opponent}
}

// unlessKnockedOut starts a contest. If that is refused, Bob first heals its actor.
func (c *convention) unlessKnockedOut(sender testkit.Client, actor int, body string, args ...any) events.Seq {
	answer := sender.Post("/contests", body, args...)
	if answer.Status == http.StatusConflict {
		c.bob.Post("/healing", `{"character": "c%d", "amount": 15}`, actor).Want(http.StatusCreated)
		answer = sender.Post("/contests", body, args...)
	}
	return answer.ID()
}

// rule has Bob rule on a fight, unless it has a ruling already. One time in three it was disputed, and now and then that dispute is left open.
func (c *convention) rule(f fight, chance *rand.Rand) {
	ruling := []string{`"void"`, `"override", "winner": "actor"`, `"uphold"`}[chance.IntN(3)]
	if chance.IntN(3) == 0 {
		dispute := c.players[f.opponent].Post("/disputes", `{"target": %d, "against": "c%d", "question": "Was I in the room?"}`, f.id, f.actor).ID()
		if chance.IntN(10) > 0 {
			ruling += fmt.Sprintf(`, "dispute": %d`, dispute)
		}
	}
	c.bob.Post("/rulings", `{"kind": %s, "target": %d, "reason": "As I saw it"}`, ruling, f.id)
}
