package view

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// A PlayedRound is one round of a brawl.
type PlayedRound struct {
	Entries []Entry
	places  []int
}

// Round returns the round that a contest was played in. It is only for staff.
func (v Viewer) Round(id events.Seq) (round PlayedRound, err error) {
	if err := v.needStaff(); err != nil {
		return round, err
	}
	e := v.game.Entry(id)
	if !v.visible(e) || e.PlaceInRound() == 0 {
		return round, problem.NotFound("Entry %d is in no round.", id)
	}
	for _, contest := range v.game.Batch(e) {
		round.Entries, round.places = append(round.Entries, v.entry(contest)), append(round.places, contest.PlaceInRound())
	}
	return round, nil
}

// Skipped returns the index of each contest that was left out, in a round that was sent with a number of contests.
func (r PlayedRound) Skipped(sent int) []int {
	skipped := []int{}
	for i := range sent {
		if !slices.Contains(r.places, i+1) {
			skipped = append(skipped, i)
		}
	}
	return skipped
}

// roundOf returns the id of the first contest of e's round, or 0. A player gets 0, since that contest may not concern them.
func (v Viewer) roundOf(e *projections.Entry) events.Seq {
	if e.PlaceInRound() == 0 || !v.gate.Staff() || v.inHistory {
		return 0
	}
	if round := v.game.Batch(e); len(round) > 0 { // it can be empty in a forged ledger
		return round[0].ID
	}
	return 0
}

// roundText tells staff of a whole round.
func (v Viewer) roundText(round []*projections.Entry) text.Text {
	var fighters []*projections.Character
	var names, fallen []text.Text
	for _, e := range round {
		for _, c := range e.Parties {
			name := v.name(c.ID)
			if !slices.Contains(fighters, c) {
				fighters, names = append(fighters, c), append(names, name)
			}
			if v.r.KnockedOut(c, e) {
				fallen = append(fallen, name)
			}
		}
	}
	return text.RoundPlayed(names, fallen)
}
