package audit

import (
	"cmp"
	"errors"
	"reflect"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/rules"
)

func (a *auditor) checkOpening(d *events.ContestOpened, run []events.Event) {
	a.checkPlace(d, run)
	a.checkDeclared(&run[0], &d.Actor)
	a.checkDeclared(&run[0], &d.Opponent)
	if noted := second[*events.ContestNoted](run); noted != nil {
		a.checkNoted(d, noted, run)
		return
	}
	seq := run[0].Seq
	play := projections.Play{Actor: &d.Actor, Opponent: &d.Opponent, Difficulty: d.Difficulty}
	unopposed := d.Opponent.Character == "" && a.game.Phase().Rules().Difficulty
	a.checkShown(&run[0], &d.Actor)
	a.checkShown(&run[0], &d.Opponent)
	run = a.checkModifiers(&play, a.checkPIN(d, run))
	switch {
	case a.character(seq, d.Actor.Character) == nil:
	case d.Obstacle != 0:
		a.checkAttempt(d, play, run)
	case unopposed && d.Difficulty == 0:
		if second[*events.ContestReferred](run) == nil {
			a.object(seq, "the contest has no opponent, and is not referred to a GM")
		}
		a.checkWaiting(play, &run[0])
		a.checkLength(run, 2)
	case !unopposed && a.character(seq, d.Opponent.Character) == nil:
	case d.Difficulty != 0 && (!unopposed || !isRating(d.Difficulty)):
		a.object(seq, "the contest cannot have the difficulty %d", d.Difficulty)
	case second[*events.ContestRefused](run) != nil:
		a.checkRefused(play, run)
	case len(run) > 1 || unopposed:
		a.checkResolution(play, run)
	default:
		a.checkWaiting(play, &run[0])
	}
}

func (a *auditor) checkReply(run []events.Event) {
	first := &run[0]
	e := a.game.Entry(first.Entry)
	if e == nil || !e.IsContest() || a.game.Now().Contest(e).Stage != projections.Pending {
		a.object(first.Seq, "there is no pending contest %d", first.Entry)
		return
	}
	if e.IsLateFight() {
		a.checkLateReply(e, run)
		return
	}
	contest := a.game.Now().Contest(e)
	answered, _ := first.Data.(*events.ContestAnswered)
	if answered == nil || answered.Answer != events.Accept && answered.Answer != events.Yield {
		a.checkLength(run, 1)
		return
	}
	play := contest.Play()
	play.Opponent, play.Yielded = cmp.Or(answered.Opponent, play.Opponent), answered.Answer == events.Yield
	a.checkAnswering(first, play.Opponent, contest.Opponent)
	if play.Opponent.Power != contest.Opponent.Power {
		a.checkShown(first, play.Opponent)
	}
	if contest.Referred {
		play.Difficulty = answered.Difficulty
	}
	switch {
	case play.Opponent.Character != contest.Opponent.Character:
		a.object(first.Seq, "it answers for %q, who was not challenged", play.Opponent.Character)
	case contest.Referred && (play.Yielded || answered.Opponent != nil || !isRating(play.Difficulty)):
		a.object(first.Seq, "contest %d was referred to a GM, and takes only a difficulty", first.Entry)
	case len(run) > 1 || play.Yielded || contest.Referred:
		a.checkResolution(play, run)
	default:
		a.checkWaiting(play, first)
	}
}

// checkWaiting checks that the rules allow a contest that e leaves pending, so that only its draw is missing.
func (a *auditor) checkWaiting(play projections.Play, e *events.Event) {
	play.At = e.OccurredAt
	if _, err := a.game.Resolve(play); err != nil && !errors.Is(err, rules.ErrUndecided) {
		a.object(e.Seq, "the rules refuse contest %d: %v", e.Entry, err)
	}
}

// checkResolution plays a contest again with the cards or coins that it had. The result
// must be exactly the events that follow the first event of run.
func (a *auditor) checkResolution(play projections.Play, run []events.Event) {
	first, rest := &run[0], run[1:]
	drawn := draw{entry: first.Entry, first: first.Seq + 1, nonces: [2]string{play.Actor.Nonce, play.Opponent.Nonce}}
	if len(rest) > 0 {
		drawn.first = rest[0].Seq // a PIN may come between
	}
	resolved := drawn.collect(rest)
	if resolved == nil {
		a.object(run[len(run)-1].Seq, "contest %d stops before its result", first.Entry)
		return
	}
	a.Contests++
	a.checkConsent(first, &play, resolved)
	a.noteDraw(drawn, resolved.Source, first)
	play.At, play.Consent, play.Source, play.Reason = first.OccurredAt, resolved.Consent, resolved.Source, resolved.Reason
	play.Rounds, play.Coins = drawn.rounds(), drawn.coins
	if first.By.Role != events.Player && first.Entry == first.Seq {
		// Only a GM who sends the whole contest can say that it was yielded, or who won.
		play.Yielded = resolved.Yielded
		if resolved.Source == events.FromTable && resolved.Winner.Valid() {
			play.Winner = resolved.Winner
		}
	}
	if resolved.DecidedBy == rules.ByGM {
		a.namedByGM++
	}
	want, err := a.game.Resolve(play)
	switch {
	case errors.Is(err, rules.ErrUndecided), errors.Is(err, projections.ErrSurplus):
		a.object(drawn.first, "contest %d has %v", first.Entry, err)
	case err != nil:
		a.object(first.Seq, "the rules refuse contest %d: %v", first.Entry, err)
	default:
		a.compare(run, want)
	}
}

// checkConsent checks that the consent recorded in resolved was possible, and that an answered contest was drawn by the server.
func (a *auditor) checkConsent(first *events.Event, play *projections.Play, resolved *events.ContestResolved) {
	byPlayer, answered := first.By.Role == events.Player, first.Entry != first.Seq
	var could bool
	switch resolved.Consent {
	case events.ConsentGM:
		could = !byPlayer
	case events.ConsentAnswer:
		could = byPlayer && answered
	case events.ConsentPIN:
		could = byPlayer && !answered && play.Opponent.Character != "" && play.Actor.OwnDamage() && play.Opponent.OwnDamage()
	case events.ConsentObstacle:
		could = byPlayer && play.Obstacle != nil && resolved.Source == events.FromServer
	case events.ConsentHelpless:
		could = !answered && resolved.DecidedBy == rules.ByHelpless
	}
	if !could {
		a.object(first.Seq, "contest %d cannot have had the consent %q", first.Entry, resolved.Consent)
	}
	if answered && resolved.Source != events.FromServer {
		a.object(first.Seq+1, "contest %d was answered, so only the server can have drawn for it", first.Entry)
	}
}

// compare checks that the events after the first of run are exactly want.
func (a *auditor) compare(run []events.Event, want []events.Data) {
	for i, data := range want {
		if i+1 == len(run) {
			a.object(run[i].Seq, "by the rules %s %s must follow it, and is missing", data.Type(), asJSON(data))
			return
		}
		if got := &run[i+1]; !reflect.DeepEqual(got.Data, data) {
			a.object(got.Seq, "it is %s %s, but the rules give %s %s", got.Data.Type(), asJSON(got.Data), data.Type(), asJSON(data))
			return
		}
		if events.Is[*events.DamageDealt](data) {
			a.Hits++
		}
	}
	a.checkLength(run, len(want)+1)
}

// checkRefused checks a contest that was refused as it was opened.
func (a *auditor) checkRefused(play projections.Play, run []events.Event) {
	play.At = run[0].OccurredAt
	if cause := run[1].Data.(*events.ContestRefused).Cause; run[0].By.Role != events.Player || cause == "" || cause != a.game.Hindrance(play) {
		a.object(run[1].Seq, "contest %d cannot have been refused for the cause %q", run[0].Entry, cause)
	}
	a.checkLength(run, 2)
}
