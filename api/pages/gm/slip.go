package gm

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"larpledger/api/commands/imports"
	"larpledger/api/commands/spreadsheet"
	"larpledger/api/pages"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
	"larpledger/rules"
	"larpledger/rules/plain"
)

const numberColumn = string(spreadsheet.SlipNumber)

// The fields that name characters.
var (
	actorColumn    = string(spreadsheet.SideColumn(rules.Actor, ""))
	opponentColumn = string(spreadsheet.SideColumn(rules.Opponent, ""))
	patientColumn  = string(spreadsheet.Patient)
)

// A slipKind says what a paper slip records. All but a contest are named by a field of the query.
type slipKind string

const (
	contestSlip slipKind = ""
	healthSlip  slipKind = "health" // damage, healing or care
	coinSlip    slipKind = "coin"   // a dispute that a real coin settled
)

// slipLink leads to the form for a slip. number may be empty.
func slipLink(r *pages.Request, number string, kind slipKind) string {
	link := pages.WithQuery(r.Link("record", "slip"), numberColumn, number)
	if kind == contestSlip {
		return link
	}
	return pages.WithQuery(link, string(kind), 1)
}

type slipForm struct {
	Kind    slipKind
	Number  string // what the field starts with
	Sides   [2]lookup
	Patient lookup
	Latest  []typedSlip
}

type typedSlip struct {
	view.Entry
	Effects effects
}

func gatherSlip(r *pages.Request, v view.Viewer) (slipForm, error) {
	s := slipForm{
		Number:  r.Fields.Text(numberColumn),
		Sides:   [2]lookup{lookUp(r, v, actorColumn, actorColumn), lookUp(r, v, opponentColumn, opponentColumn)},
		Patient: lookUp(r, v, patientColumn, patientColumn),
	}
	for _, kind := range []slipKind{coinSlip, healthSlip} {
		if r.Fields.Bool(string(kind)) {
			s.Kind = kind
		}
	}
	if s.Kind == contestSlip {
		s.Sides[1] = s.Sides[1].orObstacle(v)
	}
	latest, err := v.Entries(view.EntryFilter{Kinds: view.PlayKinds()}, newest(r, pageLength))
	if err != nil {
		return s, err
	}
	for _, e := range queueOf(keep(latest.Items, func(e view.Entry) bool { return e.Slip != 0 })).Items {
		effects, err := effectsOf(v, e)
		if err != nil {
			return s, err
		}
		s.Latest = append(s.Latest, typedSlip{e, effects})
	}
	return s, nil
}

const severalObstacles text.Text = "That could be several obstacles. Type more of the name."

// orObstacle lets l mean an obstacle too: by its code, by its whole name, unless a character has that name, or by a part
// that fits no character. A slip may be from before its obstacle was withdrawn.
func (l lookup) orObstacle(v view.Viewer) lookup {
	obstacles, _ := v.Obstacles(everything) // staff see every obstacle
	l.TakesObstacle = len(obstacles.Items) > 0
	if l.Typed == "" || plain.Number(l.Typed) != 0 {
		return l
	}
	if i := slices.IndexFunc(obstacles.Items, func(o view.Obstacle) bool { return o.Code == l.Typed }); i >= 0 {
		l.Sheet, l.Problem, l.Obstacle = nil, "", &obstacles.Items[i]
		return l
	}
	fit := plain.Part
	if characters := v.Sheets(l.Typed, everything).Items; len(characters) > 0 {
		fit = plain.Alike
		if len(plain.Closest(l.Typed, fit, characters, func(s view.Sheet) plain.Name { return plain.NameOf(s.Name) })) > 0 {
			return l
		}
	}
	found := plain.Closest(l.Typed, fit, obstacles.Items, func(o view.Obstacle) plain.Name { return plain.NameOf(o.Name) })
	switch {
	case len(found) == 0:
	case slices.ContainsFunc(found, func(o view.Obstacle) bool { return o.Name != found[0].Name }):
		l.Problem = severalObstacles
	default:
		l.Sheet, l.Problem, l.Obstacle = nil, "", &found[0]
	}
	return l
}

// slipCell returns a field as a file of slips must give it. In a file, part of a name is not enough.
func (f form) slipCell(column string) string {
	typed := f.Text(column)
	if typed == "" || column != actorColumn && column != opponentColumn && column != patientColumn {
		return typed
	}
	if column == opponentColumn && !f.Has(string(spreadsheet.Question)) {
		switch l := lookUp(f.r, f.v, column, "").orObstacle(f.v); {
		case l.Obstacle != nil:
			return l.Obstacle.Name
		case l.Problem == severalObstacles:
			f.Fail(problem.Conflict("ambiguous", "%s", l.Problem).In(column))
		}
	}
	return fmt.Sprint("#", f.find(column, typed).Badge)
}

// readSlip makes a file of one row from fields that are named as its columns. So
// a slip means the same typed or imported, and counts once if it comes both ways.
func readSlip(f form) imports.Import {
	var header, row []string
	for _, column := range slices.Sorted(maps.Keys(f.r.PostForm)) {
		if strings.HasPrefix(column, "_") || column == anywayField {
			continue
		}
		header, row = append(header, column), append(row, f.slipCell(column))
	}
	slips := imports.NewSlips(spreadsheet.CSV(header, row), f.v.Phase(), f.v.Now)
	if f.Bool(anywayField) {
		return slips
	}
	return slips.RefusingWarnings()
}

// recordSlip leads to an empty form with the next number, for the next slip in the pile.
// The script does not wait for that, and empties the form itself.
func recordSlip(r *pages.Request) error {
	command, err := read(r, readSlip)
	if err != nil {
		return err
	}
	imported, err := pages.Send(r, command, importedBy(command))
	if err != nil {
		return asFieldProblem(problem.From(err))
	}
	number, _ := spreadsheet.ParseSerial(r.Fields.Text(numberColumn)) // the import has read it
	notice := text.Say("Slip %d is recorded.", number)
	if imported.Created == 0 {
		notice = text.Say("Slip %d was in the ledger already, and counts once.", number)
	}
	for _, overruled := range imported.Overruled {
		notice += " " + overruled.ByRules
	}
	kind := contestSlip
	if r.Fields.Has(patientColumn) {
		kind = healthSlip
	} else if r.Fields.Has(string(spreadsheet.Question)) {
		kind = coinSlip
	}
	return r.Done(slipLink(r, strconv.Itoa(number+1), kind), notice)
}

// asFieldProblem turns the refusal of a file into a refusal of the first field at fault.
func asFieldProblem(p *problem.Problem) error {
	if p.Code == imports.Doubtful {
		return errDoubtful(p.Wording())
	}
	if len(p.Errors) == 0 {
		return p
	}
	fault := p.Errors[0]
	return problem.New(p.Status, p.Code, "Not recorded: %s.", fault.Message).In(fault.Column)
}
