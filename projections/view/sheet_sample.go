package view

import (
	"larpledger/projections"
	"larpledger/rules"
)

// A SheetSample is the start of a list of characters, with the length of the whole list. Desks ask for
// these lists all the time, so the rest of a large cast is only counted.
type SheetSample struct {
	First []Sheet
	Count int
}

// Down returns the characters who are unconscious, dead or ejected. limit may be [NoLimit].
func (v Viewer) Down(limit int) (SheetSample, error) {
	return v.firstSheets(limit, func(c *projections.Character) bool {
		state := v.r.State(c)
		return state.Status != rules.Playing || state.Health.Unconscious()
	})
}

// NotLoggedIn returns the characters in play whose present login has never been used.
// It leaves out unlisted characters, whom GMs play from the desk.
func (v Viewer) NotLoggedIn(limit int) (SheetSample, error) {
	return v.firstSheets(limit, func(c *projections.Character) bool {
		return v.LoggedIn != nil && !v.LoggedIn(c.ID) && !v.r.Profile(c).Unlisted && v.r.State(c).Status == rules.Playing
	})
}

func (v Viewer) firstSheets(limit int, takes func(*projections.Character) bool) (firstSheets SheetSample, err error) {
	if err := v.needStaff(); err != nil {
		return firstSheets, err
	}
	for _, c := range v.game.Characters() {
		if v.r.Retired(c) || !takes(c) {
			continue
		}
		if firstSheets.Count++; limit == NoLimit || firstSheets.Count <= limit {
			firstSheets.First = append(firstSheets.First, v.sheet(c))
		}
	}
	return firstSheets, nil
}
