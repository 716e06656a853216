package projections

import (
	"sort"

	"larpledger/events"
)

// A report reads the game as it was known at each act, which takes many readings of the past. This file
// lets each of those readings fold only a few steps, however long the timeline is.

// landmarkEvery is the distance between landmarks: the steps that keep their old states when a correction replaces
// them. If every step kept them, each correction would cost memory for every step that it refolds.
const landmarkEvery = 16

// revised returns s with a new cached state, which holds from the event at seq on.
func (s step) revised(after State, seq events.Seq) step {
	if s.landmark && s.since != 0 {
		s.replaced = new(s)
	}
	s.after, s.since = after, seq
	return s
}

// stepAsKnown returns the version of s that r knows, or nil if no such version was kept.
func (r Reading) stepAsKnown(s *step) *step {
	for s != nil && !r.Knows(s.since) {
		s = s.replaced
	}
	return s
}

func (g *Game) extendHorizon(p position) {
	if n := len(g.horizons); n == 0 || p.compare(g.horizons[n-1]) > 0 {
		push(g, &g.horizons, p)
	}
}

// withinHorizon returns end, or an earlier position if r knows no step and no tick from that position on.
// Stopping there saves a reading of the past from searching the steps that were recorded later.
func (r Reading) withinHorizon(end position) position {
	horizons := r.game.horizons
	if n := len(horizons); n == 0 || r.Knows(horizons[n-1].seq) {
		return end
	}
	var horizon position
	if n := sort.Search(len(horizons), func(i int) bool { return !r.Knows(horizons[i].seq) }); n > 0 {
		horizon = horizons[n-1].next()
	}
	if horizon.compare(end) < 0 {
		return horizon
	}
	return end
}
