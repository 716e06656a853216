package decide

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// pendingContests returns the pending contests that a character is party to, by id.
func (t *turn) pendingContests(character string) []*projections.Entry {
	return slices.Clone(t.Game.Character(character).Pending())
}

// ownChallenges returns the pending contests that the caller sent as a player. It leaves out contests that a GM
// sent for them: the opponent there may be hidden, and a refusal could reveal who it is.
func (t *turn) ownChallenges() []*projections.Entry {
	if !t.isPlayer() {
		return nil
	}
	return slices.DeleteFunc(t.pendingContests(t.By.ID), func(e *projections.Entry) bool { return e.By != t.By })
}

// checkChallenge checks a contest that will wait for an answer. Its refusals reveal the opponent's
// state, so it runs after every other check. A player who probes for unconscious characters then
// has to send a real challenge to each character who is awake.
func (t *turn) checkChallenge(play projections.Play, opponent *projections.Character, after events.Seq) error {
	if err := t.checkPossible(play); err != nil {
		return err
	}
	if opponent != nil && t.Game.Now().State(opponent).Health.Unconscious() {
		return problem.Forbidden("The opponent cannot agree to other damage than the weapon's own. Leave it out, or ask a GM.").In("actor.damage")
	}
	return t.checkRoomToChallenge(opponent, after)
}

// checkRoomToChallenge keeps a player from flooding another player's phone, or the GMs' desk,
// with challenges. after is a challenge that the new one replaces, or 0.
func (t *turn) checkRoomToChallenge(opponent *projections.Character, after events.Seq) error {
	others := slices.DeleteFunc(t.ownChallenges(), func(e *projections.Entry) bool { return e.ID == after && e.Concerns(opponent) })
	for _, e := range others {
		if e.Concerns(opponent) {
			return problem.Conflict("limit_reached", "Your last challenge to them is still waiting. Let them answer it, or withdraw it.").About(e.ID)
		}
	}
	if len(others) >= MaxChallenges {
		return problem.Conflict("limit_reached", "You have %d challenges waiting, which is the most. Withdraw one first.", len(others))
	}
	return nil
}

// checkNextRound refuses a round that either side has begun already.
func (c Contest) checkNextRound(t *turn, actor, opponent *projections.Character) error {
	if c.After == 0 {
		return nil
	}
	if _, err := t.contest(c.After); err != nil {
		return problem.NoMatch("after", "there is no contest %d", c.After)
	}
	for _, e := range slices.Backward(actor.Entries()) {
		if e.ID <= c.After {
			break
		}
		if !e.IsContest() || !t.gate.Names(e, opponent) {
			continue
		}
		if stage := t.Game.Now().Contest(e).Stage; stage == projections.Pending || stage == projections.Resolved {
			return errOvertaken(e, "The next round has begun already, as contest %d.", e.ID)
		}
	}
	return nil
}

// withdrawReplaced withdraws the player's pending challenge to an opponent, if the new contest names it
// in After. If always is set, it withdraws the challenge even when it is not named.
func (c Contest) withdrawReplaced(t *turn, opponent *projections.Character, always bool) {
	if !always && c.After == 0 {
		return
	}
	for _, e := range t.ownChallenges() {
		if e.Concerns(opponent) && (always || e.ID == c.After) {
			t.extend(e.ID, t.Now, &events.ContestAnswered{Answer: events.Withdraw})
		}
	}
}

// endChallenges withdraws a character's pending challenges, and declines the challenges that were made to it.
func (t *turn) endChallenges(character string) {
	for _, e := range t.pendingContests(character) {
		answer := events.Decline
		if e.Parties[0].ID == character {
			answer = events.Withdraw
		}
		t.extend(e.ID, t.Now, &events.ContestAnswered{Answer: answer})
	}
}
