package simulation

import (
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
)

// This file has the moves and the forgeries of modifiers and of rounds.

// The cases that the model must have met.
const (
	modifiedTotal  = "a modifier on a total"
	modifiedRating = "a modifier on a rating"
	voidedInRound  = "a void in a round"
	leftOutOfRound = "a contest that was left out of its round"
)

func init() {
	tableCases = append(tableCases, modifiedTotal, modifiedRating, voidedInRound, leftOutOfRound)

	forgers["a modifier too large"] = changing("a modifier is from", func(_ *model, _ *events.Event, d *events.ContestModified) bool {
		d.Actor.Amount = 21
		return true
	})
	forgers["a modifier that nobody gave"] = changing("but the rules give", func(_ *model, _ *events.Event, d *events.ContestResolved) bool {
		d.Actor.Modifiers = append(slices.Clip(d.Actor.Modifiers), events.Modifier{Amount: 1})
		return true
	})
	forgers["a modifier left out of the result"] = changing("but the rules give", func(_ *model, _ *events.Event, d *events.ContestResolved) bool {
		had := d.Opponent.Modifiers != nil
		d.Opponent.Modifiers = nil
		return had
	})
	forgers["a player's modifier"] = alone(func(_ *model, command []events.Event) forgery {
		opened, ok := command[0].Data.(*events.ContestOpened)
		if !ok || len(command) > 1 || command[0].By != gametest.Player(opened.Actor.Character) {
			return forgery{}
		}
		modified := command[0]
		modified.Seq, modified.Command, modified.Data = modified.Seq+1, nil, &events.ContestModified{Actor: events.GivenModifier{Amount: 1}}
		return forgery{[]events.Event{command[0], modified}, 1, "only a GM can give"}
	})
	forgers["a round that starts in its middle"] = changing("in its round", func(_ *model, _ *events.Event, d *events.ContestOpened) bool {
		d.Place *= 2
		return d.Place != 0
	})
	forgers["a player's contest in a round"] = changing("can be in a round", func(_ *model, e *events.Event, d *events.ContestOpened) bool {
		d.Place = 1
		return e.By.Role == events.Player
	})
}

// modified now and then gives a GM's side a modifier.
func (s script) modified(side decide.Side) decide.Side {
	side.Modifier = maybe(s, 4, new(pick(s, -2, -1, 1, 2)))
	return side
}

// round has everyone attack in turn, with hits hard enough that some fall before their turn.
func (s script) round() (round decide.Round) {
	paper := s.paper()
	for _, who := range cast {
		c := decide.Contest{Actor: s.modified(s.side(who)), Opponent: &decide.Opponent{Side: s.modified(s.side(s.other(who)))}, Paper: paper}
		if c.Actor.Power, c.Opponent.Power = 0, 0; s.isSOP() && c.Actor.Move == "" {
			c.Actor.Damage = pick(s, nil, new(5), new(12))
		}
		round.Contests = append(round.Contests, s.drawn(c))
	}
	return round
}

// given returns the modifier that a GM gave one side of a contest.
func (h *happening) given(isActor bool) int {
	if isActor {
		return h.modified.Actor.Amount
	}
	return h.modified.Opponent.Amount
}

// meetBrawl notes the cases of modifiers and rounds that an entry is.
func (m *model) meetBrawl(h *happening, ruling events.RulingIssued) {
	opened, ok := h.data.(*events.ContestOpened)
	if !ok {
		return
	}
	m.cases.met(modifiedTotal, h.given(true) != 0 && len(h.cards) > 0)
	m.cases.met(modifiedRating, h.given(true) != 0 && m.flip)
	m.cases.met(voidedInRound, opened.Place > 0 && ruling.Kind == "void")
	m.cases.met(leftOutOfRound, opened.Place > m.lastPlace+1)
	m.lastPlace = opened.Place
}
