package auditor

import (
	"cmp"
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/api/download"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/report"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

type overrideLog struct {
	view.Page[view.Ruling]
	Staff      []view.Member
	Characters []view.Sheet
	Acts       []view.Act
	Total      int
}

func logFilter(r *pages.Request) view.RulingFilter {
	f := r.Fields
	return view.RulingFilter{
		By: f.Text("by"), Character: f.Text("character"), Kind: oneOf(r, "kind", view.Acts),
		From: f.Time("from"), To: through(r, "to"), Wide: f.Bool("wide"), ByIDAlone: true, Weighed: true,
		Discretionary: yesOrNo(r, "discretionary"), Reviewed: yesOrNo(r, "reviewed"), Stands: yesOrNo(r, "stands"), Undone: f.Bool("undone"),
		Outcome: oneOf(r, "outcome", judgements), Tilt: oneOf(r, "tilt", []view.Tilt{view.Helped, view.Harmed}),
	}
}

// judgements are the outcomes that judge, the gravest first.
var judgements = []events.Outcome{events.Improper, events.Questioned, events.Endorsed}

func gatherLog(r *pages.Request, v view.Viewer) (overrideLog, error) {
	filter := logFilter(r)
	page, err := v.Rulings(filter, newest(r))
	all, _ := v.ActIDs(filter) // it fails as the page does
	staff, denied := v.Staff()
	return overrideLog{page, staff, v.Roles(), view.Acts, len(all)}, cmp.Or(err, denied)
}

func downloadLog(r *pages.Request) error {
	file, err := read(r, frameOf(r, asKnown), func(r *pages.Request, v view.Viewer) ([][]byte, error) { return download.RulingsCSV(v, logFilter(r)) })
	if err != nil {
		return err
	}
	file = slices.Insert(file, 0, []byte(spreadsheet.ByteOrderMark))
	return download.Write(r.Attach(fileName(r, "-overrides.csv"), download.CSV), file...)
}

// fileName carries the site's alarm to where the site is not.
func fileName(r *pages.Request, ending string) string {
	if r.Site.Alarm != "" {
		ending = "-FAILED-VERIFICATION" + ending
	}
	return download.Name(r.Game.ID, ending)
}

func gatherReview(_ *pages.Request, v view.Viewer) (report.Review, error) { return report.ReviewOf(v) }

// A difference is the parts of two sheets' summaries that they do not share.
type difference struct{ Was, Is text.Text }

func differenceOf(before, after view.Sheet) difference {
	only := func(s, other view.Sheet) text.Text {
		shared := other.Facts()
		return text.Join(", ", slices.DeleteFunc(s.Facts(), func(fact text.Text) bool { return slices.Contains(shared, fact) })...)
	}
	return difference{only(before, after), only(after, before)}
}
