package gm

import (
	"maps"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/sop"
)

// A form is what a GM sent, with a view of the game, which is needed to read
// characters and times as people type them.
type form struct {
	*pages.Fields
	r *pages.Request
	v view.Viewer
}

// read returns what a form says, or the fault in its first field that has one.
func read[T any](r *pages.Request, reader func(form) T) (T, error) {
	return pages.Read(r, func(v view.Viewer) (T, error) {
		value := reader(form{r.Fields, r, v})
		return value, r.Fields.Err()
	})
}

// occurredAt reads a time as a paper slip may give it, or 0 for now.
func (f form) occurredAt() events.Time {
	const field = "occurred_at"
	if !f.Bool(field) {
		return 0
	}
	moment, err := imports.SpanOf(f.v.Phase(), f.v.Now).Moment(f.Text(field))
	if err != nil {
		f.Fail(problem.Invalid(field, "is unclear: %v", err))
		return 0
	}
	return events.At(moment)
}

// anywayField is the box that a GM ticks to record something in spite of a warning.
const anywayField = "anyway"

// errDoubtful refuses a form with a warning, because only a ruling could undo the entry.
func errDoubtful(warning text.Text) error {
	return problem.Conflict(imports.Doubtful, "Not recorded yet. %s Correct it, or tick “It is right as typed”.", warning).In(anywayField)
}

// checkTraitSpelling warns of a Trait that may be a misspelling of one that the character has.
func (f form) checkTraitSpelling(character, trait string) {
	sheet, _ := f.v.Sheet(character) // an unknown character has no Traits to compare with
	if warning := sheet.NearTrait(trait); warning != "" && !f.Bool(anywayField) {
		f.Fail(errDoubtful(warning))
	}
}

func (f form) paper() decide.Paper {
	return decide.Paper{OccurredAt: f.occurredAt(), Slip: f.Number("slip")}
}

// optional returns nil for a field that the form does not have.
func (f form) optional(field string) *string {
	if !f.Has(field) {
		return nil
	}
	return new(f.Text(field))
}

// optionalBool is [form.optional] for a box.
func (f form) optionalBool(field string) *bool {
	if !f.Has(field) {
		return nil
	}
	return new(f.Bool(field))
}

// attributes returns the attributes that are filled in, or nil for none.
func (f form) attributes() *events.SomeAttributes {
	values := map[sop.Attribute]int{}
	for _, id := range f.v.House().IDs() {
		if value := f.Number("attributes." + string(id)); value != nil {
			values[id] = *value
		}
	}
	if len(values) == 0 {
		return nil
	}
	return events.SomeAttributesOf(maps.All(values))
}

// traits reads a list in the roster's notation, or nil if the form has none.
func (f form) traits() flip.Traits {
	if !f.Has("traits") {
		return nil
	}
	traits, err := spreadsheet.ParseTraits(f.Text("traits"))
	if err != nil {
		f.Fail(problem.Invalid("traits", "cannot be read: %v", err))
	}
	return traits
}
