// Package report adds a game up for its staff: a summary, the review of what each GM did, and the fairness of the draws.
package report

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
)

// A Summary is a game in figures. Void contests count only as Void.
type Summary struct {
	Contests []events.Time // when each was resolved, in order

	Characters, Void, Affected, FromTable  int
	Ticks, Disputes, OpenDisputes, Rulings int
	Backdated                              int
}

// SummaryOf returns the game in figures.
func SummaryOf(v view.Viewer) (Summary, error) {
	l, err := v.Ledger()
	if err != nil {
		return Summary{}, err
	}
	var s Summary
	for _, c := range l.Fold.Characters() {
		s.Characters += oneIf(l.Reading.Knows(c.Created))
	}
	for _, e := range l.Known() {
		s.Ticks += oneIf(l.KindOf(e) == view.KindTick && !l.Reading.Effect(e).Void)
		s.Disputes += oneIf(e.IsDispute())
		s.OpenDisputes += oneIf(e.IsDispute() && !l.Settled(e))
		s.Rulings += oneIf(e.Ruling() != nil || l.ConductIn(e).Is(view.ActWinner))
		s.Backdated += oneIf(e.Backdated())
		if !e.IsContest() {
			continue
		}
		contest, effect := l.Reading.Contest(e), l.Reading.Effect(e)
		s.Void += oneIf(effect.Void)
		if contest.Stage != projections.Resolved || effect.Void {
			continue
		}
		s.Affected += oneIf(l.Reading.Affected(e))
		s.FromTable += oneIf(contest.Played.Source == events.FromTable)
		at, _ := e.Placed()
		s.Contests = append(s.Contests, at)
	}
	slices.Sort(s.Contests)
	return s, nil
}
