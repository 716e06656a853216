package auditor

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"larpledger/events"
	"larpledger/projections/concern"
	"larpledger/projections/report"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
)

// mostLucky is how many rows of luck a table shows until its reader asks for all.
const mostLucky = 8

// A namedSample is one of the four samples of the fairness report.
type namedSample struct {
	Name   text.Message
	Source events.Source
	report.Sample
}

// samplesOf returns the samples of what the rule set draws. A game of cards has samples of coins only if some were flipped.
func samplesOf(f report.Fairness, game view.Game) []namedSample {
	cards := []namedSample{{"The server’s cards", events.FromServer, f.Server.Cards}, {"Real cards", events.FromTable, f.Table.Cards}}
	coins := []namedSample{{"The server’s coins", events.FromServer, f.Server.Coins}, {"Real coins", events.FromTable, f.Table.Coins}}
	if !game.Has().Cards {
		return coins
	}
	return slices.Concat(cards, slices.DeleteFunc(coins, func(s namedSample) bool { return s.Count == 0 }))
}

// gatherFairness returns all that the players of a published game may see of the draws.
func gatherFairness(_ page, v view.Viewer) ([]namedSample, error) {
	f, err := report.FairnessOf(v)
	return samplesOf(f, v.Game()), err
}

// A luckReport is what staff see of the draws.
type luckReport struct {
	Samples           []namedSample
	Characters, ByGMs []luckBar
	Concerns          []concern.Concern // about draws

	// These are for the filters.
	Cast  []view.Sheet
	Staff []view.Member
}

// drawTests are the tests for a concern that look at each source's draws.
var drawTests = map[events.Source][]concern.Test{
	events.FromTable:  {concern.TypedResults, concern.TypedCards},
	events.FromServer: {concern.ServerDraws},
}

func isAbout(c concern.Concern, source events.Source) bool {
	return slices.ContainsFunc(c.Figures, func(f concern.Figure) bool { return slices.Contains(drawTests[source], f.Test) })
}

// hasConcernAbout reports whether there is a concern about a source's draws.
func (l luckReport) hasConcernAbout(source events.Source) bool {
	return slices.ContainsFunc(l.Concerns, func(c concern.Concern) bool { return isAbout(c, source) })
}

func gatherLuck(p page, v view.Viewer) (luckReport, error) {
	f, fairnessErr := report.FairnessOf(v)
	staff, staffErr := v.Staff()
	whole, ledgerErr := v.Ledger()
	if err := cmp.Or(fairnessErr, staffErr, ledgerErr); err != nil {
		return luckReport{}, err
	}
	concerns := slices.DeleteFunc(concern.Find(whole).Concerns, func(c concern.Concern) bool {
		return !isAbout(c, events.FromTable) && !isAbout(c, events.FromServer)
	})
	character, gm := p.Fields.Text("character"), p.Fields.Text("by")
	return luckReport{samplesOf(f, v.Game()), luckBars(f.Characters, character, ""), luckBars(f.Staff, character, gm), concerns, v.Roles(), staff}, nil
}

// A luckBar is a row of luck, with the wins that chance usually gives.
type luckBar struct {
	report.Luck
	Least, Most int     // chance gives from Least to Most wins about 19 times in 20
	deviations  float64 // how far Won is from Expected, in standard deviations
}

func luckBarOf(l report.Luck) luckBar {
	// Wins are whole numbers, so half a win either way is no luck at all. Otherwise one lucky draw would head the table.
	const usual, half = 1.96, 0.5
	deviation := math.Sqrt(l.Variance)
	reach := usual*deviation + half
	bar := luckBar{Luck: l, Least: max(int(math.Ceil(l.Expected-reach)), 0), Most: min(int(l.Expected+reach), l.Contests)}
	if beyond := math.Abs(float64(l.Won)-l.Expected) - half; beyond > 0 {
		bar.deviations = beyond / deviation
	}
	return bar
}

// luckBars returns the rows that have a contest, the most unusual first. character and gm narrow the rows, and may be empty.
func luckBars(rows []report.Luck, character, gm string) (bars []luckBar) {
	for _, row := range rows {
		if row.Contests > 0 && (character == "" || row.Character == character) && (gm == "" || row.By.ID == gm) {
			bars = append(bars, luckBarOf(row))
		}
	}
	slices.SortStableFunc(bars, func(a, b luckBar) int {
		return cmp.Or(cmp.Compare(b.deviations, a.deviations), cmp.Compare(b.Contests, a.Contests))
	})
	return bars
}

func (b luckBar) unusual() bool { return b.Won < b.Least || b.Won > b.Most }

// x returns where a number of wins is drawn. The whole width stands for all the row's contests.
func (b luckBar) x(wins float64) percent { return share(wins, float64(b.Contests)) }

// toDraws returns the link to the contests behind a row of luck.
func (p page) toDraws(l report.Luck) link {
	contests := link(p.Link("audit", "fairness", l.Character))
	if l.By != nil {
		return contests.with("by", l.By.ID)
	}
	return contests
}

// drawnContests are the contests behind one row of luck, the last first.
type drawnContests struct {
	view.Page[view.Contest]
	Bar luckBar
}

func gatherDraws(p page, v view.Viewer) (drawnContests, error) {
	id, gm, after := p.Param("id"), p.Fields.Text("by"), p.Fields.Seq("after")
	sheet, err := v.Sheet(id)
	if err != nil {
		return drawnContests{}, err
	}
	f, fairnessErr := report.FairnessOf(v)
	contests, contestsErr := v.Contests(view.ContestFilter{Character: id}, view.Paging{Limit: view.NoLimit, After: after, Newest: true})
	acts, actsErr := v.ActIDs(view.RulingFilter{By: gm, ByExactID: true, Character: id, Wide: true})
	rows := f.Characters
	if gm != "" {
		rows = f.Staff
	}
	d := drawnContests{Bar: luckBar{Luck: report.Luck{Character: id, Name: sheet.Name}}}
	if bars := luckBars(rows, id, gm); len(bars) > 0 {
		d.Bar = bars[0]
	}
	d.Items = slices.DeleteFunc(contests.Items, func(c view.Contest) bool {
		_, sentByGM := slices.BinarySearch(acts, c.ID)
		return c.Odds == nil || gm != "" && (!sentByGM || c.Late != nil)
	})
	if len(d.Items) > pageLength {
		d.Items, d.Next = d.Items[:pageLength], new(fmt.Sprint(d.Items[pageLength-1].ID))
	}
	return d, errors.Join(fairnessErr, contestsErr, actsErr)
}

// drawFor returns a character's chance of winning a contest that was drawn for, and whether it won as played.
func drawFor(character string, c view.Contest) (odds float64, won bool) {
	if c.Actor.Character == character {
		return *c.Odds, c.Played.Winner == rules.Actor
	}
	return 1 - *c.Odds, c.Played.Winner == rules.Opponent
}
