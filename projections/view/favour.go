package view

import (
	"slices"

	"larpledger/events"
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

// What things are worth to a character, in points of health.
const (
	winWorth    = 1    // winning a contest, in place of losing it
	inGameWorth = 1000 // being neither dead nor ejected, which outweighs all else
)

// A Favour is the difference that one choice by a member of staff made to one character. Who won a draw is never part of it.
type Favour struct {
	By        events.Author
	Act       Act
	Character *projections.Character
	Own       float64 // what the character gained, in points of health; a loss is negative
	Dealt     float64 // how much more damage the character's opponent takes
}

// Points returns all that the character gained.
func (f Favour) Points() float64 { return f.Own + f.Dealt }

// favours returns the differences that staff's choices made in e. It has none that come to nothing.
func (v Viewer) favours(e *projections.Entry) []Favour {
	var favours []Favour
	if e.IsContest() {
		favours = v.contestFavours(e)
	} else if e.SetsHouseRules() {
		favours = v.moveFavours(e)
	} else if conduct := v.conduct(e); conduct.Logged() {
		favours = v.sheetFavours(e, conduct)
	}
	return slices.DeleteFunc(favours, func(f Favour) bool { return f.Own == 0 && f.Dealt == 0 })
}

// A prospect is what the two sides of a contest can expect of it.
type prospect struct {
	odds                      float64 // that the actor wins
	actorDeals, opponentDeals int
}

// of returns what one side can expect to gain, and the damage that it can expect to deal.
func (p prospect) of(side rules.Side) (own, dealt float64) {
	wins, deals, takes := p.odds, p.actorDeals, p.opponentDeals
	if side == rules.Opponent {
		wins, deals, takes = 1-wins, takes, deals
	}
	return wins*winWorth - (1-wins)*float64(takes), wins * float64(deals)
}

// contestFavours starts from what the rules and the weapons would have given, and measures each of staff's choices in turn against that.
func (v Viewer) contestFavours(e *projections.Entry) (favours []Favour) {
	actions := slices.DeleteFunc(v.contestActions(e), func(a staffAction) bool { return !a.discretionary })
	if len(actions) == 0 {
		return nil
	}
	contest := v.r.Contest(e)
	if contest.Stage == projections.Pending || contest.Stage == projections.Lapsed {
		return nil
	}
	was := prospect{v.r.UnmodifiedOdds(e), contest.Actor.UsualDamage(), contest.Opponent.UsualDamage()}
	if contest.Played == nil {
		return v.refusalFavours(e, &contest, v.r.FairOdds(e))
	}
	chose := func(is prospect, acts ...Act) {
		if i := slices.IndexFunc(actions, func(a staffAction) bool { return slices.Contains(acts, a.act) }); i >= 0 {
			for _, c := range e.Parties {
				ownWas, dealtWas := was.of(contest.SideOf(c.ID))
				own, dealt := is.of(contest.SideOf(c.ID))
				favours = append(favours, Favour{actions[i].by, actions[i].act, c, own - ownWas, dealt - dealtWas})
			}
		}
		was = is
	}
	if contest.Modified != nil {
		chose(prospect{v.r.FairOdds(e), was.actorDeals, was.opponentDeals}, ActModifier)
	}
	chose(prospect{was.odds, contest.Actor.Deals(), contest.Opponent.Deals()}, ActSpecialDamage)
	if played := contest.Played; played.DecidedBy == rules.ByGM || played.DecidedBy == rules.ByYield {
		certain := prospect{0, was.actorDeals, was.opponentDeals}
		if played.Winner == rules.Actor {
			certain.odds = 1
		}
		chose(certain, ActWinner, ActYield)
	}
	return favours
}

// refusalFavours measures an attack that staff declined or withdrew. Its target is spared what the attack could have done.
func (v Viewer) refusalFavours(e *projections.Entry, contest *projections.Contest, odds float64) []Favour {
	const leastOdds = 0.25 // so that sparing someone even a hopeless attack counts as help
	last := contest.Replies[len(contest.Replies)-1]
	by := last.By
	if !by.Moderates() || contest.Unopposed() || v.causeOfEnd(last) != nil {
		return nil
	}
	if contest.Noted != nil {
		if winner := v.r.Before(last.Seq).NotedWinner(e); winner != "" {
			return lostResultFavours(e, contest, by, winner)
		}
	}
	spared := max(odds, leastOdds) * float64(winWorth+contest.Actor.Deals())
	return []Favour{{by, ActAnswer, e.Parties[0], 0, -spared}, {by, ActAnswer, e.Parties[1], spared, 0}}
}

// lostResultFavours measures a late fight that staff declined. They could see its draw, so they spared whoever had lost.
func lostResultFavours(e *projections.Entry, contest *projections.Contest, by events.Author, winner rules.Side) []Favour {
	won, lost := e.Parties[0], e.Parties[1]
	if winner == rules.Opponent {
		won, lost = lost, won
	}
	const half = winWorth / 2.0 // a contest that never happened is halfway between winning and losing
	damage := float64(contest.Side(winner).Deals())
	return []Favour{{by, ActAnswer, won, -half, -damage}, {by, ActAnswer, lost, half + damage, 0}}
}

// sheetFavours measures any other act by the sheets with and without it. So a ruling is measured against the result that it replaced.
func (v Viewer) sheetFavours(e *projections.Entry, conduct Conduct) (favours []Favour) {
	subject, _ := v.game.Subject(e)
	was, is := v.readingsAround(e)
	for _, c := range v.touchedBy(e) {
		f := Favour{By: conduct.By, Act: conduct.Kinds[0], Character: c, Own: wellbeing(is, c, subject) - wellbeing(was, c, subject)}
		for _, other := range subject.Parties {
			if subject.IsContest() && other != c {
				f.Dealt = float64(is.StateAfter(other, subject).Health.Damage - was.StateAfter(other, subject).Health.Damage)
			}
		}
		favours = append(favours, f)
	}
	return favours
}

// wellbeing returns how well off c is just after an entry, in points of health. The score is only for comparing with another score.
func wellbeing(r projections.Reading, c *projections.Character, e *projections.Entry) float64 {
	s := r.StateAfter(c, e)
	points := s.Health.Max.Points() - s.Health.Damage + len(r.Powers(c))
	for _, rating := range s.Traits {
		points += rating
	}
	if s.Status == rules.Playing {
		points += inGameWorth
	}
	// Rest and a card's use are each worth less than a win, since a void gives them back to the character whose win it takes.
	const lesserWorth = 0.125
	lesser := slices.Index([]sop.Care{sop.NoCare, sop.Resting, sop.Hospital}, s.Health.Care)
	for _, card := range r.Powers(c) {
		left, _ := r.UsesLeft(card)
		lesser += left
	}
	return float64(points) + lesserWorth*float64(lesser) + winWorth*standing(r, c, e) + conditionsWorth(r, c, e)
}

// standing returns 1 if e is a contest that c has won, 0 if c has lost it, and a half for anything else.
func standing(r projections.Reading, c *projections.Character, e *projections.Entry) float64 {
	if e.IsContest() {
		contest, winner := r.Contest(e), r.Effect(e).Winner
		if side := contest.SideOf(c.ID); contest.Played != nil && side != "" && winner == side {
			return 1
		} else if contest.Played != nil && side != "" && winner == side.Other() {
			return 0
		}
	}
	return 0.5
}

// A Tilted is a character that one member of staff left better or worse off in an entry.
type Tilted struct {
	By        events.Author
	Character *projections.Character
	Tilt      Tilt
}

// tilts sums what each member of staff's judgement in some entries did to each character's own lot.
func (v Viewer) tilts(entries ...*projections.Entry) (tilts []Tilted) {
	var favours []Favour
	for _, e := range entries {
		if v.conduct(e).Discretionary {
			favours = append(favours, v.favours(e)...)
		}
	}
	var order []Tilted
	gains := map[Tilted]float64{}
	for _, f := range favours {
		pair := Tilted{By: f.By, Character: f.Character}
		if _, seen := gains[pair]; !seen {
			order = append(order, pair)
		}
		gains[pair] += f.Own
	}
	for _, pair := range order {
		if gain := gains[pair]; gain > 0 {
			tilts = append(tilts, Tilted{pair.By, pair.Character, Helped})
		} else if gain < 0 {
			tilts = append(tilts, Tilted{pair.By, pair.Character, Harmed})
		}
	}
	return tilts
}

// helpedAndHarmed returns the ids of the characters that staff's judgement in some entries left better off, and worse off.
// An entry from a numbered slip has none, since its typist may only have copied it.
func (v Viewer) helpedAndHarmed(entries ...*projections.Entry) (helped, harmed []string) {
	helped, harmed = []string{}, []string{}
	offSlips := slices.DeleteFunc(slices.Clone(entries), func(e *projections.Entry) bool { return e.Slip() != 0 })
	for _, t := range v.tilts(offSlips...) {
		if t.Tilt == Helped {
			helped = append(helped, t.Character.ID)
		} else {
			harmed = append(harmed, t.Character.ID)
		}
	}
	return helped, harmed
}
