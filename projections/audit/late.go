package audit

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
)

// asSent returns the first event of a run, for asking whether its author could send it. A player may back-date only a late
// fight and its acceptance. So asSent removes the back-dating from those two, and this file checks their times instead.
func (a *auditor) asSent(run []events.Event) *events.Event {
	first := run[0]
	answered, _ := first.Data.(*events.ContestAnswered)
	e := a.game.Entry(first.Entry)
	notes := events.Is[*events.ContestOpened](first.Data) && second[*events.ContestNoted](run) != nil
	if accepts := answered != nil && answered.Answer == events.Accept && e != nil && e.IsLateFight(); notes || accepts {
		first.OccurredAt = first.RecordedAt
	}
	return &first
}

// checkNoted checks a late fight as its actor noted it. The opponent's sheet is not looked at until the fight is accepted.
func (a *auditor) checkNoted(d *events.ContestOpened, noted *events.ContestNoted, run []events.Event) {
	first, has := &run[0], a.game.Phase().Rules()
	alone := &events.Side{Character: d.Actor.Character}
	switch {
	case a.character(first.Seq, d.Actor.Character) == nil || a.character(first.Seq, d.Opponent.Character) == nil:
	case first.By.Role != events.Player || d.Actor.Character == d.Opponent.Character || *d != events.ContestOpened{Actor: d.Actor, Opponent: d.Opponent}:
		a.object(first.Seq, "a late fight is noted by a player, against another character")
	case !d.Actor.OwnDamage() || !d.Opponent.OwnDamage():
		a.object(first.Seq, "a late fight deals only the weapons' own damage")
	case first.OccurredAt.Add(projections.LateWithin) < first.RecordedAt || a.game.StoppedAt(first.OccurredAt) || a.game.Phase().Closed():
		a.object(first.Seq, "a late fight is noted within 24 hours, in an open game that was not paused at its time")
	case has.Cards != (len(noted.Cards) > 0) || has.Coins != (len(noted.Coins) > 0) || !isPossible(noted):
		a.object(run[1].Seq, "late fight %d cannot have had the draw %.300s", first.Entry, asJSON(noted))
	default:
		a.checkShown(first, &d.Actor)
		a.checkWaiting(projections.Play{Actor: alone, Opponent: alone}, first)
	}
	a.checkLength(run, 2)
}

func isPossible(noted *events.ContestNoted) bool {
	possible := len(noted.Cards)%2 == 0
	for _, round := range projections.RoundsOf(noted.Cards) {
		possible = possible && round.Possible()
	}
	for _, face := range noted.Coins {
		possible = possible && face.Valid()
	}
	return possible
}

// checkLateReply checks an answer to a late fight, or its lapse. An acceptance must be followed by exactly what
// the noted draw gives on the sheets of the fight's time, or by nothing if that draw cannot decide it.
func (a *auditor) checkLateReply(e *projections.Entry, run []events.Event) {
	first := &run[0]
	answered, ok := first.Data.(*events.ContestAnswered)
	switch {
	case !ok && first.By.Role == events.Server:
		a.object(first.Seq, "late fight %d lapses only at the close", e.ID)
	case ok && (answered.Answer == events.Yield || *answered != events.ContestAnswered{Answer: answered.Answer}):
		a.object(first.Seq, "late fight %d can be accepted only as it stands", e.ID)
	case !ok || answered.Answer != events.Accept:
		a.checkLength(run, 1)
	case first.OccurredAt != e.OccurredAt:
		a.object(first.Seq, "late fight %d must take its place at the time that was noted", e.ID)
	default:
		a.checkLateResult(e, run)
	}
}

func (a *auditor) checkLateResult(e *projections.Entry, run []events.Event) {
	var winner rules.Side
	var reason string
	first, drawn := &run[0], draw{entry: e.ID, first: run[0].Seq + 1}
	if resolved := drawn.collect(run[1:]); resolved != nil {
		a.Contests++
		a.noteDraw(drawn, events.FromTable, first)
		if first.By.Moderates() && resolved.Winner.Valid() {
			winner, reason = resolved.Winner, resolved.Reason
		}
		if resolved.DecidedBy == rules.ByGM {
			a.namedByGM++
		}
	}
	want, _ := a.game.ResolveLate(e, first.By, winner, reason) // nothing, if the fight is left to a GM
	a.compare(run, want)
}
