package imports

import (
	"cmp"
	"fmt"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/plain"
)

// compare adds an error if a slip differs from e, the entry that already has its number.
func (r *slipRecorder) compare(slip spreadsheet.Slip, command decide.Command, e *projections.Entry) {
	column := r.difference(slip, command, e)
	if column == "" {
		return
	}
	if row := r.rows[slip.Number]; row != 0 {
		r.add(slip.Row, column, "row %d is slip %d too, and differs here: make the two the same, or give one another number", row, slip.Number)
	} else {
		r.add(slip.Row, column, "slip %d is already in the ledger as %s, and differs here: give this one another number, or void that entry first", slip.Number, r.Cite(e.ID))
	}
}

// difference returns the first column in which a slip's command is not what an
// entry recorded, or "". Rulings on the entry since then do not count.
func (r *slipRecorder) difference(slip spreadsheet.Slip, command decide.Command, e *projections.Entry) spreadsheet.Column {
	switch d := e.Data.(type) {
	case *events.DamageDealt:
		if c, ok := command.(decide.Damage); ok {
			return cmp.Or(entryDifference(c.Paper, e, c.Character, d.Character), differs(spreadsheet.Damage, *c.Amount, d.Amount), wordsDiffer(spreadsheet.Cause, c.Cause, d.Cause))
		}
	case *events.HealingGiven:
		if c, ok := command.(decide.Heal); ok {
			return cmp.Or(entryDifference(c.Paper, e, c.Character, d.Character), differs(spreadsheet.Healing, *c.Amount, d.Amount), wordsDiffer(spreadsheet.Cause, c.Cause, d.Cause))
		}
	case *events.CareSet:
		if c, ok := command.(decide.SetCare); ok {
			return cmp.Or(entryDifference(c.Paper, e, c.Character, d.Character), differs(spreadsheet.Care, c.Care, d.Care))
		}
	case *events.DisputeRaised:
		if c, ok := command.(decide.RaiseDispute); ok {
			return cmp.Or(timeDifference(c.Paper, e), disputeDifference(c, d, e))
		}
	case *events.ContestOpened:
		if c, ok := command.(decide.Contest); ok {
			return cmp.Or(timeDifference(c.Paper, e), contestDifference(c, slip.Contest.Reason, r.Game.Now().Contest(e)))
		}
	}
	return spreadsheet.SlipNumber
}

func entryDifference(p decide.Paper, e *projections.Entry, written, recorded string) spreadsheet.Column {
	return cmp.Or(timeDifference(p, e), differs(spreadsheet.Patient, written, recorded))
}

func timeDifference(p decide.Paper, e *projections.Entry) spreadsheet.Column {
	return differs(spreadsheet.When, view.MinuteOf(p.OccurredAt), view.MinuteOf(e.OccurredAt))
}

func disputeDifference(c decide.RaiseDispute, d *events.DisputeRaised, e *projections.Entry) spreadsheet.Column {
	return cmp.Or(
		differs(disputeColumns["character"], c.Character, d.Character),
		differs(disputeColumns["against"], c.Against, d.Against),
		wordsDiffer(spreadsheet.Question, c.Question, d.Question),
		differs(spreadsheet.Coins, c.Coin, e.Coin),
	)
}

func contestDifference(c decide.Contest, reason string, recorded projections.Contest) spreadsheet.Column {
	played := recorded.Played
	if played == nil {
		return spreadsheet.SlipNumber
	}
	// If the rules decided the contest, a slip may leave out the winner.
	winner := c.Winner
	if winner == "" && played.DecidedBy != rules.ByGM {
		winner = played.Winner
	}
	var cards []decide.CardText
	for _, round := range c.Cards {
		cards = append(cards, round...)
	}
	opponent := cmp.Or(c.Opponent, new(decide.Opponent))
	var obstacle events.Seq
	if recorded.Obstacle != nil { // a slip does not repeat an obstacle's rating
		obstacle, recorded.Opponent, recorded.Difficulty = recorded.Obstacle.ID, new(events.Side), 0
	}
	return cmp.Or(
		differs(spreadsheet.SideColumn(rules.Opponent, ""), c.ObstacleID, obstacle),
		sideDifference(rules.Actor, c.Actor.Declared(), recorded.Actor),
		sideDifference(rules.Opponent, opponent.Declared(), recorded.Opponent),
		modifierDifference(rules.Actor, c.Actor, recorded),
		modifierDifference(rules.Opponent, opponent.Side, recorded),
		differs(spreadsheet.Difficulty, *cmp.Or(c.Difficulty, new(0)), recorded.Difficulty),
		differs(spreadsheet.SideColumn(rules.Actor, "card"), fmt.Sprint(cards), fmt.Sprint(recorded.Cards)),
		differs(spreadsheet.Coins, fmt.Sprint(c.Coins), fmt.Sprint(recorded.Coins)),
		differs(spreadsheet.Yielded, opponent.Yield, played.Yielded),
		differs(spreadsheet.Winner, winner, played.Winner),
		wordsDiffer(spreadsheet.Reason, cmp.Or(reason, played.Reason), played.Reason), // a slip need not repeat the reason
	)
}

func sideDifference(side rules.Side, written events.Side, recorded *events.Side) spreadsheet.Column {
	column := func(field string) spreadsheet.Column { return spreadsheet.SideColumn(side, field) }
	return cmp.Or(
		differs(column(""), written.Character, recorded.Character),
		wordsDiffer(column("action"), written.Action, recorded.Action),
		wordsDiffer(column("move"), written.Move, cmp.Or(recorded.Move, written.Move)), // a move of the rulebook's is stored without its name
		differs(column("attribute"), written.Attribute, recorded.Attribute),
		wordsDiffer(column("trait"), plain.Respell(written.Trait, []string{recorded.Trait}), recorded.Trait),
		differs(column("weapon"), written.Weapon, recorded.Weapon),
		differs(column("damage"), written.Deals(), recorded.Deals()),
		differs(column("power"), written.Power, recorded.Power),
	)
}

func modifierDifference(side rules.Side, written decide.Side, recorded projections.Contest) spreadsheet.Column {
	given := written.GivenModifier()
	return cmp.Or(
		differs(spreadsheet.SideColumn(side, "modifier"), given.Amount, recorded.Modified.Of(side).Amount),
		wordsDiffer(spreadsheet.SideColumn(side, "why"), given.Why, recorded.Modified.Of(side).Why),
	)
}

func differs[T comparable](c spreadsheet.Column, written, recorded T) spreadsheet.Column {
	if written == recorded {
		return ""
	}
	return c
}

func wordsDiffer(c spreadsheet.Column, written, recorded string) spreadsheet.Column {
	if recorded == projections.Struck {
		return ""
	}
	return differs(c, plain.Key(written), plain.Key(recorded))
}
