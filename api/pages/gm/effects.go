package gm

import (
	"slices"

	"larpledger/events"
	"larpledger/projections/view"
)

// effects are what a correction changes.
type effects struct {
	Changes  []view.Change
	Affected []view.CaseFile
}

// effectsOf returns what some entries changed in all. A character that several of them changed is shown before the first and after the last.
func effectsOf(v view.Viewer, entries ...view.Entry) (all effects, err error) {
	var affected []events.Seq
	changeOf := map[string]int{} // each character's index in all.Changes
	for _, e := range entries {
		knockOn := knockOnOf(e)
		if knockOn == nil {
			continue
		}
		affected = append(affected, knockOn.Affected...)
		for _, change := range knockOn.Changes {
			if i, changed := changeOf[change.After.ID]; changed {
				all.Changes[i].After = change.After
			} else {
				changeOf[change.After.ID], all.Changes = len(all.Changes), append(all.Changes, change)
			}
		}
	}
	slices.Sort(affected)
	all.Affected, err = casesOf(v, slices.Compact(affected))
	return all, err
}

func knockOnOf(e view.Entry) *view.KnockOn {
	switch {
	case e.Ruling != nil:
		return &e.Ruling.KnockOn
	case e.Contest != nil:
		return e.Contest.KnockOn
	}
	return e.KnockOn
}

// batchOf returns the entries that were recorded together with e, or else e alone.
func batchOf(v view.Viewer, e view.Entry) []view.Entry {
	if batch := v.Batch(e.ID); batch != nil {
		return v.EntriesBetween(batch[0], batch[len(batch)-1])
	}
	return []view.Entry{e}
}

func casesOf(v view.Viewer, contests []events.Seq) ([]view.CaseFile, error) {
	cases := make([]view.CaseFile, len(contests))
	for i, id := range contests {
		var err error
		if cases[i], err = v.CaseFile(id, ""); err != nil {
			return nil, err
		}
	}
	return cases, nil
}
