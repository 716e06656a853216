package simulation

import (
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/events"
	"larpledger/ops/testkit/gametest"
	"larpledger/projections"
	"larpledger/rules"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// This file has the moves and the forgeries of late fights.

// The cases that the model must have met.
const (
	lateAccepted = "a late fight that was accepted"
	lateSettled  = "a late fight whose winner a GM named"
	lateRuledOn  = "a late fight that was ruled on"
)

func init() {
	tableCases = append(tableCases, lateAccepted, lateSettled, lateRuledOn)

	forgers["a late fight with special damage"] = ofLateFight(changing("only the weapons' own damage", func(_ *model, _ *events.Event, d *events.ContestOpened) bool {
		d.Actor.Move, d.Actor.Damage = "", new(9)
		return true
	}))
	forgers["a late fight with no draw"] = changing("cannot have had the draw", func(_ *model, _ *events.Event, d *events.ContestNoted) bool {
		*d = events.ContestNoted{}
		return true
	})
	forgers["a late fight noted too late"] = ofLateFight(func(_ *model, command []events.Event) forgery {
		at := command[0].RecordedAt.Add(-25 * events.Hour)
		if _, opens := command[0].Data.(*events.ContestOpened); !opens || at < start {
			return forgery{}
		}
		return forgery{movedTo(command, at), 0, "within 24 hours"}
	})
	forgers["a late fight accepted for another time"] = ofLateFight(func(_ *model, command []events.Event) forgery {
		if command[0].Entry == command[0].Seq || command[0].OccurredAt == command[0].RecordedAt {
			return forgery{}
		}
		return forgery{movedTo(command, command[0].RecordedAt), 0, "at the time that was noted"}
	})
	forgers["a late fight changed by its answer"] = ofLateFight(changing("only as it stands", func(m *model, e *events.Event, d *events.ContestAnswered) bool {
		d.Opponent = &events.Side{Character: m.entries[e.Entry].opponent.Character, Weapon: sop.Firearm}
		return true
	}))
	forgers["a late fight accepted by its actor"] = ofLateFight(alone(changing(couldNotSend, func(m *model, e *events.Event, d *events.ContestAnswered) bool {
		e.By = gametest.Player(m.entries[e.Entry].actor.Character)
		return d.Answer == events.Accept
	})))
	forgers["a late fight with other cards than were noted"] = ofLateFight(changing("but the rules give", func(_ *model, _ *events.Event, d *events.CardDrawn) bool {
		d.Card += "H" // of the same value
		return true
	}))
	forgers["a late fight with other coins than were noted"] = ofLateFight(changing("but the rules give", func(_ *model, _ *events.Event, d *events.CoinFlipped) bool {
		d.Face = map[flip.Face]flip.Face{"H": "T", "T": "H"}[d.Face]
		return true
	}))
}

// ofLateFight keeps a forger to the commands of late fights.
func ofLateFight(forge forger) forger {
	return func(m *model, command []events.Event) forgery {
		if m.entries[command[0].Entry].noted == nil || command[len(command)-1].Entry != command[0].Entry {
			return forgery{}
		}
		return forge(m, command)
	}
}

func movedTo(command []events.Event, at events.Time) []events.Event {
	command = slices.Clone(command)
	for i := range command {
		command[i].OccurredAt = at
	}
	return command
}

// lateFight has a player note a fight. Its draw is often a tie, or has more than it takes.
func (s script) lateFight(who string) decide.Contest {
	c := decide.Contest{Actor: s.side(who), Opponent: &decide.Opponent{Side: s.side(s.other(who))}}
	c.Actor.Damage, c.Opponent.Damage, c.Opponent.Nonce = nil, nil, ""
	c.OccurredAt = max(s.past(), s.Now.Add(-pick(s, events.Minute, 10*events.Hour, 23*events.Hour, 25*events.Hour)))
	for range 1 + s.IntN(3) {
		if s.isSOP() {
			c.Cards = append(c.Cards, []decide.CardText{pick[decide.CardText](s, "5", "6", "7"), pick[decide.CardText](s, "5", "6", "7")})
		} else {
			c.Coins = append(c.Coins, flip.Toss(s.IntN))
		}
	}
	return c
}

// answerLate answers a late fight, as its opponent or as a GM.
func (s script) answerLate(e *projections.Entry) (events.Author, decide.Command) {
	answer := decide.AnswerContest{Contest: e.ID, Reply: decide.Reply{Answer: pick(s, events.Accept, events.Accept, events.Accept, events.Decline)}}
	if s.Fold.Now().Contest(e).WaitingFor == rules.Opponent && s.IntN(4) > 0 {
		return gametest.Player(e.Parties[1].ID), answer
	}
	if answer.Answer == events.Accept {
		answer.Winner, answer.Reason = pick(s, "", rules.Actor, rules.Opponent), "Because"
	}
	return gametest.Ann, answer
}

// meetLate notes the cases of late fights that an entry is.
func (m *model) meetLate(h *happening, ruling events.RulingIssued) {
	if h.noted != nil && h.played != nil {
		m.cases.met(lateAccepted, h.played.Consent == "answer")
		m.cases.met(lateSettled, h.played.DecidedBy == "gm")
		m.cases.met(lateRuledOn, ruling.Kind != "")
	}
}

// playedAt returns the time of a contest that is accepted now.
func (h *happening) playedAt(now events.Time) events.Time {
	if h.noted != nil {
		return h.at
	}
	return now
}

func resolves(e events.Event) bool { return e.Data.Type() == "contest.resolved" }
