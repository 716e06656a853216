package view

import (
	"larpledger/events"
	"larpledger/projections/gate"
)

// Shared returns a player's view while the opponent in a bout reads their phone: see [gate.Gate.Shared].
// The view does not know who is looking, so it marks nothing as the caller's own.
func (v Viewer) Shared(bout gate.Bout) Viewer {
	v.gate, v.caller = v.gate.Shared(bout), events.Author{Role: events.Player}
	return v
}
