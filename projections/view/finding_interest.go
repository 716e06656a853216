package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/text"
)

// A Striker is someone whose strike on a finding is in force.
type Striker struct {
	Author
	HadAHand bool // in an entry that the finding is on
}

func (v Viewer) strikersOf(finding *projections.Entry) (strikers []Striker) {
	for _, strike := range v.r.Strikes(finding) {
		if v.r.Revocation(strike) != nil {
			continue
		}
		own := func(target *projections.Entry) bool { return v.hadAHandIn(target, strike.By, "") }
		striker := Striker{*v.author(strike.By), slices.ContainsFunc(v.game.TargetsOf(finding.Finding()), own)}
		if !slices.Contains(strikers, striker) {
			strikers = append(strikers, striker)
		}
	}
	return strikers
}

// madeByGM reports whether one of the game's GMs or the admin made a finding, under their login or under their name in a file.
func (v Viewer) madeByGM(finding *projections.Entry) bool {
	reviewer := v.game.Unstruck(&finding.Finding().Reviewer)
	if reviewer == "" {
		return finding.By.Moderates()
	}
	return v.isNameOf(reviewer, string(events.Admin)) ||
		slices.ContainsFunc(v.game.Staff(), func(m *projections.Member) bool { return m.Role == events.GM && v.isNameOf(reviewer, m.Staff) })
}

// Is reports whether the caller is the member of staff with an id, by their login or by the name that they review under.
func (v Viewer) Is(staff string) bool {
	return staff != "" && (v.caller.ID == staff || v.isNameOf(v.Reviewer, staff))
}

// isNameOf reports whether a reviewer's typed name is that of the admin or the member of staff with an id.
func (v Viewer) isNameOf(reviewer, staff string) bool {
	name := text.TheAdmin
	if m := v.game.Member(staff); m != nil {
		name = m.Name
	} else if staff != string(events.Admin) {
		return false
	}
	return reviewer != projections.Struck && (projections.SameName(reviewer, name) || projections.SameName(reviewer, staff))
}
