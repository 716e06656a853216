package projections

import "larpledger/events"

// How long the clock may be ignored.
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

	Paused   bool
	ClosedAt events.Time // zero while the game is open
	Played   bool        // something has happened that the start or a house rule bears on

	Commitment events.Hash
	Seed       events.Hash // zero until the game is closed
	SeedNumber int         // how many seeds came before this one

	Restores       []events.Seq // each game.restored
	PlayersChanged events.Seq   // the last event that changed a real name

	nextTick events.Time
	released events.Time // ticks that were due by then were asked for, so they hold nothing
}

// Closed reports whether the game is closed.
func (p *Phase) Closed() bool { return p.ClosedAt != 0 }

// NextTick returns when the next tick falls due, or zero if none will.
func (p *Phase) NextTick() events.Time {
	if p.Healing.Mode != events.Auto || p.Closed() || p.EndsAt != 0 && p.nextTick > p.EndsAt {
		return 0
	}
	return p.nextTick
}

// Held reports whether a tick is so overdue at now that a GM must look first.
func (p *Phase) Held(now events.Time) bool {
	due := p.NextTick()
	return due != 0 && now > max(due, p.released).Add(HoldAfter)
}

// after returns p as an event leaves it.
func (p Phase) after(e *events.Event) Phase {
	switch d := e.Data.(type) {
	case *events.GameCreated:
		p.Ruleset, p.Settings, p.Commitment = d.Ruleset, d.Settings, d.Commitment
		p.nextTick, p.released = d.Healing.FirstTickAt, e.RecordedAt
	case *events.SettingsChanged:
		p.Settings, p.nextTick = d.Settings, d.Healing.After(e.RecordedAt)
	case *events.GamePaused:
		p.Paused = true
	case *events.GameResumed:
		p.Paused, p.released = false, e.RecordedAt
		if d.Ticks == events.SkipTicks {
			p.nextTick = p.Healing.After(e.RecordedAt)
		}
	case *events.GameClosed:
		p.Paused, p.ClosedAt, p.Seed = false, e.RecordedAt, d.Seed
	case *events.GameReopened:
		p.ClosedAt, p.nextTick = 0, p.Healing.After(e.RecordedAt)
		p.commitTo(d.Commitment)
	case *events.GameRestored:
		p.Restores = append(p.Restores, e.Seq)
		if !p.Closed() {
			p.commitTo(d.Commitment)
		}
	case *events.HealingTicked:
		if d.Scheduled {
			p.nextTick = e.OccurredAt.Add(p.Healing.DayLength)
		}
		p.Played = p.Played || !d.Scheduled
	case *events.CharacterCreated:
		if d.HasPlayer {
			p.PlayersChanged = e.Seq
		}
	case *events.CharacterEdited:
		if d.PlayerChanged {
			p.PlayersChanged = e.Seq
		}
	case *events.RulingIssued:
		p.Played = p.Played || d.Kind == events.Adjust
	case *events.ContestOpened, *events.DamageDealt, *events.HealingGiven, *events.CareSet, *events.PowerUsed, *events.DisputeRaised:
		p.Played = true
	}
	return p
}

func (p *Phase) commitTo(commitment events.Hash) {
	p.Commitment, p.Seed = commitment, events.Hash{}
	p.SeedNumber++
}
