package decide

import (
	"net/http"
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/gate"
	"larpledger/projections/problem"
)

// checkPIN returns the position of one of the opponent's PINs, if actor may play a round with it now.
// The refusal of a used PIN is always the same, so it tells nothing of the opponent's other bouts or disputes.
func (t *turn) checkPIN(opponent *projections.Character, pin string, actor *events.Side) (position int, err error) {
	switch position, err = t.Secrets.FindPIN(t.By, opponent, pin); {
	case err != nil:
		return 0, err
	case position == 0:
		return 0, problem.New(http.StatusForbidden, "wrong_pin",
			"That is not one of the opponent's PINs. Each has six digits, and is on their login slip or their own phone.").In("opponent.pin")
	case !t.Game.PINWorks(opponent, position, actor, t.Now):
		return 0, problem.New(http.StatusForbidden, "pin_used",
			"That PIN has been used. Ask them to cross it off and type the next one, from their login slip or their own phone.").In("opponent.pin")
	}
	return position, nil
}

// playByPIN records a contest that a player sent with the opponent's PIN.
//
// Whether it can be played as sent depends on the opponent's secrets: their cards, their
// Traits, and the numbers that make a tie or set how many coins are flipped. A refusal
// would tell those and leave no trace. So what cannot be played is recorded as a
// challenge, which the opponent sees, and needless cards or coins are left out.
func (c Contest) playByPIN(t *turn, opened *events.ContestOpened, pin *events.PINUsed, play projections.Play) error {
	opponent := t.Game.Character(opened.Opponent.Character)
	// Even an unconscious opponent needs an attribute. Otherwise this refusal would tell that the opponent is awake.
	if err := t.needAttribute("opponent.attribute", opened.Opponent.Attribute); err != nil {
		return err
	}
	if err := c.checkRoundUnplayed(t, opened); err != nil {
		return err
	}
	playable := t.checkSideHasCards(&opened.Opponent, opponent, play.At) == nil
	if !playable {
		opened.Opponent.Power, opened.Opponent.As = 0, ""
	}
	if t.recordRefused(play, opened, pin) {
		return nil
	}
	if err := t.checkPossible(play); err != nil {
		return err
	}
	playable = playable && (!c.TypedTrait || !t.lacksTrait(&opened.Opponent))
	if playable && play.Source == events.FromTable {
		play, playable = t.Game.TrimDraw(play)
	}
	t.withdrawChallenges(opponent, func(*projections.Entry) bool { return true })
	id := t.begin(play.At, opened, pin)
	if !playable {
		return nil
	}
	return t.resolve(id, play, false, "opponent.")
}

// checkRoundUnplayed refuses a shared phone's round that has been played meanwhile, as when the opponent answers
// the waiting challenge on their own phone. Only the contests that both may read count, or the refusal could unmask the actor.
func (c Contest) checkRoundUnplayed(t *turn, opened *events.ContestOpened) error {
	if c.RoundSince == 0 {
		return nil
	}
	both := t.gate.Shared(gate.Bout{Opponent: opened.Opponent.Character, Since: c.RoundSince, Unseen: opened.Actor.As != ""})
	for _, e := range slices.Backward(t.Game.Character(opened.Actor.Character).Entries()) {
		if e.ID < c.RoundSince {
			break
		}
		if e.IsContest() && !e.IsLateFight() && both.Sees(e) && t.Game.Now().Contest(e).Stage == projections.Resolved {
			return errOvertaken(e, "This round has been played already.")
		}
	}
	return nil
}
