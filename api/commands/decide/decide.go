// Package decide turns a command into events, or refuses it. It is the only
// place that refuses, and it is pure: the time and the secrets are passed in.
//
// JSON routes, pages and imports all send these commands, whose fields are the
// JSON bodies. Every field is omitzero, so that adding one leaves the
// fingerprints of stored idempotency keys as they were.
//
// A command that has several steps calls turn.step for each, and each step is
// decided on the state that the earlier ones left. Outside this package, a
// [Composite] does the same.
//
// [Options] tell beforehand which kinds of command would be refused.
package decide

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules"
	"larpledger/rules/chance"
)

// A Command is a request to change a game.
type Command interface {
	Terms() Terms
	decider
}

type decider interface {
	decide(t *turn) error
}

// Terms say who may send a command, and when.
type Terms struct {
	Kind        string // names the command in metrics and in stored fingerprints, so it must never change
	Roles       Roles
	Previewable bool // a dry run is allowed, since it gives no secret away
	AfterClose  bool // a closed game may take it
	WhileHeld   bool
	WhilePaused bool // a paused game takes it even from a player
	Bulky       bool // deciding it may take long, and needs no seed
}

// A Local command can tell which characters it reads or changes, and so can share a commit with other
// commands. Any other command commits alone, as does a Local command whose Touches returns nil.
type Local interface {
	Touches(game *projections.Game, by events.Author) []string
}

// Secrets are what deciding needs from outside the ledger.
type Secrets interface {
	// Seed returns the game's nth seed, from 0, and makes it if need be.
	Seed(n int) (chance.Seed, error)
	// FindPIN returns the position of a PIN that c's login has been given, used or not. It returns
	// 0 for a wrong PIN, and a problem after too many wrong PINs.
	FindPIN(by events.Author, c *projections.Character, pin string) (position int, err error)
	// Scan returns what a printed code stands for, or a problem after too many wrong codes.
	Scan(by events.Author, code string) (gate.Scanned, error)
	// Player returns the real name of whoever plays a character.
	Player(character string) string
}

// An Env is all that a command is decided on.
type Env struct {
	Game    *projections.Game
	Secrets Secrets
	By      events.Author
	Now     events.Time
	Next    events.Seq // what the first event's seq will be
	Preview bool
	// ClockAhead says that Now is so late that the server's clock is probably wrong. That holds the game, as an overdue tick does.
	ClockAhead bool
}

// A Decision is what a command would store.
type Decision struct {
	Events  []events.Event    // to be sealed by an [events.Chain]; may be none
	Players map[string]string // real names to keep, by character; "" erases one
}

// Decide decides a command, and leaves the game as it was. Unless the command
// is [Local], nothing else may read the game meanwhile.
func Decide(env Env, command Command) (Decision, error) {
	t := newTurn(env)
	err := t.admit(command.Terms())
	if err == nil {
		env.Game.Try(func() { err = command.decide(t) })
	}
	if err != nil {
		return Decision{}, err
	}
	return t.Decision, nil
}

// A turn is a command being decided.
type turn struct {
	Env
	Decision
	gate    gate.Gate
	phase   *projections.Phase
	ruleset projections.Ruleset
	id      string // the game's id
	applied int    // how many of Events have been applied to the game, inside Try

	reserved Reservations
	suffixes map[string]int // how many ids of each stem are known to be taken
}

func newTurn(env Env) *turn {
	return &turn{Env: env, gate: gate.For(env.Game, env.By), phase: env.Game.Phase(), ruleset: env.Game.Phase().Rules(), id: env.Game.Chain().Game}
}

func (t *turn) admit(terms Terms) error {
	if err := terms.Roles.Permit(t.By.Role); err != nil {
		return err
	}
	switch player := t.isPlayer(); {
	case t.Preview && player:
		return problem.Forbidden("Only a GM can ask for a dry run.").In("dry_run")
	case t.Preview && !terms.Previewable:
		return problem.Unknown("dry_run", "does not apply to this command")
	case t.phase.Held(t.Now) && !terms.WhileHeld:
		return problem.Conflict("game_held",
			"The game is held: a daily healing has been due since %s. A GM must check the server's clock, then resume the game and record or skip the missed healing.",
			t.phase.NextTick())
	case t.ClockAhead && !terms.WhileHeld:
		return t.errClockAhead()
	case t.phase.Closed() && !terms.AfterClose:
		return errClosed()
	case player && t.phase.Paused && !terms.WhilePaused:
		return problem.Conflict("game_paused", "The game is paused. Try again when a GM has resumed it.")
	case t.gate.Self() != nil && t.Game.Now().State(t.gate.Self()).Status == rules.Ejected:
		return problem.Conflict("not_playing", "%s", text.PlayEjected)
	}
	return nil
}

func (t *turn) errClockAhead() error {
	if t.phase.Closed() || t.Next == 1 {
		return problem.Conflict("game_held", "The game is held: the server's clock says %s, which is far later than expected. If that is wrong, set it right. If it is right, restart the server.", t.Now)
	}
	return problem.Conflict("game_held", "The game is held: the server's clock says %s, which is far later than expected. If that is wrong, set it right. If it is right, a GM resumes the game.", t.Now)
}

func errClosed() error {
	return problem.Conflict("game_closed",
		"The game is closed. It still takes rulings, disputes without a coin, and entries that a GM back-dates to before the close.")
}

func (t *turn) isPlayer() bool { return t.By.Role == events.Player }

// nextSeq returns the seq that the next event will get.
func (t *turn) nextSeq() events.Seq { return t.Next + events.Seq(len(t.Events)) }

// begin records a new entry, and returns its id.
func (t *turn) begin(at events.Time, data ...events.Data) events.Seq {
	entry := t.nextSeq()
	t.extend(entry, at, data...)
	return entry
}

// extend records more events of an entry.
func (t *turn) extend(entry events.Seq, at events.Time, data ...events.Data) {
	t.Events = slices.Grow(t.Events, len(data))
	for _, d := range data {
		t.Events = append(t.Events, events.Event{
			Game: t.id, Seq: t.nextSeq(), Entry: entry, RecordedAt: t.Now, OccurredAt: at, By: t.By, Data: d,
		})
	}
}

// step decides one part of a larger command, and applies its events to the game until the command is decided. A
// part that is refused leaves nothing behind, so the other parts can still be checked.
func (t *turn) step(part Command) error {
	before := len(t.Events)
	if err := part.decide(t); err != nil {
		t.Events = t.Events[:before]
		return err
	}
	if t.applied < len(t.Events) {
		t.Game.Apply(t.Events[t.applied:])
		t.applied = len(t.Events)
	}
	return nil
}

// draws returns the server's draws for an entry.
func (t *turn) draws(entry events.Seq, actorNonce, opponentNonce string) (*chance.Stream, error) {
	seed, err := t.Secrets.Seed(t.phase.SeedNumber)
	if err != nil {
		return nil, err
	}
	return chance.NewStream(seed, t.id, int64(entry), actorNonce, opponentNonce), nil
}
