// Package demo plays a sample convention through the real commands: three days
// of an SOP game, an evening of Flip, and an afternoon of SOP with house rules.
package demo

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections/view"
)

const zoneName = "America/New_York"

// A Clock tells the convention's past times while [Play] runs, and the real time before and after.
type Clock struct{ past atomic.Int64 }

// Now returns the time.
func (c *Clock) Now() time.Time {
	if past := c.past.Load(); past != 0 {
		return time.UnixMilli(past)
	}
	return time.Now()
}

// A Login is a token that a visitor can try, and whose token it is.
type Login struct{ Who, Token string }

// Play plays the convention up to its third morning. The dates are chosen so that
// the third morning is the most recent morning that is over.
func Play(ctx context.Context, games *engine.Engine, clock *Clock) ([]Login, error) {
	zone, err := time.LoadLocation(zoneName)
	if err != nil {
		return nil, err
	}
	defer clock.past.Store(0)
	year, month, day := time.Now().In(zone).Add(-lastHour * time.Hour).Date()
	s := &script{ctx: ctx, games: games, clock: clock, firstDay: time.Date(year, month, day-2, 0, 0, 0, 0, zone)}
	harbour, noir, tower := playHarbour(s), playNoir(s), playTower(s)
	return []Login{
		{"Ann, a GM", harbour.tokens["ann"]},
		{"Joey, a player", harbour.tokens["joey"]},
		{"Sal, a player", harbour.tokens["sal"]},
		{"Olive, an auditor", harbour.tokens["olive"]},
		{"Mara, a player of Flip", noir.tokens["mara"]},
		{"Wren, with house rules", tower.tokens["wren"]},
		{"The admin", games.AdminToken},
	}, s.err
}

// lastHour is the hour of the third day by which the script is over.
const lastHour = 10

// A script sends the demo's commands. After its first error it sends nothing more.
type script struct {
	ctx      context.Context
	games    *engine.Engine
	clock    *Clock
	firstDay time.Time
	err      error
}

// time returns a moment of the convention, whose days count from 1.
func (s *script) time(day, hour, minute int) events.Time {
	year, month, first := s.firstDay.Date()
	return events.At(time.Date(year, month, first+day-1, hour, minute, 0, 0, s.firstDay.Location()))
}

// at moves the clock.
func (s *script) at(day, hour, minute int) { s.clock.past.Store(int64(s.time(day, hour, minute))) }

// justNow moves the clock to a moment ago, so that a challenge is still waiting when the demo opens.
func (s *script) justNow() { s.clock.past.Store(time.Now().Add(-time.Minute / 4).UnixMilli()) }

// A game is one of the script's games, with the logins that it has handed out.
type game struct {
	*script
	id     string
	tokens map[string]string // by the id of a character or a member of staff
}

func (s *script) open(create decide.CreateGame) *game {
	if s.err == nil {
		create.Timezone = zoneName
		_, s.err = s.games.Create(s.ctx, s.games.AdminToken, create, "")
	}
	return &game{s, create.ID, map[string]string{"admin": s.games.AdminToken}}
}

// do sends a command as a character or a member of staff, a few seconds after
// the previous command, and returns the entry that it made.
func (g *game) do(who string, command decide.Command) (entry events.Seq) {
	if g.err != nil {
		return 0
	}
	g.clock.past.Add(int64(7 * events.Second))
	caller, err := g.games.Enter(g.ctx, g.tokens[who], g.id)
	if err == nil {
		entry, err = engine.Send(g.ctx, caller, engine.Request{Command: command}, func(_ view.Viewer, done engine.Done) (events.Seq, error) {
			for _, login := range done.Logins() {
				g.tokens[login.Character+login.Staff] = login.Token
			}
			return done.Entry, nil
		})
	}
	if err != nil {
		g.err = fmt.Errorf("%s by %s: %w", command.Terms().Kind, who, err)
	}
	return entry
}

// nextPIN returns the PIN that a character's phone shows.
func (g *game) nextPIN(character string) string {
	var caller engine.Caller
	if g.err == nil {
		caller, g.err = g.games.Enter(g.ctx, g.tokens[character], g.id)
	}
	if g.err != nil {
		return ""
	}
	return caller.OwnPINs(1)[0]
}

// read returns what the admin sees.
func read[T any](g *game, look func(view.Viewer) (T, error)) (seen T) {
	if g.err != nil {
		return seen
	}
	var caller engine.Caller
	if caller, g.err = g.games.Enter(g.ctx, g.games.AdminToken, g.id); g.err == nil {
		seen, g.err = engine.Read(caller, look)
	}
	return seen
}

// awake reports whether a character can start a contest.
func (g *game) awake(id string) bool {
	sheet := read(g, func(v view.Viewer) (view.Sheet, error) { return v.Sheet(id) })
	return g.err == nil && !sheet.Unconscious
}

// codeOf returns the code that is printed on an obstacle.
func (g *game) codeOf(obstacle events.Seq) string {
	return read(g, func(v view.Viewer) (view.Obstacle, error) { return v.Obstacle(obstacle) }).Code
}

// duel plays a contest in which each side uses their own phone.
func (g *game) duel(actor, opponent decide.Side) {
	id := g.do(actor.Character, decide.Contest{Actor: actor, Opponent: &decide.Opponent{Side: decide.Side{Character: opponent.Character}}})
	g.do(opponent.Character, decide.AnswerContest{Contest: id, Reply: decide.Reply{Answer: events.Accept, Side: opponent}})
}

// rounds returns rounds of real cards. Each pair is two cards with a space between them.
func rounds(pairs ...string) (cards [][]decide.CardText) {
	for _, pair := range pairs {
		actor, opponent, _ := strings.Cut(pair, " ")
		cards = append(cards, []decide.CardText{decide.CardText(actor), decide.CardText(opponent)})
	}
	return cards
}
