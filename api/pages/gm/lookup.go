package gm

import (
	"regexp"
	"strings"
	"unicode"

	"larpledger/api/commands/spreadsheet"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules/plain"
)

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
	Obstacle      *view.Obstacle // the obstacle that is meant in place of a character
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
