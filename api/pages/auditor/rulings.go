package auditor

import (
	"cmp"
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/api/download"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

type overrideLog struct {
	view.Page[view.Ruling]
	Staff      []view.Member
	Characters []view.Sheet
	Total      int
	Titles     map[events.Seq]text.Text // of the strikes, whose sentences give only the number of the entry that was struck
}

func logFilter(p page) view.RulingFilter {
	f := p.Fields
	return view.RulingFilter{
		By: f.Text("by"), Character: f.Text("character"), Kind: oneOf(p, "kind", view.Acts),
		From: f.Time("from"), To: endTime(p.Request, "to"), Wide: f.Bool("wide"), ByExactID: true, WithFavour: true,
		Discretionary: yesOrNo(p, "discretionary"), Reviewed: yesOrNo(p, "reviewed"), Stands: yesOrNo(p, "stands"), Undone: f.Bool("undone"),
		Outcome: oneOf(p, "outcome", view.Gravity), Tilt: oneOf(p, "tilt", []view.Tilt{view.Helped, view.Harmed}), FromSlips: f.Bool("slips"),
	}
}

func gatherLog(p page, v view.Viewer) (overrideLog, error) {
	filter := logFilter(p)
	acts, err := v.Rulings(filter, p.newestFirst())
	all, allErr := v.ActIDs(filter)
	staff, staffErr := v.Staff()
	titles := map[events.Seq]text.Text{}
	for _, act := range acts.Items {
		if act.Kind == view.Act(events.Strike) {
			titles[act.ID] = text.Capital(v.Title(act.ID))
		}
	}
	return overrideLog{acts, staff, v.Roles(), len(all), titles}, cmp.Or(err, allErr, staffErr)
}

func (a *auditing) downloadLog(r *pages.Request) error {
	file, err := read(a.pageOf(r, asKnown), func(p page, v view.Viewer) ([][]byte, error) { return download.RulingsCSV(v, logFilter(p)) })
	if err != nil {
		return err
	}
	file = slices.Insert(file, 0, []byte(spreadsheet.ByteOrderMark))
	return download.Write(r.Attach(fileName(r, "-overrides.csv"), download.CSV), file...)
}

// factsOnlyIn returns the parts of a sheet's summary that another sheet does not share.
func factsOnlyIn(sheet, other view.Sheet) text.Text {
	shared := other.Facts()
	return text.Join(", ", slices.DeleteFunc(sheet.Facts(), func(fact text.Text) bool { return slices.Contains(shared, fact) })...)
}
