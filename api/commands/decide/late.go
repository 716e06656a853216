package decide

import (
	"cmp"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules"
)

// A late fight was fought out of range, with real cards or coins. Its actor notes it, and it is judged only
// when the opponent accepts it. Noting it reads nothing of the opponent's sheet, and so can tell no secret.

// The limits on late fights.
const (
	MaxLateFights = 50 // that one player has waiting
	maxNotedDraws = 20 // rounds of cards, or coins
)

// isLate reports whether c notes a late fight.
func (c Contest) isLate(t *turn) bool {
	return t.isPlayer() && c.OccurredAt != 0 && (c.Cards != nil || c.Coins != nil)
}

// noteLateFight records a late fight, to wait for its opponent.
func (c Contest) noteLateFight(t *turn, actor *projections.Character) error {
	err := cmp.Or(c.checkLateShape(t), t.checkLateTime(c.OccurredAt), t.checkRoomForLateFight())
	if err != nil {
		return err
	}
	opponent, err := c.Opponent.find(t, actor.ID)
	if err != nil {
		return err
	}
	opened := new(events.ContestOpened)
	if opened.Actor, err = t.checkSide("actor.", c.Actor, actor, c.OccurredAt); err != nil {
		return err
	}
	if opened.Opponent, err = t.checkDeclared("opponent.", c.Opponent.Side, opponent, c.OccurredAt); err != nil {
		return err
	}
	if err := t.checkLateSides(opened, c.OccurredAt); err != nil {
		return err
	}
	var drawn projections.Play
	if err := c.readRealDraw(&drawn); err != nil {
		return err
	}
	noted := &events.ContestNoted{Coins: drawn.Coins}
	for _, round := range drawn.Rounds {
		noted.Cards = append(noted.Cards, round.Actor, round.Opponent)
	}
	t.begin(c.OccurredAt, opened, noted)
	return nil
}

func (c Contest) checkLateShape(t *turn) error {
	if c.Opponent == nil {
		return problem.Missing("opponent", "a late fight is against another character")
	}
	err := cmp.Or(
		t.onlyIf(t.ruleset.Cards, sent{"cards", c.Cards != nil}),
		t.onlyIf(t.ruleset.Coins, sent{"coins", c.Coins != nil}),
		t.onlyForGMs(sent{"winner", c.Winner != ""}, sent{"reason", c.Reason != ""}, sent{"slip", c.Slip != nil},
			sent{"difficulty", c.Difficulty != nil}, sent{"opponent.yield", c.Opponent.Yield}, sent{"opponent.as", c.Opponent.As != ""}),
		refuseAny("does not go with a late fight", sent{"obstacle", c.triesObstacle()}, sent{"unopposed", c.Unopposed},
			sent{"ask", c.Ask}, sent{"after", c.After != 0}, sent{"opponent.nonce", c.Opponent.Nonce != ""}),
	)
	switch drawn := len(c.Cards) + len(c.Coins); {
	case err != nil:
		return err
	case c.Opponent.PIN != "":
		return problem.Forbidden("A late fight takes no PIN. The opponent accepts it on their own phone.").In("opponent.pin")
	case drawn == 0 || drawn > maxNotedDraws:
		return problem.Invalid(firstSent(sent{"cards", c.Cards != nil}, sent{"coins", true}), "must give from 1 to %d draws", maxNotedDraws)
	}
	return nil
}

// checkLateTime refuses a time at which no player could have started a fight, or that is too long ago.
func (t *turn) checkLateTime(at events.Time) error {
	switch _, err := t.playAt(0); {
	case err != nil:
		return err
	case at > t.Now:
		return problem.Invalid("occurred_at", "must not be in the future")
	case at < t.phase.StartsAt:
		return problem.Invalid("occurred_at", "must not be before the game started")
	case at.Add(projections.LateWithin) < t.Now:
		return problem.Invalid("occurred_at", "must be within the last 24 hours: a GM can enter an older fight")
	case t.Game.StoppedAt(at):
		return problem.Invalid("occurred_at", "must not be while the game was paused or closed: only a GM can enter such a fight")
	}
	return nil
}

// checkLateSides checks what both sides declare, and that the actor could start a fight at its time.
func (t *turn) checkLateSides(opened *events.ContestOpened, at events.Time) error {
	actor, opponent := &opened.Actor, &opened.Opponent
	if field := agreedDamageField(actor, opponent); field != "" {
		return problem.Forbidden("A late fight deals only the weapons' own damage. Leave out %s, or ask a GM to enter it.", text.Field(field)).In(field)
	}
	return cmp.Or(
		t.needAttribute("actor.attribute", actor.Attribute),
		t.needAttribute("opponent.attribute", opponent.Attribute),
		t.checkCanAct(t.Game.Character(actor.Character), at),
	)
}

func (t *turn) checkRoomForLateFight() error {
	own := slices.DeleteFunc(slices.Clone(t.gate.Self().Pending()), func(e *projections.Entry) bool { return !e.IsLateFight() || e.By != t.By })
	if len(own) >= MaxLateFights {
		return problem.Conflict("limit_reached", "You have %d late fights waiting, which is the most. Ask your opponents to answer them, or withdraw one.", len(own))
	}
	return nil
}

// answerLate answers a late fight. An acceptance that the noted draw cannot decide is recorded all the same, and leaves the fight to a GM.
func (c AnswerContest) answerLate(t *turn, e *projections.Entry, contest *projections.Contest) error {
	if c.Answer == events.Yield || c.Difficulty != nil || c.Side != (Side{Character: c.Character, Nonce: c.Nonce}) {
		return problem.Invalid("answer", "to a late fight is accept, decline or withdraw, and changes nothing in it: if it is wrong, decline it")
	}
	answered := &events.ContestAnswered{Answer: c.Answer}
	if c.Answer != events.Accept {
		t.extend(e.ID, t.Now, answered)
		return refuseAny("goes only with accept", c.settlement()...)
	}
	err := cmp.Or(checkChoice("winner", c.Winner, rules.Actor, rules.Opponent), checkText("reason", c.Reason))
	if err != nil {
		return err
	}
	rest, undecided := t.Game.ResolveLate(e, t.By, c.Winner, c.Reason)
	switch {
	case undecided != nil && c.Winner != "":
		return contestRefusal(undecided)
	case undecided != nil && contest.WaitingFor == projections.TheGMs:
		return problem.Missing("winner", "the rules cannot decide this fight, so name its winner, or decline it")
	}
	t.extend(e.ID, e.OccurredAt, append([]events.Data{answered}, rest...)...)
	return needReasonForWinner(rest, c.Reason)
}

// settlement lists the fields with which a GM settles a late fight.
func (r Reply) settlement() []sent {
	return []sent{{"winner", r.Winner != ""}, {"reason", r.Reason != ""}}
}

// LateFight says whether a player can note a fight. It does not ask whether their character can act now, since the fight was earlier.
func (o Options) LateFight() Offer {
	return o.check(Contest{}, func(t *turn) error {
		if t.gate.Self() == nil {
			return problem.Forbidden("Only a player notes a late fight.")
		}
		return cmp.Or(errorOf(t.playAt(0)), t.checkRoomForLateFight())
	})
}

// Withdraw says whether the caller can withdraw a contest.
func (o Options) Withdraw(contest events.Seq) Offer {
	return o.try(AnswerContest{Contest: contest, Reply: Reply{Answer: events.Withdraw}})
}
