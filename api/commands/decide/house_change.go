package decide

import (
	"cmp"

	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/sop"
)

// changeHouse records a change to the game's own rules, if c makes one.
func (c ChangeSettings) changeHouse(t *turn) error {
	old := t.Game.UnstruckRules()
	own, err := c.HouseRules.appliedTo(old)
	if err != nil || own.Equal(old) {
		return err
	}
	if c.After != nil && t.phase.HouseSet > *c.After {
		return errOvertaken(t.Game.Entry(t.phase.HouseSet), "Someone else has just changed the house rules. Look at them again, and then make your change.")
	}
	if field := own.FixedChange(old); field != "" {
		if t.phase.Played {
			return errPlayed("house_rules." + field)
		}
		if err := t.checkGameFits(own.House()); err != nil {
			return err
		}
	}
	t.begin(t.Now, own)
	return nil
}

func errPlayed(field string) error {
	return problem.Conflict("already_played", "%s cannot change once something has been played.", text.Field(field)).In(field)
}

// checkGameFits refuses rules under which a sheet or an obstacle would not be valid. Roles that are cut count, since they can be put back.
func (t *turn) checkGameFits(house sop.House) (err error) {
	now := t.Game.Now()
	for _, c := range t.Game.Characters() {
		err = cmp.Or(err, checkProfileFits(house, now.Profile(c)))
	}
	for _, o := range t.Game.Obstacles() {
		if !now.Withdrawn(o) {
			err = cmp.Or(err, checkObstacleFits(house, o.ObstacleCreated))
		}
	}
	return err
}

// checkFits is checkGameFits for the copy of a game.
func (o *Original) checkFits(house sop.House) (err error) {
	for _, p := range o.pieces {
		switch d := p[0][0].(type) {
		case *events.CharacterCreated:
			err = cmp.Or(err, checkProfileFits(house, &d.Profile))
		case *events.ObstacleCreated:
			err = cmp.Or(err, checkObstacleFits(house, d))
		}
	}
	return err
}

func checkProfileFits(house sop.House, p *events.Profile) error {
	a, name := sop.Attributes(valueOf(p.Attributes)), text.Name(p.Name)
	switch lacked := house.Lacks(a); {
	case lacked != "":
		return errUnfit("extra_attributes", text.Say("%s has points in %s. Set those to 0 before you take the attribute away.", name, text.Name(string(lacked))))
	case !p.Human || house.Allows(a):
		return nil
	case a.Points() > house.Budget:
		return errUnfit("budget", text.Say("%s has spent %d points, which is more than %d. Change that sheet first.", name, a.Points(), house.Budget))
	}
	return errUnfit("most", text.Say("%s has %d in one attribute, which is more than %d. Change that sheet first.", name, a.Of(a.Best()), house.Most))
}

func checkObstacleFits(house sop.House, o *events.ObstacleCreated) error {
	if o.Attribute != "" && !house.Has(o.Attribute) {
		return errUnfit("extra_attributes", text.Say("%s is tried with %s. Withdraw the obstacle before you take the attribute away.", text.Name(o.Name), text.Name(string(o.Attribute))))
	}
	return nil
}

func errUnfit(field string, why text.Text) error {
	return problem.Conflict("in_use", "%s", why).In("house_rules." + field)
}
