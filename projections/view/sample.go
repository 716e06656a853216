package view

import (
	"iter"
	"slices"

	"larpledger/projections"
	"larpledger/rules"
)

// A Sample is the start of a list, with the length of the whole list. Desks ask for
// their lists all the time, so the rest of a long list is only counted.
type Sample[T any] struct {
	Items []T
	Count int
}

// More returns how many items are not in s.
func (s Sample[T]) More() int { return s.Count - len(s.Items) }

// sampleOf shows the first few items that keep accepts. limit may be [NoLimit].
func sampleOf[S, T any](all iter.Seq2[int, S], limit int, keep func(S) bool, show func(S) T) (sample Sample[T]) {
	for _, item := range all {
		if !keep(item) {
			continue
		}
		if sample.Count++; limit == NoLimit || sample.Count <= limit {
			sample.Items = append(sample.Items, show(item))
		}
	}
	return sample
}

// Down returns the characters who are unconscious, dead or ejected. limit may be [NoLimit].
func (v Viewer) Down(limit int) (Sample[Sheet], error) {
	return v.firstSheets(limit, v.r.Down)
}

// NotLoggedIn returns the characters in play whose present login has never been used.
// It leaves out unlisted characters, whom GMs play from the desk.
func (v Viewer) NotLoggedIn(limit int) (Sample[Sheet], error) {
	return v.firstSheets(limit, func(c *projections.Character) bool {
		return v.LoggedIn != nil && !v.LoggedIn(c.ID) && !v.r.Profile(c).Unlisted && v.r.Status(c) == rules.Playing
	})
}

func (v Viewer) firstSheets(limit int, takes func(*projections.Character) bool) (Sample[Sheet], error) {
	if err := v.needStaff(); err != nil {
		return Sample[Sheet]{}, err
	}
	keep := func(c *projections.Character) bool { return takes(c) && !v.r.Retired(c) }
	return sampleOf(slices.All(v.game.Characters()), limit, keep, v.sheet), nil
}
