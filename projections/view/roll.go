package view

import (
	"larpledger/projections"
	"larpledger/rules"
)

// A Roll is the first of some characters, and how many there are. A desk asks
// for these all the time, so the rest of a large cast is counted and not shown.
type Roll struct {
	First []Sheet
	Count int
}

// Down returns those who are unconscious, dead or ejected. limit may be [NoLimit].
func (v Viewer) Down(limit int) (Roll, error) {
	return v.roll(limit, func(c *projections.Character) bool {
		state := v.r.State(c)
		return state.Status != rules.Playing || state.Health.Unconscious()
	})
}

// NotLoggedIn returns those in play whose present login has never been used. It
// leaves out the unlisted, whom GMs play from the desk.
func (v Viewer) NotLoggedIn(limit int) (Roll, error) {
	return v.roll(limit, func(c *projections.Character) bool {
		return v.LoggedIn != nil && !v.LoggedIn(c.ID) && !v.r.Profile(c).Unlisted && v.r.State(c).Status == rules.Playing
	})
}

func (v Viewer) roll(limit int, takes func(*projections.Character) bool) (roll Roll, err error) {
	if err := v.needStaff(); err != nil {
		return roll, err
	}
	for _, c := range v.game.Characters() {
		if v.r.Retired(c) || !takes(c) {
			continue
		}
		if roll.Count++; limit == NoLimit || roll.Count <= limit {
			roll.First = append(roll.First, v.sheet(c))
		}
	}
	return roll, nil
}
