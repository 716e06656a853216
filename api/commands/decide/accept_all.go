package decide

import (
	"errors"
	"slices"

	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/rules"
)

// MaxAccepted is how many challenges an [AcceptAll] may name.
const MaxAccepted = 10

// AcceptAll accepts several challenges to a player with one move. Each gets an ordinary answer, the oldest first, on the
// sheets that the earlier ones left. A challenge that [Options.AcceptWithOthers] refuses by then is left as it is.
type AcceptAll struct {
	Contests []events.Seq `json:"contests,omitzero" required:"true" minItems:"1" maxItems:"10" doc:"The ids of challenges that wait for the caller."`
	Side
}

// Terms implements [Command].
func (AcceptAll) Terms() Terms { return Terms{Kind: "accept_all", Roles: Roles{events.Player}} }

// A refusal stores nothing, so it must not depend on the draws. So once one challenge has been answered, a later one that is refused is only skipped.
func (c AcceptAll) decide(t *turn) error {
	if err := c.check(t); err != nil {
		return err
	}
	for _, id := range slices.Sorted(slices.Values(c.Contests)) {
		if t.checkAcceptableWithOthers(id) != nil {
			continue
		}
		err := t.step(AnswerContest{Contest: id, Reply: Reply{Answer: events.Accept, Side: c.Side}})
		if _, refused := errors.AsType[*problem.Problem](err); err != nil && (!refused || len(t.Events) == 0) {
			return err
		}
	}
	return nil
}

func (c AcceptAll) check(t *turn) error {
	if n := len(c.Contests); n == 0 || n > MaxAccepted {
		return problem.Invalid("contests", "must be 1 to %d, not %d", MaxAccepted, n)
	}
	for _, id := range c.Contests {
		if _, err := t.contest(id); err != nil {
			return err
		}
	}
	if c.Power == 0 {
		return nil
	}
	card, err := t.usableCard(t.gate.Self(), c.Power, t.Now)
	if err == nil && card.Uses > 0 {
		return problem.Invalid("power", "has limited uses, and each challenge would spend one: show it to one challenge at a time")
	}
	return err
}

// checkAcceptableWithOthers refuses a contest unless it is a plain challenge that waits for the player, and can still be played.
func (t *turn) checkAcceptableWithOthers(id events.Seq) error {
	e, err := t.contest(id)
	if err != nil {
		return err
	}
	waiting, err := t.pending(e)
	if err != nil {
		return err
	}
	if waiting.WaitingFor != rules.Opponent || waiting.Opponent.Character != t.By.ID {
		return problem.Forbidden("Contest %d is no challenge that waits for you.", id)
	}
	// Only a round on a shared phone has a nonce that another player sent for the opponent.
	onTheirPhone := e.By.Role == events.Player && waiting.Opponent.Nonce != ""
	if onTheirPhone || e.IsLateFight() || waiting.Opponent.Power != 0 {
		return problem.Forbidden("Contest %d needs an answer of its own.", id)
	}
	return t.checkStillPossible(&waiting)
}

// AcceptWithOthers says whether a contest can be one of those that an [AcceptAll] answers.
func (o Options) AcceptWithOthers(contest events.Seq) Offer {
	return o.check(AcceptAll{}, func(t *turn) error { return t.checkAcceptableWithOthers(contest) })
}
