package view

import (
	"larpledger/events"
	"larpledger/projections/problem"
)

// Together returns the entries of damage or healing that was dealt to several characters
// at once. id is any one of those entries. It is only for staff.
func (v Viewer) Together(id events.Seq) ([]Entry, error) {
	if err := v.needStaff(); err != nil {
		return nil, err
	}
	e, err := v.find(id, "entry", nil)
	if err != nil {
		return nil, err
	}
	together := v.game.Together(e)
	if together == nil {
		return nil, problem.NotFound("Entry %d was not dealt to several characters at once.", id)
	}
	return v.EntriesBetween(together[0].ID, together[len(together)-1].ID), nil
}

// EntriesBetween returns the entries that the caller may see with ids from first to last, such as the entries of one command.
func (v Viewer) EntriesBetween(first, last events.Seq) []Entry {
	var entries []Entry
	for id := first; id <= last; id++ {
		if e := v.game.Entry(id); v.visible(e) {
			entries = append(entries, v.entry(e))
		}
	}
	return entries
}
