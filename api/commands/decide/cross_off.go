package decide

import (
	"slices"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
)

// CrossOffPIN gives up one of a player's own unused PINs. The server cannot know that a PIN was typed on
// another's phone if no round was stored with it, as when that phone never sent the round.
type CrossOffPIN struct {
	PIN string `json:"pin,omitzero" required:"true" doc:"One of your own PINs. If it is used already, nothing changes."`
}

// Terms implements [Command].
func (CrossOffPIN) Terms() Terms {
	crossed := kindOf[*events.PINCrossedOff]()
	return Terms{Kind: "cross_off_pin", Roles: crossed.Senders, WhilePaused: crossed.WhilePaused}
}

// Touches implements [Local].
func (CrossOffPIN) Touches(_ *projections.Game, by events.Author) []string { return []string{by.ID} }

// CrossOffPIN says whether the caller can cross off a PIN.
func (o Options) CrossOffPIN() Offer { return o.check(CrossOffPIN{}, noChecks) }

func (c CrossOffPIN) decide(t *turn) error {
	self := t.gate.Self()
	switch {
	case self == nil:
		return problem.Forbidden("Only a player has PINs. To stop all of a character's PINs, replace its login.")
	case c.PIN == "":
		return problem.Missing("pin", "give the six digits to cross off")
	}
	switch position, err := t.Secrets.FindPIN(t.By, self, c.PIN); {
	case err != nil:
		return err
	case position == 0:
		return problem.NoMatch("pin", "that is not one of your PINs")
	case slices.Contains(t.Game.Now().UnusedPINs(self), position):
		t.begin(t.Now, &events.PINCrossedOff{Position: position})
	}
	return nil
}
