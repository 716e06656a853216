package view

import (
	"cmp"
	"slices"

	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/sop"
)

// A Tilt says whether an act helped or harmed a character.
type Tilt string

// The tilts. An act that left a character as it was has none.
const (
	Helped Tilt = "helped"
	Harmed Tilt = "harmed"
)

func (v Viewer) helpedOrHarmed(e *projections.Entry, c *projections.Character) Tilt {
	subject, _ := v.game.Subject(e)
	if _, seq := e.Placed(); !v.r.Knows(seq) {
		return "" // a contest that was still pending
	}
	was, is := v.readingsAround(e)
	return [...]Tilt{Harmed, "", Helped}[cmp.Compare(wellbeing(is, c, subject), wellbeing(was, c, subject))+1]
}

// helpedAndHarmed returns the ids of the characters that e left better off, and worse off.
func (v Viewer) helpedAndHarmed(e *projections.Entry) (helped, harmed []string) {
	helped, harmed = []string{}, []string{}
	for _, c := range v.touchedBy(e) {
		switch v.helpedOrHarmed(e, c) {
		case Helped:
			helped = append(helped, c.ID)
		case Harmed:
			harmed = append(harmed, c.ID)
		}
	}
	return helped, harmed
}

// wellbeing scores how well off c is just after an entry. The score is only for comparing with another score.
// Being in the game outweighs winning the contest, and winning outweighs points, cards and care.
func wellbeing(r projections.Reading, c *projections.Character, e *projections.Entry) int {
	const inGame, winning = 1_000_000, 10_000
	s := r.StateAfter(c, e)
	score := s.Health.Max.Points() - s.Health.Damage + len(r.Powers(c))
	score += slices.Index([]sop.Care{sop.NoCare, sop.Resting, sop.Hospital}, s.Health.Care)
	for _, rating := range s.Traits {
		score += rating
	}
	if s.Status == rules.Playing {
		score += inGame
	}
	if e.IsContest() {
		contest, winner := r.Contest(e), r.Effect(e).Winner
		if side := contest.SideOf(c.ID); contest.Played != nil && side != "" && winner == side {
			score += winning
		} else if contest.Played != nil && side != "" && winner == side.Other() {
			score -= winning
		}
	}
	return score
}
