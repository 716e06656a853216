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
	latest, err := v.Entries(view.EntryFilter{}, newest(r, pageLength))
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

// readSlip makes a file of one row from fields that are named as its columns. So
// a slip means the same typed or imported, and counts once if it comes both ways.
func readSlip(f form) imports.Import {
	var header, row []string
	for _, column := range slices.Sorted(maps.Keys(f.r.PostForm)) {
		if strings.HasPrefix(column, "_") || column == anywayField {
			continue
		}
		cell := f.Text(column)
		if cell != "" && (column == actorColumn || column == opponentColumn || column == patientColumn) {
			cell = fmt.Sprint("#", f.find(column, cell).Badge) // in a file, part of a name is not enough
		}
		header, row = append(header, column), append(row, cell)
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
	imported, err := pages.Send(r, command, summary(command))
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
