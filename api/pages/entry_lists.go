package pages

import (
	"slices"

	"larpledger/projections"
	"larpledger/projections/view"
)

// An EntryList is one choice of what a list of entries shows.
type EntryList struct {
	Key, Label string
	Filter     view.EntryFilter
}

var stageLabels = map[projections.Stage]string{
	projections.Pending: "Unanswered", projections.Declined: "Declined", projections.Withdrawn: "Withdrawn", projections.Lapsed: "Lapsed",
}

// EntryLists returns the choices for a game: everything, and then each group of kinds. After
// all contests come the contests at each of the stages given, and then the affected contests.
func EntryLists(game view.Game, stages ...projections.Stage) []EntryList {
	lists := []EntryList{{Label: "All"}}
	for _, group := range view.Groups(game.Has()) {
		lists = append(lists, EntryList{group.Key, group.Label, view.EntryFilter{Kinds: group.Kinds}})
		if !slices.Contains(group.Kinds, view.KindContest) {
			continue
		}
		for _, stage := range stages {
			lists = append(lists, EntryList{string(stage), stageLabels[stage], view.EntryFilter{Contests: view.ContestFilter{State: stage}}})
		}
		lists = append(lists, EntryList{"affected", "Results in doubt", view.EntryFilter{Contests: view.ContestFilter{Affected: new(true)}}})
	}
	return lists
}
