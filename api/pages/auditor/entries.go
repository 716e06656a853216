package auditor

import (
	"cmp"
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

func gatherEntries(r *pages.Request, v view.Viewer) (list entryList, err error) {
	lists := pages.EntryLists(r.Game, projections.Pending, projections.Declined, projections.Withdrawn, projections.Lapsed)
	list = entryList{Characters: v.Roles(), Lists: lists}
	i := slices.IndexFunc(lists, func(l pages.EntryList) bool { return l.Key == r.Fields.Text("kind") })
	if i < 0 {
		return list, problem.Invalid("kind", "must be one of those in the list")
	}
	filter := lists[i].Filter
	filter.Character, filter.Slip = r.Fields.Text("character"), r.Fields.Int("slip")
	filter.From, filter.To = r.Fields.Time("from"), through(r, "to")
	list.Page, err = v.Entries(filter, newest(r))
	return list, err
}

// findEntry opens the entry that has a seq among its lines, or a slip's number.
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
	return goTo(r, r.URL("audit", "entries", found.ID))
}

func findBadge(r *pages.Request) error {
	number, _ := strconv.Atoi(r.Param("number")) // nobody wears 0
	sheet, err := pages.Read(r, func(v view.Viewer) (view.Sheet, error) { return v.SheetByBadge(number) })
	if err != nil {
		return err
	}
	return r.Redirect(r.URL("audit", "characters", sheet.ID))
}
