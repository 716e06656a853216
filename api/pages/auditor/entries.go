package auditor

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/view"
)

type entryList struct {
	view.Page[view.Entry]
	Characters []view.Sheet
	Lists      []pages.EntryList
}

func gatherEntries(p page, v view.Viewer) (entryList, error) {
	lists := pages.EntryLists(p.Game, projections.Pending, projections.Declined, projections.Withdrawn, projections.Lapsed)
	i := slices.IndexFunc(lists, func(l pages.EntryList) bool { return l.Key == p.Fields.Text("kind") })
	if i < 0 {
		return entryList{}, problem.Invalid("kind", "must be one of those in the list")
	}
	filter := lists[i].Filter
	filter.Character, filter.Slip = p.Fields.Text("character"), p.Fields.Int("slip")
	filter.Words = p.Fields.Text("q")
	filter.From, filter.To = p.Fields.Time("from"), endTime(p.Request, "to")
	entries, err := v.Entries(filter, p.newestFirst())
	return entryList{entries, v.Roles(), lists}, err
}

// findEntry opens a case file by the seq of any of its entry's lines, or by its slip's number.
func findEntry(r *pages.Request) error {
	number := r.Fields.Int("entry")
	found, err := pages.Read(r, func(v view.Viewer) (view.Entry, error) {
		if r.Fields.Bool("slip") {
			return v.Slip(number)
		}
		return v.EntryWith(events.Seq(number))
	})
	if err = cmp.Or(r.Fields.Err(), err); err != nil {
		return err
	}
	return redirectToCase(r, fmt.Sprint(found.ID))
}

func findBadge(r *pages.Request) error {
	number, _ := strconv.Atoi(r.Param("number")) // anything else is 0, which no badge has
	sheet, err := pages.Read(r, func(v view.Viewer) (view.Sheet, error) { return v.SheetByBadge(number) })
	if err != nil {
		return err
	}
	return r.Redirect(r.URL("audit", "characters", sheet.ID))
}
