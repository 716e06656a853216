package pages

import (
	"cmp"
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
	Effects, Facts, Links, Proof templ.Component
	Ruling                       func(view.Ruling) templ.Component // in place of the plain form
	SheetLink                    func(character string) string     // where the name above a sheet leads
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

// A caseLink is a dispute or a ruling in a case's chain.
type caseLink struct {
	view.Header
	Dispute *view.Dispute
	Ruling  *view.Ruling
}

// chain returns the disputes and rulings that came before the case's entry, and the rest, each in the order of the ledger.
func (c CaseFile) chain() (before, after []caseLink) {
	var all []caseLink
	for _, dispute := range c.Disputes {
		all = append(all, caseLink{Header: dispute.Header, Dispute: &dispute})
	}
	for _, ruling := range c.Rulings {
		all = append(all, caseLink{Header: ruling.Header, Ruling: &ruling})
	}
	slices.SortFunc(all, func(a, b caseLink) int { return cmp.Compare(a.ID, b.ID) })
	if c.Origin != nil {
		all = slices.DeleteFunc(all, func(link caseLink) bool { return link.ID == c.Origin.ID })
	}
	i, _ := slices.BinarySearchFunc(all, c.Entry.ID, func(link caseLink, id events.Seq) int { return cmp.Compare(link.ID, id) })
	return all[:i], all[i:]
}

// receipted returns each entry that the case shows and that has a receipt, in the order of the ledger.
func (c CaseFile) receipted() []view.Header {
	headers := []view.Header{c.Entry.Header}
	if c.Origin != nil {
		headers = append(headers, c.Origin.Header)
	}
	for _, link := range slices.Concat(c.chain()) {
		headers = append(headers, link.Header)
	}
	slices.SortFunc(headers, func(a, b view.Header) int { return cmp.Compare(a.ID, b.ID) })
	headers = slices.CompactFunc(headers, func(a, b view.Header) bool { return a.ID == b.ID })
	return slices.DeleteFunc(headers, func(h view.Header) bool { return h.Receipt == nil })
}

// HeadBefore returns the ledger's head just before the entry.
func (c CaseFile) HeadBefore() events.Seq { return c.Entry.ID - 1 }
