package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/rules/sop"
)

// maxBuilds is how many times one character's points can be shared out by its players.
const maxBuilds = 100

// build decides a player's edit of their own attributes. It checks the points on their sheet,
// and never whether the character is human, which the player may not know.
func (c EditCharacter) build(t *turn) error {
	if !t.phase.OpenBuilds {
		return problem.Forbidden("In this game only a GM can edit a character.")
	}
	if c.Character != t.By.ID {
		return errNotYours(t.By)
	}
	err := t.onlyForGMs(
		sent{"name", c.Name != nil}, sent{"badge", c.Badge != nil}, sent{"human", c.Human != nil}, sent{"unlisted", c.Unlisted != nil},
		sent{"player", c.Player != nil}, sent{"notes", c.Notes != nil}, sent{"retired", c.Retired != nil},
		sent{"briefing", c.Briefing != nil}, sent{"groups", c.Groups != nil},
	)
	self := t.gate.Self()
	if err = cmp.Or(err, t.checkOpenToBuild(self), t.checkSheet(c.Attributes, c.Traits)); err != nil {
		return err
	}
	if c.Attributes == nil {
		return problem.Missing("attributes", "share your points out among them")
	}
	profile := t.unstruckProfile(self)
	built := c.Attributes.Over(*profile.Attributes)
	switch a, house := sop.Attributes(built), t.phase.House(); {
	case a.Points() > house.Budget:
		return problem.Invalid("attributes", "add up to %d, and you have %d points to spend", a.Points(), house.Budget)
	case !house.Allows(a):
		return problem.Invalid("attributes", "can each be %d at most", house.Most)
	}
	if built != *profile.Attributes {
		profile.Attributes = &built
		t.begin(t.Now, &events.CharacterBuilt{Character: self.ID, Profile: profile})
	}
	return nil
}

func (t *turn) checkOpenToBuild(c *projections.Character) error {
	builds := 0
	for _, e := range c.Entries() {
		if _, built := e.Data.(*events.CharacterBuilt); built {
			builds++
		}
	}
	switch a, house := sop.Attributes(*t.Game.Now().Profile(c).Attributes), t.phase.House(); {
	case t.phase.Closed():
		return errClosed()
	case t.started():
		return problem.Conflict("already_started", "The game has started, so only a GM can change your attributes now.")
	case a.Points() > house.Budget:
		return problem.Forbidden("The GMs have given you more than %d points, so only they can change them.", house.Budget)
	case !house.Allows(a):
		return problem.Forbidden("The GMs have given you more than %d in one attribute, so only they can change your points.", house.Most)
	case builds >= maxBuilds:
		return problem.Conflict("limit_reached", "These points have been shared out %d times, which is the most. Ask a GM to change them.", builds)
	}
	return nil
}

// Build says whether a player can share out their own points.
func (o Options) Build() Offer {
	return o.check(EditCharacter{}, func(t *turn) error {
		if !t.isPlayer() {
			return problem.Forbidden("Only a player has points of their own.")
		}
		return EditCharacter{Character: t.By.ID, Casting: Casting{Attributes: new(events.SomeAttributes)}}.build(t)
	})
}
