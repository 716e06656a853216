package decide

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// pendingContests returns the pending contests that a character is party to, by id. It leaves out
// late fights: they are in the past, so they block no challenge, and nothing that happens now ends them.
func (t *turn) pendingContests(character string) []*projections.Entry {
	return slices.DeleteFunc(slices.Clone(t.Game.Character(character).Pending()), (*projections.Entry).IsLateFight)
}

// ownChallenges returns the pending contests that the caller sent as a player. It leaves out contests that a GM
// sent for them: the opponent there may be hidden, and a refusal could reveal who it is.
func (t *turn) ownChallenges() []*projections.Entry {
	if !t.isPlayer() {
		return nil
	}
	return slices.DeleteFunc(t.pendingContests(t.By.ID), func(e *projections.Entry) bool { return e.By != t.By })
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
		if !e.IsContest() || e.IsLateFight() || !t.gate.Names(e, opponent) {
			continue
		}
		if stage := t.Game.Now().Contest(e).Stage; stage == projections.Pending || stage == projections.Resolved {
			return errOvertaken(e, "The next round has begun already.")
		}
	}
	return nil
}

// withdrawChallenges withdraws those of the player's pending challenges to an opponent that a new round replaces.
func (t *turn) withdrawChallenges(opponent *projections.Character, replaced func(*projections.Entry) bool) {
	for _, e := range t.ownChallenges() {
		if e.Concerns(opponent) && replaced(e) {
			t.extend(e.ID, t.Now, &events.ContestAnswered{Answer: events.Withdraw})
		}
	}
}

// withdrawCrossed withdraws the player's own challenge to the actor of a contest that the player takes up. Two
// players who challenge each other at once mean one round. If either challenge has a label, both
// stand, because ending one with the other would tell who is behind the label.
func (t *turn) withdrawCrossed(actor, answer *events.Side) {
	if actor.Character == t.By.ID || actor.As != "" || answer.As != "" {
		return
	}
	t.withdrawChallenges(t.Game.Character(actor.Character), func(e *projections.Entry) bool {
		own := t.Game.Now().Contest(e)
		return own.Actor.As == "" && own.Opponent.As == ""
	})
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
