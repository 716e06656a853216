package engine

import (
	"time"

	"larpledger/events"
	"larpledger/projections"
)

const (
	// longSilence is more than any game waits for its start or its audit, and
	// less than the year by which a clock is usually wrong.
	longSilence = 120 * 24 * events.Hour
	// behindAfter is how far back the clock must be for staff to hear of it.
	behindAfter = 5 * events.Minute
)

// A steadyClock tells what the wall clock would say if nobody had set it since the server started.
type steadyClock struct {
	boot   time.Time
	uptime func() time.Duration // nil where the wall clock is taken at its word
}

func newSteadyClock(now time.Time, uptime func() time.Duration) steadyClock {
	if uptime == nil {
		return steadyClock{}
	}
	return steadyClock{now.Add(-uptime()), uptime}
}

// jumpedTo reports whether now is far past the time that has really gone by.
func (c steadyClock) jumpedTo(now events.Time) bool {
	return c.uptime != nil && now > events.At(c.boot.Add(c.uptime())).Add(projections.HoldAfter)
}

// clockAhead reports whether now is too late to be believed, whatever ticks
// the game has. Since recorded_at never goes back, one event stored at such a
// time would spoil all that follow. It needs mu, or the writer.
func (g *game) clockAhead(now events.Time) bool {
	last := g.fold.Chain().RecordedAt
	return now > last.Add(projections.HoldAfter) && (g.steady.jumpedTo(now) || silentUntil(g.fold, now))
}

// silentUntil reports whether an open game has been left for longer than is
// likely. It is all that can be known of a jump while the server was off.
func silentUntil(game *projections.Game, now events.Time) bool {
	phase, last := game.Phase(), game.Chain().RecordedAt
	return last != 0 && !phase.Closed() && now > max(last, phase.StartsAt, phase.NextTick()).Add(longSilence)
}

// standsStill reports whether what falls due must wait, for the clock or the disk. It is for the writer.
func (g *game) standsStill() bool { return g.clockAhead(g.now()) || g.disk.room(0) != nil }

// clockBehind reports whether the clock is well before the last event of a game.
func (e *Engine) clockBehind() bool {
	now := events.At(e.Clock())
	for _, s := range e.allShelves() {
		if g := s.game.Load(); g != nil && events.Time(g.markedAt.Load()) > now.Add(behindAfter) {
			return true
		}
	}
	return false
}
