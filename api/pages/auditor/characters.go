package auditor

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections/view"
)

func gatherCast(p page, v view.Viewer) (view.Page[view.Sheet], error) {
	return v.Sheets(p.Fields.Text("q"), view.Paging{Limit: 4 * pageLength, After: p.Fields.Seq("after")}), nil
}

// A characterHistory is a character, and all that has happened to it.
type characterHistory struct {
	view.Sheet
	FormerNames []string
	History     view.Page[view.Moment]
	Chart       *healthChart // where the rule set has health
}

func gatherHistory(p page, v view.Viewer) (c characterHistory, err error) {
	id, game := p.Param("id"), v.Game()
	if c.Sheet, err = v.Sheet(id); err != nil {
		return c, err
	}
	c.FormerNames = v.FormerNames(id)
	if c.History, err = v.History(id, p.newestFirst()); err != nil || c.Health == nil {
		return c, err
	}
	atStart, err := v.Read(view.Clocks{At: game.StartsAt - 1})
	if err != nil {
		return c, err
	}
	first, firstErr := atStart.Sheet(id)
	history, historyErr := v.History(id, view.Paging{Limit: view.NoLimit})
	rulings, rulingsErr := v.Rulings(view.RulingFilter{Character: id}, view.Paging{Limit: view.NoLimit})
	if err := cmp.Or(firstErr, historyErr, rulingsErr); err != nil {
		return c, err
	}
	end := cmp.Or(game.ClosedAt, v.Now)
	if p.At != 0 {
		end = min(end, p.At)
	}
	if n := len(history.Items); n > 0 {
		end = max(end, history.Items[n-1].OccurredAt)
	}
	c.Chart = chartHealth(newTimeAxis(game.StartsAt, end, p.Zone), first, history.Items, bearingOn(id, rulings.Items))
	return c, nil
}

// bearingOn leaves out decrees, and rulings on another character's part of a tick.
func bearingOn(character string, rulings []view.Ruling) []view.Ruling {
	return slices.DeleteFunc(rulings, func(r view.Ruling) bool {
		return r.Kind == view.Act(events.Decree) || r.Character != "" && r.Character != character
	})
}
