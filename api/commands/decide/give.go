package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules"
)

// GivePower hands a power card to another character. A player can give an item that they hold, and a GM can move any card.
type GivePower struct {
	Power events.Seq `json:"power"`
	Gift
}

// A Gift is the body of a [GivePower].
type Gift struct {
	To   string `json:"to,omitzero" required:"true"`
	From string `json:"from,omitzero" doc:"The character who you believe holds the card. If someone else holds it by now, the answer is 409 moved."`
}

// Terms implements [Command].
func (GivePower) Terms() Terms {
	return Terms{Kind: "give_power", Roles: sendersOf[*events.PowerGiven]()}
}

func (c GivePower) decide(t *turn) error {
	giver, err := c.giver(t)
	if err != nil {
		return err
	}
	switch to, err := t.character("to", c.To); {
	case c.From != "" && c.From != giver.ID:
		return problem.Conflict("moved", "That card has changed hands since you looked.")
	case err != nil:
		return err
	case t.Game.Now().Retired(to):
		return problem.Conflict("retired", "That role has been cut, so it can be given nothing.").In("to")
	case to == giver:
		return problem.Invalid("to", "must be someone other than its holder")
	case len(t.Game.Now().Powers(to)) >= maxPowers:
		return problem.Invalid("to", "must have room for it: a character can hold %d power cards", maxPowers)
	}
	t.begin(t.Now, &events.PowerGiven{Character: giver.ID, Power: c.Power, To: c.To})
	return nil
}

// giver returns the card's holder, if the caller can move it.
func (c GivePower) giver(t *turn) (*projections.Character, error) {
	holder, err := t.holderInPath(c.Power)
	if err = cmp.Or(t.need(t.ruleset.Powers, "what a rule set may lack|power cards"), err); err != nil || !t.isPlayer() {
		return holder, err
	}
	if !t.Game.Power(c.Power).Item {
		return nil, problem.Forbidden("That card is not an item, so only a GM can move it.")
	}
	return holder, cmp.Or(errorOf(t.playAt(0)), t.checkAwakeAndPlaying(holder, t.Now))
}

// checkAwakeAndPlaying refuses a card's holder who is unconscious, helpless or out of the game.
func (t *turn) checkAwakeAndPlaying(holder *projections.Character, at events.Time) error {
	switch state := t.Game.Now().At(at).State(holder); {
	case state.Status != rules.Playing:
		return errHolderOut(state.Status)
	case state.Health.Unconscious():
		return problem.Conflict("unconscious", "The card's holder is unconscious, and cannot do that.")
	case t.Game.Now().Helpless(holder, at):
		return problem.Conflict("unconscious", "The card's holder is helpless, and cannot do that.")
	}
	return nil
}

func errHolderOut(status rules.Status) error {
	if status == rules.Dead {
		return problem.Conflict("not_playing", "The card's holder is dead, and cannot do that.")
	}
	return problem.Conflict("not_playing", "The card's holder is ejected, and cannot do that.")
}
