// Package demo plays a sample convention through the real commands: three days
// of an SOP game and an evening of Flip.
package demo

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/events"
	"larpledger/projections/view"
)

const zoneName = "America/New_York"

// A Clock runs through the convention's past days while they are played, and
// tells the real time before and after.
type Clock struct{ past atomic.Int64 }

// Now returns the time.
func (c *Clock) Now() time.Time {
	if past := c.past.Load(); past != 0 {
		return time.UnixMilli(past)
	}
	return time.Now()
}

// A Login is a way into the convention.
type Login struct{ Who, Token string }

// Play plays the convention up to its third morning, which is the last that has passed.
func Play(ctx context.Context, games *engine.Engine, clock *Clock) ([]Login, error) {
	zone, err := time.LoadLocation(zoneName)
	if err != nil {
		return nil, err
	}
	defer clock.past.Store(0)
	year, month, day := time.Now().In(zone).Add(-lastHour * time.Hour).Date()
	s := &stage{ctx: ctx, games: games, clock: clock, firstDay: time.Date(year, month, day-2, 0, 0, 0, 0, zone)}
	harbour, noir := playHarbour(s), playNoir(s)
	return []Login{
		{"Ann, a GM", harbour.tokens["ann"]},
		{"Joey, a player", harbour.tokens["joey"]},
		{"Sal, a player", harbour.tokens["sal"]},
		{"Olive, an auditor", harbour.tokens["olive"]},
		{"Mara, a player of Flip", noir.tokens["mara"]},
		{"The admin", games.AdminToken},
	}, s.err
}

// lastHour is the hour of the third day by which the script is over.
const lastHour = 10

// A stage plays a script. After its first error it does nothing more.
type stage struct {
	ctx      context.Context
	games    *engine.Engine
	clock    *Clock
	firstDay time.Time
	err      error
}

// time returns a moment of the convention, whose days count from 1.
func (s *stage) time(day, hour, minute int) events.Time {
	year, month, first := s.firstDay.Date()
	return events.At(time.Date(year, month, first+day-1, hour, minute, 0, 0, s.firstDay.Location()))
}

// at moves the clock.
func (s *stage) at(day, hour, minute int) { s.clock.past.Store(int64(s.time(day, hour, minute))) }

// justNow moves the clock to a moment ago, for what would otherwise have lapsed.
func (s *stage) justNow() { s.clock.past.Store(time.Now().Add(-time.Minute / 4).UnixMilli()) }

// A table is one game on the stage.
type table struct {
	*stage
	id     string
	tokens map[string]string // by the id of a character or a member of staff
	pins   map[string]string
}

func (s *stage) open(create decide.CreateGame) *table {
	if s.err == nil {
		create.Timezone = zoneName
		_, s.err = s.games.Create(s.ctx, s.games.AdminToken, create, "")
	}
	return &table{s, create.ID, map[string]string{"admin": s.games.AdminToken}, map[string]string{}}
}

// do sends a command as someone, a little after the last, and returns its entry.
func (t *table) do(who string, command decide.Command) (entry events.Seq) {
	if t.err != nil {
		return 0
	}
	t.clock.past.Add(int64(7 * events.Second))
	caller, err := t.games.Enter(t.ctx, t.tokens[who], t.id)
	if err == nil {
		entry, err = engine.Send(t.ctx, caller, engine.Request{Command: command}, func(_ view.Viewer, done engine.Done) (events.Seq, error) {
			for _, login := range done.Logins() {
				t.tokens[login.Character+login.Staff], t.pins[login.Character] = login.Token, login.PIN
			}
			return done.Entry, nil
		})
	}
	if err != nil {
		t.err = fmt.Errorf("%s by %s: %w", command.Terms().Kind, who, err)
	}
	return entry
}

// read returns what the admin sees.
func read[T any](t *table, look func(view.Viewer) (T, error)) (seen T) {
	if t.err != nil {
		return seen
	}
	var caller engine.Caller
	if caller, t.err = t.games.Enter(t.ctx, t.games.AdminToken, t.id); t.err == nil {
		seen, t.err = engine.Read(caller, look)
	}
	return seen
}

// awake reports whether a character can start a contest.
func (t *table) awake(id string) bool {
	sheet := read(t, func(v view.Viewer) (view.Sheet, error) { return v.Sheet(id) })
	return t.err == nil && !sheet.Unconscious
}

// codeOf returns what is printed on an obstacle.
func (t *table) codeOf(obstacle events.Seq) string {
	return read(t, func(v view.Viewer) (view.Obstacle, error) { return v.Obstacle(obstacle) }).Code
}

// duel is a contest between two phones.
func (t *table) duel(actor, opponent decide.Side) {
	id := t.do(actor.Character, decide.Contest{Actor: actor, Opponent: &decide.Opponent{Side: decide.Side{Character: opponent.Character}}})
	t.do(opponent.Character, decide.AnswerContest{Contest: id, Reply: decide.Reply{Answer: events.Accept, Side: opponent}})
}
