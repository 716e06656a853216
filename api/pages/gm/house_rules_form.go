package gm

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/rules/plain"
	"larpledger/rules/sop"
)

// The form's fields have the names that the command's refusals use.
const (
	budgetField = "house_rules.budget"
	mostField   = "house_rules.most"
	extrasList  = "house_rules.extra_attributes"
	ratesList   = "house_rules.healing_rates"
	movesList   = "house_rules.moves"

	// savedExtraField is hidden, and has the id and the first name of an extra attribute that the game has already.
	savedExtraField = "extra"
)

// mostRates is a row for each Endurance that a character can have.
const mostRates = sop.MaxAttribute + 1

func labelField(id sop.Attribute) string { return "house_rules.labels." + string(id) }

func cellField(list string, row int, column string) string {
	return fmt.Sprintf("%s.%d.%s", list, row, column)
}

// savedRules returns what the form says when nothing in it is changed.
func savedRules(r *pages.Request) url.Values {
	house, own := r.Game.House, r.Game.HouseRules
	fields := url.Values{budgetField: {strconv.Itoa(house.Budget)}, mostField: {strconv.Itoa(house.Most)}}
	for _, a := range house.Attributes {
		fields.Set(labelField(a.ID), a.Name)
	}
	for _, extra := range own.ExtraAttributes {
		fields.Add(savedExtraField, string(extra.ID)+" "+extra.Name)
	}
	for row, rate := range house.Healing {
		fields.Set(cellField(ratesList, row, "endurance"), strconv.Itoa(rate.Endurance))
		fields.Set(cellField(ratesList, row, "points"), fmt.Sprint(rate.Points))
	}
	for row := range sop.MaxMoves {
		fields.Set(cellField(movesList, row, "attribute"), string(house.Attributes[0].ID))
	}
	for row, m := range house.Moves {
		fields.Set(cellField(movesList, row, "name"), m.Name)
		fields.Set(cellField(movesList, row, "attribute"), string(m.Attribute))
		fields.Set(cellField(movesList, row, "damage"), strconv.Itoa(m.Damage))
	}
	return fields
}

// typedRules are house rules as the form has them.
type typedRules struct {
	decide.HouseRules
	// newIDs has the id of each new attribute, by the value that stands for it in a move's row.
	newIDs map[string]sop.Attribute
	// origins has the form's field for each field of the command's lists, which leave out the form's empty rows.
	origins map[string]string
}

// newAttributeValue stands for a new attribute in a move's row. The attribute's id changes as its name is typed.
func newAttributeValue(row int) string { return fmt.Sprint("new ", row) }

// readRules reads the form. Unless beforePlay is true, it leaves out the rules that cannot change once something is played.
func readRules(f *pages.Fields, beforePlay bool) typedRules {
	t := typedRules{newIDs: map[string]sop.Attribute{}, origins: map[string]string{}}
	t.Labels = map[sop.Attribute]string{}
	for _, id := range sop.Rulebook.IDs() {
		t.Labels[id] = f.Text(labelField(id))
	}
	t.readExtras(f, beforePlay)
	if beforePlay {
		t.Attributes, t.Totals = events.HouseRule(f.Text("house_rules.attributes")), events.HouseRule(f.Text("house_rules.totals"))
		t.Budget, t.Most = cmp.Or(f.Number(budgetField), new(sop.Rulebook.Budget)), cmp.Or(f.Number(mostField), new(sop.Rulebook.Most))
		t.readRates(f)
	}
	t.readMoves(f)
	return t
}

// readExtras gives an attribute that the game has already its new name as a label, which can change at any time.
func (t *typedRules) readExtras(f *pages.Fields, beforePlay bool) {
	extras, taken := []events.AttributeName{}, map[sop.Attribute]bool{}
	add := func(extra events.AttributeName, field string) {
		t.origins[cellField(extrasList, len(extras), "name")], t.origins[cellField(extrasList, len(extras), "id")] = field, field
		extras = append(extras, extra)
	}
	for _, saved := range f.List(savedExtraField) {
		word, name, _ := strings.Cut(saved, " ")
		id := sop.Attribute(word)
		if taken[id] = true; f.Bool(labelField(id)) {
			t.Labels[id] = f.Text(labelField(id))
			add(events.AttributeName{ID: id, Name: name}, labelField(id))
		}
	}
	if !beforePlay {
		return
	}
	for row := range sop.MaxExtraAttributes {
		if field := cellField(extrasList, row, "name"); f.Bool(field) {
			id := decide.NewAttributeID(f.Text(field), func(id sop.Attribute) bool { return taken[id] || sop.Rulebook.Has(id) })
			taken[id], t.newIDs[newAttributeValue(row)] = true, id
			add(events.AttributeName{ID: id, Name: f.Text(field)}, field)
		}
	}
	t.ExtraAttributes = extras
}

// cell returns the form's field for one cell. It notes that the form's row is the nth item of the command's list.
func (t *typedRules) cell(list string, row, nth int, column string) string {
	field := cellField(list, row, column)
	t.origins[cellField(list, nth, column)] = field
	return field
}

func (t *typedRules) readRates(f *pages.Fields) {
	t.HealingRates = []events.HealingRate{}
	for row := range mostRates {
		from, points := t.cell(ratesList, row, len(t.HealingRates), "endurance"), t.cell(ratesList, row, len(t.HealingRates), "points")
		switch {
		case f.Bool(from):
			t.HealingRates = append(t.HealingRates, events.HealingRate{Endurance: f.Int(from), Points: readPoints(f, points)})
		case f.Bool(points):
			f.Fail(problem.Missing(from, "fill it in, or empty the whole row"))
		}
	}
}

// readPoints takes a comma for a decimal point, since many phones' number keys have only the comma.
func readPoints(f *pages.Fields, field string) float64 {
	points, err := strconv.ParseFloat(strings.ReplaceAll(plain.Digits(f.Text(field)), ",", "."), 64)
	if err != nil || !(points >= 0 && points <= sop.MaxRate) {
		f.Fail(problem.Invalid(field, "must be 0.5, 1, 1.5 and so on up to %d", sop.MaxRate))
	}
	return points
}

func (t *typedRules) readMoves(f *pages.Fields) {
	t.Moves = []events.Move{}
	for row := range sop.MaxMoves {
		cell := func(column string) string { return t.cell(movesList, row, len(t.Moves), column) }
		if name, chosen := f.Text(cell("name")), f.Text(cell("attribute")); name != "" {
			t.Moves = append(t.Moves, events.Move{Name: name, Attribute: cmp.Or(t.newIDs[chosen], sop.Attribute(chosen)), Damage: f.Int(cell("damage"))})
		}
	}
}

// inForm points a refusal of the command at the form's own field.
func (t typedRules) inForm(refused *problem.Problem) error {
	field, moved := t.origins[refused.Field]
	if !moved {
		return refused
	}
	return refused.Reworded(text.Voice{Field: func(string) (text.Text, bool) { return text.Plain(field), false }}).In(field)
}

// house returns the rules that the game would have, whether or not they would be accepted.
func (t typedRules) house(r *pages.Request) sop.House {
	saved := r.Game.HouseRules
	own := events.HouseRulesSet{Budget: saved.Budget, Most: saved.Most, ExtraAttributes: saved.ExtraAttributes, Moves: t.Moves}
	if t.Budget != nil {
		own.Budget, own.Most, own.ExtraAttributes = *t.Budget, *t.Most, t.ExtraAttributes
	}
	for id, name := range t.Labels {
		if name != "" {
			own.Labels = append(own.Labels, events.AttributeName{ID: id, Name: name})
		}
	}
	return own.House()
}
