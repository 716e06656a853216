package decide

import (
	"time"

	"larpledger/events"
)

// Start moves the game's start to now, unless the game has started.
type Start struct{}

// Terms implements [Command].
func (Start) Terms() Terms { return Terms{Kind: "start", Roles: sendersOf[*events.SettingsChanged]()} }

func (Start) decide(t *turn) error {
	if t.started() {
		return nil
	}
	return ChangeSettings{Settings: Settings{StartsAt: t.Now}}.decide(t)
}

// NextAtHour returns the first time after start at which a zone's clocks show the same hour and minute as clock.
func NextAtHour(start events.Time, clock time.Time, zone *time.Location) events.Time {
	year, month, day := start.UTC().In(zone).Date()
	for ; ; day++ {
		if next := events.At(time.Date(year, month, day, clock.Hour(), clock.Minute(), 0, 0, zone)); next > start {
			return next
		}
	}
}
