package projections

import (
	"larpledger/events"
)

// Time limits.
const (
	// HoldAfter is how overdue a tick must be to suggest a wrong clock or a forgotten game.
	HoldAfter = 72 * events.Hour
	// LapseAfter is how long a contest waits for an answer.
	LapseAfter = 10 * events.Minute
)

// A Phase is a game's settings, and where it is in its life.
type Phase struct {
	Ruleset events.Ruleset
	events.Settings
	Language string // a code such as "de", or "" if none was ever set

	Paused    bool
	ClosedAt  events.Time // zero while the game is open
	Published bool        // players may fetch the public copy
	Played    bool        // something has been played, so the start and the house rules are fixed

	Commitment events.Hash
	Seed       events.Hash // zero until the game is closed
	SeedNumber int         // how many seeds came before this one

	Restores       []events.Seq // each game.restored
	PlayersChanged events.Seq   // the last event that changed a real name
	HouseSet       events.Seq   // the last event that changed the game's own rules

	house     *events.HouseRulesSet // nil while the game is the rulebook's
	nextTick  events.Time
	resumedAt events.Time // when the game was made or last resumed; HoldAfter counts from no earlier than this
}

// Closed reports whether the game is closed.
func (p *Phase) Closed() bool { return p.ClosedAt != 0 }

// NextTick returns when the next tick falls due, or zero if none will.
func (p *Phase) NextTick() events.Time {
	if p.Healing.Mode != events.Auto || p.Undated() || p.Closed() || p.EndsAt != 0 && p.nextTick > p.EndsAt {
		return 0
	}
	return p.nextTick
}

// Held reports whether a tick is so overdue that the game takes no commands until a GM has checked the clock and resumed it.
func (p *Phase) Held(now events.Time) bool {
	due := p.NextTick()
	return due != 0 && now > max(due, p.resumedAt).Add(HoldAfter)
}

func (p *Phase) create(e *events.Event, d *events.GameCreated) {
	p.Ruleset, p.Settings, p.Commitment = d.Ruleset, d.Settings, d.Commitment
	p.nextTick, p.resumedAt = d.Healing.FirstTickAt, e.RecordedAt
}

func (p *Phase) changeSettings(e *events.Event, d *events.SettingsChanged) {
	p.Settings, p.nextTick = d.Settings, d.Healing.After(e.RecordedAt)
}

func (p *Phase) pause(*events.Event, *events.GamePaused) { p.Paused = true }

func (p *Phase) resume(e *events.Event, d *events.GameResumed) {
	p.Paused, p.resumedAt = false, e.RecordedAt
	if d.Ticks == events.SkipTicks {
		p.nextTick = p.Healing.After(e.RecordedAt)
	}
}

func (p *Phase) close(e *events.Event, d *events.GameClosed) {
	p.Paused, p.ClosedAt, p.Seed = false, e.RecordedAt, d.Seed
}

func (p *Phase) reopen(e *events.Event, d *events.GameReopened) {
	p.ClosedAt, p.Published, p.nextTick = 0, false, p.Healing.After(e.RecordedAt)
	p.commitTo(d.Commitment)
}

func (p *Phase) publish(*events.Event, *events.GamePublished) { p.Published = p.Closed() }

func (p *Phase) restore(e *events.Event, d *events.GameRestored) {
	p.Restores = append(p.Restores, e.Seq)
	if !p.Closed() {
		p.commitTo(d.Commitment)
	}
}

func (p *Phase) tick(e *events.Event, d *events.HealingTicked) {
	if d.Scheduled {
		p.nextTick = e.OccurredAt.Add(p.Healing.DayLength)
	} else {
		p.Played = true
	}
}

func (p *Phase) notePlayers(e *events.Event, changed bool) {
	if changed {
		p.PlayersChanged = e.Seq
	}
}

func (p *Phase) commitTo(commitment events.Hash) {
	p.Commitment, p.Seed = commitment, events.Hash{}
	p.SeedNumber++
}

func (g *Game) noteSettings(e *Entry) { g.settings.add(g, e.ID, g.phase.Settings) }

// Settings returns the game's settings as r knows them.
func (r Reading) Settings() events.Settings { return r.game.settings.knownTo(r).value }
