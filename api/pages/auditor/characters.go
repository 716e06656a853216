package auditor

import (
	"cmp"
	"slices"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/view"
)

func gatherCast(r *pages.Request, v view.Viewer) (view.Page[view.Sheet], error) {
	return v.Sheets(r.Fields.Text("q"), view.Paging{Limit: 4 * pageLength, After: r.Fields.Seq("after")}), nil
}

// A characterHistory is a character, and all that has happened to it.
type characterHistory struct {
	view.Sheet
	FormerNames []string
	History     view.Page[view.Moment]
	Chart       *healthChart // where the rule set has health
}

func gatherHistory(r *pages.Request, v view.Viewer) (c characterHistory, err error) {
	id, game := r.Param("id"), v.Game()
	if c.Sheet, err = v.Sheet(id); err != nil {
		return c, err
	}
	c.FormerNames = v.FormerNames(id)
	if c.History, err = v.History(id, newest(r)); err != nil || c.Health == nil {
		return c, err
	}
	outset, err := v.Read(view.Clocks{At: game.StartsAt - 1})
	if err != nil {
		return c, err
	}
	first, firstErr := outset.Sheet(id)
	history, historyErr := v.History(id, view.Paging{Limit: view.NoLimit})
	rulings, rulingsErr := v.Rulings(view.RulingFilter{Character: id}, view.Paging{Limit: view.NoLimit})
	if err := cmp.Or(firstErr, historyErr, rulingsErr); err != nil {
		return c, err
	}
	end := cmp.Or(game.ClosedAt, v.Now)
	if at := through(r, "at"); at != 0 {
		end = min(end, at)
	}
	if n := len(history.Items); n > 0 {
		end = max(end, history.Items[n-1].OccurredAt)
	}
	c.Chart = chartHealth(newTimeAxis(game.StartsAt, end, r.Zone), first, history.Items, bearingOn(id, rulings.Items))
	return c, nil
}

// bearingOn leaves out rulings on another character's part of a tick.
func bearingOn(character string, rulings []view.Ruling) []view.Ruling {
	return slices.DeleteFunc(rulings, func(r view.Ruling) bool {
		return r.Kind == view.Act(events.Decree) || r.Character != "" && r.Character != character
	})
}
