package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules"
)

// AnswerContest replies to a pending contest.
type AnswerContest struct {
	Contest events.Seq `json:"contest"`
	Reply
}

// A Reply is the body of an [AnswerContest]. An opponent who accepts can send their side's
// fields. A field that is left out stays as the actor proposed it.
type Reply struct {
	Answer events.Answer `json:"answer,omitzero" enum:"accept,yield,decline,withdraw" required:"true"`
	Side
	Difficulty *int       `json:"difficulty,omitzero" minimum:"1" maximum:"5" doc:"Flip: the difficulty that a GM gives in accepting an unopposed action."`
	Winner     rules.Side `json:"winner,omitzero" enum:"actor,opponent" doc:"GMs only, with accept: who won a late fight, whatever the rules say."`
	Reason     string     `json:"reason,omitzero" doc:"Needed for a winner that the rules do not give."`
}

// Terms implements [Command].
func (AnswerContest) Terms() Terms {
	return Terms{Kind: "answer", Roles: sendersOf[*events.ContestAnswered]()}
}

// Touches implements [Local].
func (c AnswerContest) Touches(game *projections.Game, _ events.Author) []string {
	var ids []string
	if e := game.Entry(c.Contest); e != nil && e.IsContest() && !e.IsLateFight() { // a late fight changes the past
		for _, party := range e.Parties {
			ids = append(ids, party.ID)
		}
	}
	return ids
}

func (c AnswerContest) decide(t *turn) error {
	e, err := t.contest(c.Contest)
	if err != nil {
		return err
	}
	if err := needChoice("answer", c.Answer, events.Accept, events.Yield, events.Decline, events.Withdraw); err != nil {
		return err
	}
	contest, err := t.pending(e)
	if err = cmp.Or(err, t.refuseModifier(c.Side), t.onlyForGMs(c.settlement()...)); err != nil {
		return err
	}
	if err := c.checkTurn(t, &contest); err != nil {
		return err
	}
	if e.IsLateFight() {
		return c.answerLate(t, e, &contest)
	}
	if err := refuseAny("is only for a late fight", c.settlement()...); err != nil {
		return err
	}
	if contest.Referred {
		return c.answerUnopposed(t, e.ID, contest.Play())
	}
	if err := refuseAny("is only for an unopposed action", sent{"difficulty", c.Difficulty != nil}); err != nil {
		return err
	}
	answered := &events.ContestAnswered{Answer: c.Answer}
	play := projections.Play{Actor: contest.Actor, Opponent: contest.Opponent, Modified: contest.Modified, At: t.Now, Consent: events.ConsentAnswer, Yielded: c.Answer == events.Yield}
	if !t.isPlayer() {
		play.Consent = events.ConsentGM
	}
	actorMustAgree := false
	side, err := c.side(t, &contest)
	switch {
	case err != nil:
		return err
	case c.Answer == events.Yield && c.Action != "":
		yielding := *contest.Opponent
		yielding.Action = c.Action
		answered.Opponent, play.Opponent = &yielding, &yielding
	case c.Answer == events.Decline || c.Answer == events.Withdraw:
		t.extend(e.ID, t.Now, answered)
		return nil
	case c.Answer == events.Accept && (contest.WaitingFor == rules.Opponent || !t.isPlayer()):
		answered.Opponent, play.Opponent = side, side
		actorMustAgree = t.isPlayer() && t.ruleset.Attributes && side.Attribute != "" && !isExpectedAnswer(side, contest.Opponent, contest.Actor)
	}
	t.withdrawCrossed(play.Actor, play.Opponent)
	t.extend(e.ID, t.Now, answered)
	if actorMustAgree {
		return t.checkPossible(play)
	}
	return t.resolve(e.ID, play, false, "")
}

// answerUnopposed answers an unopposed action, which waits for a GM to give its difficulty.
func (c AnswerContest) answerUnopposed(t *turn, id events.Seq, play projections.Play) error {
	switch {
	case c.Answer == events.Yield:
		return problem.Invalid("answer", "must be accept with a difficulty, decline or withdraw: there is nobody to yield")
	case c.Side != Side{Nonce: c.Nonce}:
		return problem.Invalid("answer", "to an unopposed action takes no other field than difficulty")
	case c.Answer != events.Accept:
		t.extend(id, t.Now, &events.ContestAnswered{Answer: c.Answer})
		return nil
	}
	if err := needDifficulty(c.Difficulty); err != nil {
		return err
	}
	play.Difficulty, play.Consent, play.At = *c.Difficulty, events.ConsentGM, t.Now
	t.extend(id, t.Now, &events.ContestAnswered{Answer: c.Answer, Difficulty: play.Difficulty})
	return t.resolve(id, play, false, "")
}

func (t *turn) contest(id events.Seq) (*projections.Entry, error) {
	if e := t.gate.Entry(id); e != nil && e.IsContest() {
		return e, nil
	}
	return nil, problem.NotFound("There is no contest %d.", id)
}

var noLongerPending = map[projections.Stage]text.Message{
	projections.Resolved:  "This contest has been decided, and takes no more answers.",
	projections.Declined:  "This contest was declined, and takes no more answers.",
	projections.Withdrawn: "This contest was withdrawn, and takes no more answers.",
	projections.Lapsed:    "This contest waited too long, and takes no more answers.",
}

// pending returns e's contest, with a problem unless the contest still takes answers.
func (t *turn) pending(e *projections.Entry) (projections.Contest, error) {
	contest := t.Game.Now().Contest(e)
	if contest.LapsedBy(t.Now) {
		contest.Stage = projections.Lapsed
	}
	if contest.Stage != projections.Pending {
		return contest, problem.Conflict("not_pending", "%s", text.Tell(noLongerPending[contest.Stage]))
	}
	return contest, nil
}

// checkStillPossible refuses a pending contest that can no longer be played.
func (t *turn) checkStillPossible(waiting *projections.Contest) error {
	play := waiting.Play()
	play.At = t.Now
	return t.checkPossible(play)
}

// checkTurn refuses a player who is not entitled to give this answer now.
func (c AnswerContest) checkTurn(t *turn, contest *projections.Contest) error {
	if !t.isPlayer() {
		return nil
	}
	entitled := contest.Entitled(c.Answer)
	if contest.WaitingFor == projections.TheGMs && entitled != rules.Actor {
		return problem.Forbidden("Only a GM can answer this now.").In("answer")
	}
	if contest.SideOf(t.By.ID) != entitled {
		return errOthersAnswer(entitled, c.Answer).In("answer")
	}
	// The actor may send a nonce, but it is ignored: both nonces were fixed before the opponent accepted.
	if entitled == rules.Actor && c.Side != (Side{Character: c.Character, Nonce: c.Nonce}) {
		return problem.Invalid("answer", "from the actor takes no other fields: withdraw, and challenge again to change them")
	}
	return nil
}

// errOthersAnswer refuses an answer that only the other side can give now.
func errOthersAnswer(entitled rules.Side, answer events.Answer) *problem.Problem {
	switch {
	case answer == events.Withdraw:
		return problem.Forbidden("Only the actor can withdraw now.")
	case entitled == rules.Actor:
		return problem.Forbidden("Only the actor can accept now.")
	case answer == events.Accept:
		return problem.Forbidden("Only the opponent can accept now.")
	}
	return problem.Forbidden("Only the opponent can decline or yield now.")
}

// side returns the opponent's side once the answer's fields are applied. The fields must be
// valid even in an answer that does not use them, such as a decline.
func (c AnswerContest) side(t *turn, contest *projections.Contest) (*events.Side, error) {
	proposed := contest.Opponent
	if t.isPlayer() && contest.SideOf(t.By.ID) == rules.Actor {
		return proposed, nil
	}
	if c.Character != "" && c.Character != proposed.Character {
		return nil, problem.Invalid("character", "must be the opponent, or left out")
	}
	answer, err := t.withMove("", c.Side, t.Now)
	if err != nil {
		return nil, err
	}
	side, err := t.checkSide("", answer.withDefaults(proposed), t.Game.Character(proposed.Character), t.Now)
	// A label or a card in the proposal was checked when it was proposed, so it is not checked again.
	side.As, side.Power = cmp.Or(side.As, proposed.As), cmp.Or(side.Power, proposed.Power)
	return &side, err
}
