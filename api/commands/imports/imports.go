// Package imports turns a roster, or a file of paper slips or of findings, into
// commands. Package decide stores all of a file's commands, or none.
package imports

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"larpledger/api/commands/decide"
	"larpledger/api/commands/spreadsheet"
	"larpledger/events"
	"larpledger/projections"
	"larpledger/projections/problem"
	"larpledger/projections/text"
	"larpledger/projections/view"
)

// An Import is a command that brings in a file, all of it or none.
type Import interface {
	decide.Command
	// Tally says what became of the file's rows, from the entries that the import stored, which l must hold. It uses nothing
	// from the decision, so a repeated request gets the same answer as the first. [ImportedBy] adds the effects on the game.
	Tally(l view.Ledger, entries []*projections.Entry) Imported
	check() error
}

// A Spreadsheet is an [Import] of a roster or of slips.
type Spreadsheet interface {
	Import
	// Report tells how the file was read, before any of it was checked against the game.
	Report() spreadsheet.Report
}

// The limits on what is said of one file. An import checks no more rows once it has found too many errors.
const (
	MaxErrors   = 200
	maxWarnings = 1000
)

// An upload is what all imports have in common. The file is read before its command
// is decided, so that the reading does not hold the game's lock.
type upload struct {
	decide.Composite `json:"-"`
	Digest           events.Hash `json:"digest"` // stands for the file in the command's fingerprint
	unreadable       error       // why the file could not be read, or nil
}

func newUpload(file []byte, unreadable error) upload {
	return upload{Digest: sha256.Sum256(file), unreadable: unreadable}
}

// check refuses a file that could not be read at all.
func (u upload) check() error {
	if u.unreadable == nil {
		return nil
	}
	if errors.Is(u.unreadable, spreadsheet.ErrTooLarge) {
		return problem.TooLarge("Nothing was imported, because %v.", u.unreadable)
	}
	if errors.Is(u.unreadable, spreadsheet.ErrEncoding) {
		return errEncoding("Nothing was imported, because the file is not in UTF-8, and its letters could be misread. " +
			"In your spreadsheet, save it as .xlsx or as CSV UTF-8. Or name its encoding, as in charset=windows-1252 or --charset windows-1252.")
	}
	if errors.Is(u.unreadable, spreadsheet.ErrChoice) {
		return problem.Invalid("column", "%v", u.unreadable)
	}
	if at, ok := errors.AsType[spreadsheet.RowError](u.unreadable); ok {
		return refuseFile([]spreadsheet.Remark{spreadsheet.Remark(at)})
	}
	return refuseFile([]spreadsheet.Remark{{Message: u.unreadable.Error()}})
}

// refuseFile returns the problem for a file's errors, or nil for none.
func refuseFile(errs []spreadsheet.Remark) error {
	if len(errs) == 0 {
		return nil
	}
	faults := sortedByRow(errs)
	first := spreadsheet.Remark(faults[0]).String()
	if len(errs) > MaxErrors {
		faults = faults[:MaxErrors]
		first = fmt.Sprintf("the file has more than the %d errors that are listed; the first is in %s", MaxErrors, first)
	} else if len(errs) > 1 {
		first = fmt.Sprintf("the file has %d errors; the first is in %s", len(errs), first)
	}
	p := problem.New(http.StatusUnprocessableEntity, "invalid_file", "Nothing was imported: %s.", first)
	p.Errors = faults
	return p
}

func sortedByRow(remarks []spreadsheet.Remark) []problem.Fault {
	faults := make([]problem.Fault, len(remarks))
	for i, remark := range remarks {
		faults[i] = problem.Fault(remark)
	}
	slices.SortStableFunc(faults, func(a, b problem.Fault) int { return cmp.Compare(a.Row, b.Row) })
	return faults
}

// remarks gathers the errors or warnings that come from checking a file's rows against the game.
type remarks struct {
	report *spreadsheet.Report
	found  []spreadsheet.Remark
}

func (r *remarks) add(row int, c spreadsheet.Column, format string, args ...any) {
	r.found = append(r.found, spreadsheet.Remark{Row: row, Column: r.report.Heading(c), Message: fmt.Sprintf(format, args...)})
}

// rowMessage returns a problem's detail with the JSON fields in plain words, for someone who wrote a file.
func rowMessage(p *problem.Problem) string {
	return strings.TrimSuffix(p.Reworded(text.Voice{Field: text.FieldInWords}).Detail, ".")
}

// fileTerms returns the terms of an import: those of the command like, under another kind, and with a preview.
func fileTerms(kind string, like decide.Command) decide.Terms {
	terms := like.Terms()
	terms.Kind, terms.Previewable, terms.Bulky = kind, true, true
	return terms
}

// addRefusal records a step's refusal as an error in a row, in the column that the refused
// field came from. It returns err only if the fault is the server's and not the row's.
func (r *remarks) addRefusal(row int, err error, columnOf func(field string) spreadsheet.Column) error {
	if err == nil {
		return nil
	}
	p := problem.From(err)
	if p.Status >= http.StatusInternalServerError {
		return err
	}
	r.add(row, columnOf(p.Field), "%s", rowMessage(p))
	return nil
}

// refusal returns one problem for the errors found in reading the file and those added to r, or nil for none.
func (r *remarks) refusal() error {
	errs := slices.Concat(r.report.Errors, r.found)
	for i := 0; r.report.Asks && i < len(errs); i++ {
		errs[i].Message += ", as in column=HEADING:FIELD or --column HEADING:FIELD"
	}
	return refuseFile(errs)
}

// tooMany reports whether the file has more errors than its refusal will list.
func (r *remarks) tooMany() bool { return len(r.report.Errors)+len(r.found) > MaxErrors }

// warnings returns the warnings found in reading the file, and those added to r.
func (r *remarks) warnings() []problem.Fault {
	warnings := sortedByRow(slices.Concat(r.report.Warnings, r.found))
	if more := len(warnings) - maxWarnings; more > 0 {
		return append(warnings[:maxWarnings], problem.Fault{Message: fmt.Sprintf("the warnings about later rows, %d in all, are not listed", more)})
	}
	return warnings
}
