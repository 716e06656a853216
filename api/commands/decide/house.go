package decide

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"

	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// HouseRules is a change to the house rules. A field that is left out stays as it was. A list, or the
// labels, replaces all that there were, and an empty one brings back the rulebook's.
type HouseRules struct {
	Attributes      events.HouseRule         `json:"attributes,omitzero" enum:"current,maximum"`
	Totals          events.HouseRule         `json:"totals,omitzero" enum:"hidden,shown"`
	Budget          *int                     `json:"budget,omitzero" minimum:"1" maximum:"800" doc:"How many points a human has to spend on attributes. The default is 5."`
	Most            *int                     `json:"most,omitzero" minimum:"1" maximum:"100" doc:"The most points that a human can have in one attribute. The default is 5."`
	ExtraAttributes []events.AttributeName   `json:"extra_attributes,omitzero" maxItems:"4" doc:"Attributes besides the rulebook's four. They count in the budget and in contests, and take no damage."`
	HealingRates    []events.HealingRate     `json:"healing_rates,omitzero" doc:"One row must start from Endurance 0. Send an empty list to go back to the rulebook's table."`
	Labels          map[sop.Attribute]string `json:"labels,omitzero" doc:"Other names for attributes, by their ids. They replace the present labels."`
	Moves           []events.Move            `json:"moves,omitzero" maxItems:"12" doc:"The moves that players pick from. Send an empty list to go back to the rulebook's moves."`
}

func (c HouseRules) sent() bool { return !reflect.ValueOf(c).IsZero() }

// appliedTo returns the game's own rules with c's changes, or a problem if the result is
// not valid. Whatever equals the rulebook's is left out, so that it is not stored.
func (c HouseRules) appliedTo(old *events.HouseRulesSet) (*events.HouseRulesSet, error) {
	own := old.Clone()
	if !c.sent() {
		return own, nil
	}
	if c.Budget != nil {
		own.Budget = zeroIfUsual(*c.Budget, sop.Rulebook.Budget)
	}
	if c.Most != nil {
		own.Most = zeroIfUsual(*c.Most, sop.Rulebook.Most)
	}
	err := cmp.Or(checkRange("budget", c.Budget, 1, sop.MaxBudget), checkRange("most", c.Most, 1, sop.MaxAttribute))
	for _, set := range []func(*events.HouseRulesSet) error{c.setExtraAttributes, c.setLabels, checkAttributeNames, c.setRates, c.setMoves} {
		if err == nil {
			err = set(own)
		}
	}
	if err != nil {
		return nil, problem.From(err).Within("house_rules.")
	}
	return own, nil
}

// zeroIfUsual returns n, or 0 if n is the rulebook's number.
func zeroIfUsual(n, usual int) int {
	if n == usual {
		return 0
	}
	return n
}

func checkCount(field string, n, most int) error {
	if n > most {
		return problem.Invalid(field, "would number %d, and a game can have %d", n, most)
	}
	return nil
}

// NewAttributeID returns the id that an extra attribute gets from its name.
func NewAttributeID(name string, taken func(sop.Attribute) bool) sop.Attribute {
	id, _ := nextID(idStem(name, "attribute"), 0, func(id string) bool { return taken(sop.Attribute(id)) })
	return sop.Attribute(id)
}

var attributeIDPattern = regexp.MustCompile(`^[a-z0-9_-]{1,64}$`)

func (c HouseRules) setExtraAttributes(own *events.HouseRulesSet) error {
	if c.ExtraAttributes == nil {
		return nil
	}
	if err := checkCount("extra_attributes", len(c.ExtraAttributes), sop.MaxExtraAttributes); err != nil {
		return err
	}
	own.ExtraAttributes = nil
	for i, extra := range c.ExtraAttributes {
		field := fmt.Sprintf("extra_attributes.%d.", i)
		if err := needName(field+"name", &extra.Name); err != nil {
			return err
		}
		switch taken := own.House().Has; {
		case extra.ID == "":
			extra.ID = NewAttributeID(extra.Name, taken)
		case !attributeIDPattern.MatchString(string(extra.ID)):
			return problem.Invalid(field+"id", "must be 1 to %d of a-z, 0-9, - and _", maxID)
		case taken(extra.ID):
			return problem.Invalid(field+"id", "must not be %q, which is another attribute's", extra.ID)
		}
		own.ExtraAttributes = append(own.ExtraAttributes, extra)
	}
	return nil
}

// setLabels applies c's labels. It also drops the label of an attribute that the game no longer has.
func (c HouseRules) setLabels(own *events.HouseRulesSet) error {
	labels := c.Labels
	if labels == nil {
		labels = map[sop.Attribute]string{}
		for _, label := range own.Labels {
			labels[label.ID] = label.Name
		}
	}
	own.Labels = nil
	unlabelled := own.House()
	for _, id := range slices.Sorted(maps.Keys(c.Labels)) {
		if !unlabelled.Has(id) {
			return errNoAttribute("labels.", id, unlabelled)
		}
	}
	for _, a := range unlabelled.Attributes {
		name := labels[a.ID]
		if err := checkName("labels."+string(a.ID), &name); err != nil {
			return err
		}
		if name != "" && name != a.Name {
			own.Labels = append(own.Labels, events.AttributeName{ID: a.ID, Name: name})
		}
	}
	return nil
}

// errNoAttribute refuses the field prefix+id, because the game has no attribute with that id.
func errNoAttribute(prefix string, id sop.Attribute, house sop.House) error {
	return problem.Unknown(fmt.Sprintf("%s%.64s", prefix, id), "is not an attribute in this game, which has %s", orList(house.IDs()))
}

// checkAttributeNames refuses a name or an id that a player or a roster could take for something else.
func checkAttributeNames(own *events.HouseRulesSet) error {
	taken := map[string]sop.Attribute{}
	claim := func(field, word string, id sop.Attribute) error {
		key := cmp.Or(plain.Spelling(word), word)
		if other, is := taken[key]; is && other != id {
			return problem.Invalid(field, "must not be %q, because another attribute has or had that name", word)
		} else if spreadsheet.IsRosterHeading(word) {
			return problem.Invalid(field, "must not be %q, which heads another column of the roster", word)
		}
		taken[key] = id
		return nil
	}
	for _, a := range sop.Rulebook.Attributes {
		taken[plain.Spelling(a.Name)] = a.ID
	}
	var err error
	for i, extra := range own.ExtraAttributes {
		field := fmt.Sprintf("extra_attributes.%d.", i)
		err = cmp.Or(err, claim(field+"name", extra.Name, extra.ID), claim(field+"id", string(extra.ID), extra.ID))
	}
	for _, label := range own.Labels {
		err = cmp.Or(err, claim("labels."+string(label.ID), label.Name, label.ID))
	}
	return err
}

func (c HouseRules) setRates(own *events.HouseRulesSet) error {
	if c.HealingRates == nil {
		return nil
	}
	for i, rate := range c.HealingRates {
		field := fmt.Sprintf("healing_rates.%d.", i)
		if err := checkRange(field+"endurance", &rate.Endurance, 0, sop.MaxAttribute); err != nil {
			return err
		}
		if slices.ContainsFunc(c.HealingRates[:i], func(other events.HealingRate) bool { return other.Endurance == rate.Endurance }) {
			return problem.Invalid(field+"endurance", "must not be %d, as in another row", rate.Endurance)
		}
		if !sop.Rate(rate).Valid() {
			return problem.Invalid(field+"points", "must be 0.5, 1, 1.5 and so on up to %d, not %v", sop.MaxRate, rate.Points)
		}
	}
	own.HealingRates = slices.SortedFunc(slices.Values(c.HealingRates), func(a, b events.HealingRate) int { return a.Endurance - b.Endurance })
	if len(own.HealingRates) > 0 && own.HealingRates[0].Endurance != 0 {
		return problem.Invalid("healing_rates", "must have a row from 0, so that every character has a rate")
	}
	if slices.Equal(own.Healing(), sop.Rulebook.Healing) {
		own.HealingRates = nil
	}
	return nil
}

// setMoves applies c's moves. It checks even unchanged moves, since the game may no longer have their attributes.
func (c HouseRules) setMoves(own *events.HouseRulesSet) error {
	if c.Moves != nil {
		own.Moves = slices.Clone(c.Moves)
	}
	if err := checkCount("moves", len(own.Moves), sop.MaxMoves); err != nil {
		return err
	}
	ids := own.House().IDs()
	for i := range own.Moves {
		m, field := &own.Moves[i], fmt.Sprintf("moves.%d.", i)
		err := cmp.Or(needName(field+"name", &m.Name), needChoice(field+"attribute", m.Attribute, ids...), needAmount(field+"damage", &m.Damage))
		if err != nil {
			return err
		}
		if slices.ContainsFunc(own.Moves[:i], func(other events.Move) bool { return plain.Key(other.Name) == plain.Key(m.Name) }) {
			return problem.Invalid(field+"name", "must not be %q, which is another move's", m.Name)
		}
	}
	if slices.EqualFunc(own.Moves, sop.Rulebook.Moves, func(m events.Move, usual sop.Move) bool {
		return m == events.Move{Name: usual.Name, Attribute: usual.Attribute, Damage: usual.Damage}
	}) {
		own.Moves = nil
	}
	return nil
}
