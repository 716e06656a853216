package decide

import (
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
)

// setRetired cuts a role or puts it back. It records nothing if the role is already in that state.
func (t *turn) setRetired(c *projections.Character, retired bool) {
	switch {
	case retired == t.Game.Now().Retired(c):
	case retired:
		t.endChallenges(c.ID)
		t.begin(t.Now, &events.CharacterRetired{Character: c.ID})
	default:
		t.begin(t.Now, &events.CharacterReinstated{Character: c.ID})
	}
}

// checkHasLogin keeps a GM from handing out a login that would not work.
func (t *turn) checkHasLogin(c *projections.Character) error {
	if now := t.Game.Now(); now.Retired(c) {
		return problem.Conflict("retired", "The role of %s is cut, so it has no login. Put it back first.", text.Name(now.Profile(c).Name))
	}
	return nil
}

// Retire says whether a role can be cut, or put back.
func (o Options) Retire(character string) Offer {
	return o.try(EditCharacter{Character: character, Casting: Casting{Retired: new(true)}})
}
