package pages

import (
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"larpledger/events"
	"larpledger/projections/view"
)

// casePart is how much of each of its lists a case file shows at once. Everyone is a party to a tick, and may dispute it.
const casePart = 50

// A CaseFile is one part of a case, for [Case] to show. Nearly every case has only one part.
type CaseFile struct {
	view.CaseFile // with that part of each list
	Whole         view.CaseFile
	Sheets        []SheetBefore

	Part, Parts    int    // from 1
	Earlier, Later string // links to the parts beside it
}

// CaseExtras are what the audit adds to a case: its links, and what only staff see. Any of them may be nil.
type CaseExtras struct {
	Effects, Facts, Links templ.Component
	Rulings               templ.Component               // in place of the plain list
	SheetLink             func(character string) string // where the name above a sheet leads
}

// A SheetBefore is a party's sheet just before an entry.
type SheetBefore struct {
	Known     view.Sheet
	Corrected *view.Sheet // if that differs
}

// CaseFileOf returns the part of a case that ?part= names, or else the part that has the dispute which was asked for.
func CaseFileOf(r *Request, whole view.CaseFile) CaseFile {
	longest := max(len(whole.Before), len(whole.Calls), len(whole.Disputes), len(whole.Rulings), len(whole.Findings), 1)
	c := CaseFile{CaseFile: whole, Whole: whole, Part: r.Fields.Int("part"), Parts: (longest-1)/casePart + 1}
	if c.Part < 1 || c.Part > c.Parts {
		c.Part = max(slices.IndexFunc(whole.Disputes, func(d view.Dispute) bool { return d.ID == whole.Subject.ID }), 0)/casePart + 1
	}
	c.Earlier, c.Later = c.linkTo(r, c.Part-1), c.linkTo(r, c.Part+1)
	c.Before, c.Corrected, c.Calls = partOf(c.Before, c.Part), partOf(c.Corrected, c.Part), partOf(c.Calls, c.Part)
	c.Disputes, c.Rulings, c.Findings = partOf(c.Disputes, c.Part), partOf(c.Rulings, c.Part), partOf(c.Findings, c.Part)
	for i, known := range c.Before {
		if known.Status == "" { // a player sees only the name of the other side
			continue
		}
		before := SheetBefore{Known: known}
		if corrected := c.Corrected[i]; corrected.Summary() != known.Summary() {
			before.Corrected = &corrected
		}
		c.Sheets = append(c.Sheets, before)
	}
	return c
}

func partOf[T any](list []T, part int) []T {
	return list[min((part-1)*casePart, len(list)):min(part*casePart, len(list))]
}

// linkTo returns r's own address with another part, or "" if there is no such part.
func (c CaseFile) linkTo(r *Request, part int) string {
	if part < 1 || part > c.Parts {
		return ""
	}
	query := r.Request.URL.Query()
	query.Set("part", strconv.Itoa(part))
	return r.Request.URL.Path + "?" + query.Encode()
}

// HeadBefore returns the ledger's head just before the entry.
func (c CaseFile) HeadBefore() events.Seq { return c.Entry.ID - 1 }
