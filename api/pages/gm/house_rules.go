package gm

import (
	"maps"
	"slices"

	"larpledger/api/commands/decide"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/sop"
)

// The page of house rules puts each change in its own address as it is typed, and the server draws the preview from that.
//
// The address also says, in "after", which rules the GM began from. A refresh cannot change that. So if
// another GM saves meanwhile, the page says so, and the form is refused until this GM has seen it.

func houseRulesRoutes(route pages.Router) {
	route.GET("/g/:game/game/rules", showHouseRules)
	route.POST("/g/:game/game/rules", saveHouseRules)
}

// A rulesPage is what the page of house rules shows. The request's fields have what the form says.
type rulesPage struct {
	After    events.Seq
	Rival    *view.Entry // the entry that has changed the rules since After, or nil
	Typed    typedRules
	Proposed sop.House
}

func showHouseRules(r *pages.Request) error {
	if !r.Game.Has().Attributes {
		return problem.NotFound("%s has no house rules.", r.Game.Has().Name)
	}
	p, err := pages.Read(r, func(v view.Viewer) (rulesPage, error) {
		r.Game = v.Game() // the form's values must be those of the entry that is named here
		latest := v.Phase().HouseSet
		if !r.Fields.Has("after") || r.Fields.Seq("after") >= latest {
			return rulesPage{After: max(latest, 1)}, nil
		}
		rival, err := v.Entry(latest)
		return rulesPage{After: r.Fields.Seq("after"), Rival: &rival}, err
	})
	if err != nil {
		return err
	}
	if !r.Fields.Has("after") {
		return r.Redirect(pages.WithQuery(r.Link("game", "rules"), "after", p.After))
	}
	r.Fields.Default(savedRules(r))
	p.Typed = readRules(r.Fields, !r.Game.Played) // a number that is half typed is not an error
	p.Proposed = p.Typed.house(r)
	return r.Render(houseRulesPage(r, p))
}

func saveHouseRules(r *pages.Request) error {
	f := r.Fields
	typed := readRules(f, f.Has(budgetField))
	if err := f.Err(); err != nil {
		return err
	}
	change := decide.ChangeSettings{Settings: decide.Settings{HouseRules: typed.HouseRules}, After: new(max(f.Seq("after"), f.Seq("seen")))}
	notice, err := pages.Send(r, change, func(_ view.Viewer, done engine.Done) (text.Text, error) {
		return pages.Either[text.Text](done.Entry != 0, "The house rules are saved.", "Nothing was changed."), nil
	})
	if err != nil {
		return typed.inForm(problem.From(err))
	}
	return r.Done(r.URL("game", "rules"), notice)
}

// rowsOf returns how many rows of a list to show: each that is or was filled in, and then an empty one.
func rowsOf(f *pages.Fields, list, column string, most int) int {
	rows := 1
	for row := range most {
		if f.Has(cellField(list, row, column)) {
			rows = row + 1
		}
		if f.Bool(cellField(list, row, column)) {
			rows = row + 2
		}
	}
	return min(rows, most)
}

// roomForExtras returns how many new attributes the form has room for.
func roomForExtras(r *pages.Request) int {
	kept := slices.DeleteFunc(slices.Clone(r.Game.House.Extra()), func(a sop.Named) bool { return !r.Fields.Bool(labelField(a.ID)) })
	return sop.MaxExtraAttributes - len(kept)
}

// attributeChoice is a move's attribute. It still lists an attribute that is being taken away, so that no other takes its place unseen.
func (p rulesPage) attributeChoice(r *pages.Request, field string) *pages.Field {
	choice := liveField(r, pages.Select, "Attribute", field)
	add := func(value, name string) { choice.Option(value, text.Isolate(name)) }
	for _, saved := range r.Game.House.Attributes {
		add(string(saved.ID), pages.Either(p.Proposed.Has(saved.ID), p.Proposed.Attribute(saved.ID).Name, saved.Name))
	}
	for row := range sop.MaxExtraAttributes {
		if id, named := p.Typed.newIDs[newAttributeValue(row)]; named {
			add(newAttributeValue(row), p.Proposed.Attribute(id).Name)
		}
	}
	return choice
}

// sampleSheet is a human whose points are shared out evenly.
func sampleSheet(house sop.House) view.Sheet {
	points, count := map[sop.Attribute]int{}, len(house.Attributes)
	for i, id := range house.IDs() {
		points[id] = max(min((min(house.Budget, sop.MaxBudget)+count-1-i)/count, house.Most, sop.MaxAttribute), 0)
	}
	attributes := events.SomeAttributesOf(maps.All(points)).Over(events.Attributes{})
	return view.Sheet{Health: &view.Health{Attributes: attributes, Current: attributes}}
}
