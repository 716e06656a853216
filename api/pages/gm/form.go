package gm

import (
	"maps"
	"regexp"
	"strings"
	"unicode"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/engine"
	"larpledger/api/pages"
	"larpledger/events"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/flip"
	"larpledger/rules/plain"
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
		said := reader(form{r.Fields, r, v})
		return said, r.Fields.Err()
	})
}

// A reader turns a form into a command.
type reader func(form) decide.Command

func always(command decide.Command) reader { return func(form) decide.Command { return command } }

// send commits a form's command, and returns its entry.
func send(r *pages.Request, reader reader) (view.Entry, error) {
	command, err := read(r, reader)
	if err != nil {
		return view.Entry{}, err
	}
	return pages.Send(r, command, func(v view.Viewer, done engine.Done) (view.Entry, error) { return v.Entry(done.Entry) })
}

// sendAndStay handles a form that stays on its page, and says what was recorded.
func sendAndStay(reader reader) pages.Handler {
	return func(r *pages.Request) error {
		entry, err := send(r, reader)
		if err != nil {
			return err
		}
		if entry.Contest != nil {
			return r.Done("", entry.Contest.Words().Verdict()+".")
		}
		return r.Done("", entry.Text)
	}
}

// sendAndSay is [sendAndStay] with a notice of its own.
func sendAndSay(notice text.Text, reader reader) pages.Handler {
	return func(r *pages.Request) error {
		command, err := read(r, reader)
		if err != nil {
			return err
		}
		if _, err := r.Send(command); err != nil {
			return err
		}
		return r.Done("", notice)
	}
}

// sendAndOpen handles a form that goes on to the page of its entry.
func sendAndOpen(reader reader) pages.Handler {
	return func(r *pages.Request) error {
		entry, err := send(r, reader)
		if err != nil {
			return err
		}
		return r.Done(r.URL("entries", entry.ID), "Recorded.")
	}
}

// mostSuggestions is how many characters are suggested for a name that fits several.
const mostSuggestions = 4

// find returns the one character that a badge, a name or part of one can mean,
// or else an id, the code on an unlisted character's badge, or a real name.
func find(v view.Viewer, typed string) (view.Sheet, error) {
	searched := v.Sheets(typed, everything).Items
	name := func(s view.Sheet) plain.Name { return plain.NameOf(s.Name) }
	// "Number 6" means a character of that name if there is one, and only otherwise badge 6.
	named := strings.ContainsFunc(typed, unicode.IsLetter) && len(plain.Closest(typed, plain.Alike, searched, name)) > 0
	if badge, err := spreadsheet.ParseSerial(typed); err == nil && !named {
		return v.SheetByBadge(badge)
	}
	found := plain.Closest(typed, plain.Part, searched, name)
	if len(found) == 0 {
		if sheet, err := v.Sheet(typed); err == nil {
			return sheet, nil
		}
		switch scanned := findCode(v, typed); {
		case scanned.Wearer != nil:
			return *scanned.Wearer, nil
		case scanned.Obstacle != nil:
			return view.Sheet{}, problem.NotFound("%s is the code of an obstacle, and not of a badge.", typed)
		}
		found = plain.Closest(typed, plain.Part, searched, func(s view.Sheet) plain.Name { return plain.NameOf(s.Player) })
	}
	switch len(found) {
	case 0:
		return view.Sheet{}, problem.NotFound("Nobody is called “%.60s”.", typed)
	case 1:
		return found[0], nil
	}
	var names []text.Text
	for _, s := range found[:min(len(found), mostSuggestions)] {
		names = append(names, text.Say("%s (%d)", text.Name(s.Name), s.Badge))
	}
	if more := len(found) - len(names); more > 0 {
		names = append(names, text.Say("%d more", more))
	}
	return view.Sheet{}, problem.Conflict("ambiguous", "That could be %s. Type the badge.", text.Join(" or ", names...))
}

// printedCode matches a code exactly as it is printed, so that a name which is being typed does not count as a wrong guess at a code.
var printedCode = regexp.MustCompile(`^[0-9A-Z]{4}-[0-9A-Z]{4}$`)

// findCode returns what a scanned code stands for. That is nothing if typed is not one of the game's codes.
func findCode(v view.Viewer, typed string) (found view.ScanResult) {
	if printedCode.MatchString(typed) {
		found, _ = v.Scan(typed)
	}
	return found
}

// A lookup is a character's field as it is being typed, and the character that it means so far.
type lookup struct {
	Field, Label, Typed string
	Sheet               *view.Sheet
	Problem             text.Text // why what is typed means nobody

	TakesObstacle bool
	Obstacle      *view.Obstacle // that is meant in place of a character
}

func lookUp(r *pages.Request, v view.Viewer, field, label string) lookup {
	return lookup{Field: field, Label: label, Typed: r.Fields.Text(field)}.resolved(v)
}

// resolved returns l with the character that it means, or else with the problem.
func (l lookup) resolved(v view.Viewer) lookup {
	if l.Typed == "" {
		return l
	}
	if sheet, err := find(v, l.Typed); err != nil {
		l.Problem = problem.From(err).Wording()
	} else {
		l.Sheet = &sheet
	}
	return l
}

func (f form) find(field, typed string) view.Sheet {
	if typed = strings.TrimSpace(typed); typed == "" {
		return view.Sheet{}
	}
	sheet, err := find(f.v, typed)
	if err != nil {
		f.Fail(problem.From(err).In(field))
	}
	return sheet
}

// character returns the id of the character that a field names, or "" if the form has no such field.
func (f form) character(field string) string {
	if f.Has(field) && !f.Bool(field) {
		f.Fail(problem.Missing(field, "type a badge, or part of a name"))
	}
	return f.find(field, f.Text(field)).ID
}

// splitCharacters returns the parts of a list with commas, or of a list of badges with spaces.
func splitCharacters(list string) []string {
	list = plain.Digits(list)
	if strings.Trim(list, "0123456789#, ") == "" {
		list = strings.ReplaceAll(list, " ", ",")
	}
	return keep(strings.Split(list, ","), func(part string) bool { return strings.TrimSpace(part) != "" })
}

// characters returns the ids of the characters that a field lists.
func (f form) characters(field string) (ids []string) {
	for _, typed := range splitCharacters(f.Text(field)) {
		if id := f.find(field, typed).ID; id != "" {
			ids = append(ids, id)
		}
	}
	f.CheckList(field, len(ids))
	return ids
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
