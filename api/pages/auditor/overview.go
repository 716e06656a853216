package auditor

import (
	"cmp"
	"slices"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/report"
	"larpledger/projections/view"
)

type overview struct {
	report.Summary
	Game     view.Game
	Activity *activityChart
	Staff    []view.Member
	Latest   []view.Ruling
	Waiting  view.Queue
}

func gatherOverview(r *pages.Request, v view.Viewer) (overview, error) {
	summary, err := report.SummaryOf(v)
	staff, staffErr := v.Staff()
	latest, latestErr := v.Rulings(view.RulingFilter{}, view.Paging{Limit: 3, Newest: true})
	waiting, waitingErr := v.Queue("")
	o := overview{Waiting: waiting, Summary: summary, Game: v.Game(), Staff: staff, Latest: latest.Items}
	if n := len(summary.Contests); n > 0 {
		axis := newTimeAxis(min(o.Game.StartsAt, summary.Contests[0]), summary.Contests[n-1].Add(30*events.Minute), r.Zone)
		o.Activity = chartActivity(axis, summary.Contests)
	}
	return o, cmp.Or(err, staffErr, latestErr, waitingErr)
}

// A namedSample is one of the four samples of the fairness report.
type namedSample struct {
	Name string
	report.Sample
}

// gatherFairness returns the samples that a game can have, or does.
func gatherFairness(_ *pages.Request, v view.Viewer) ([]namedSample, error) {
	f, err := report.FairnessOf(v)
	cards := []namedSample{{"The server’s cards", f.Server.Cards}, {"Cards from the table", f.Table.Cards}}
	coins := []namedSample{{"The server’s coins", f.Server.Coins}, {"Coins from the table", f.Table.Coins}}
	if !v.Game().Has().Cards {
		return coins, err
	}
	return slices.Concat(cards, slices.DeleteFunc(coins, func(s namedSample) bool { return s.Count == 0 })), err
}
