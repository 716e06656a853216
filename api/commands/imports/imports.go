// Package imports turns a roster, or a file of paper slips or of findings, into
// commands, which package decide takes all together or not at all.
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
	"larpledger/rules"
)

// An Import is a command that brings in a file, all of it or none.
type Import interface {
	decide.Command
	// Tally sums up the import from the entries that it stored, which l must
	// hold. It needs no decision, so a repeated request is answered alike.
	Tally(l view.Ledger, entries []*projections.Entry) Tally
}

// A Tally counts the rows of an import.
type Tally struct {
	Created, Updated, Unchanged int
	Warnings                    []problem.Fault

	Characters []CharacterRow // of a roster
	Slips      []SlipRow
}

// An Outcome is what became of a row.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
)

// A CharacterRow is a row of a roster, as it was read.
type CharacterRow struct {
	Row           int        `json:"row"`
	Outcome       Outcome    `json:"outcome" enum:"created,updated,unchanged"`
	Sheet         view.Sheet `json:"sheet" doc:"As the import leaves it."`
	PlayerKeptOut bool       `json:"player_kept_out,omitzero" doc:"The row's real name is left out: see replace_players."`
}

// A SlipRow is a row of slips, as it was read.
type SlipRow struct {
	Row        int         `json:"row"`
	Outcome    Outcome     `json:"outcome" enum:"created,unchanged"`
	Slip       int         `json:"slip"`
	Entry      events.Seq  `json:"entry"`
	When       string      `json:"when" doc:"occurred_at for people, in the game's time zone."`
	OccurredAt events.Time `json:"occurred_at"`
	Text       text.Text   `json:"text" doc:"What happened, as played."`
	Winner     rules.Side  `json:"winner,omitzero" enum:"actor,opponent" doc:"Of a contest, as played."`
	WinnerName string      `json:"winner_name,omitzero"`
}

// An upload is a file that was read before its command, so as not to hold up the game.
type upload struct {
	decide.Composite `json:"-"`
	Digest           events.Hash `json:"digest"` // stands for the file in the command's fingerprint
	unreadable       error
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
	faults := inOrder(errs)
	first := spreadsheet.Remark(faults[0]).String()
	if len(errs) > 1 {
		first = fmt.Sprintf("the file has %d errors; the first is in %s", len(errs), first)
	}
	p := problem.New(http.StatusUnprocessableEntity, "invalid_file", "Nothing was imported: %s.", first)
	p.Errors = faults
	return p
}

func inOrder(remarks []spreadsheet.Remark) []problem.Fault {
	faults := make([]problem.Fault, len(remarks))
	for i, remark := range remarks {
		faults[i] = problem.Fault(remark)
	}
	slices.SortStableFunc(faults, func(a, b problem.Fault) int { return cmp.Compare(a.Row, b.Row) })
	return faults
}

// remarks gathers what deciding has to say about a file's rows.
type remarks struct {
	report *spreadsheet.Report
	found  []spreadsheet.Remark
}

func (r *remarks) add(row int, c spreadsheet.Column, format string, args ...any) {
	r.found = append(r.found, spreadsheet.Remark{Row: row, Column: r.report.Heading(c), Message: fmt.Sprintf(format, args...)})
}

// inRowVoice speaks of a command's fields as whoever wrote the file knows them.
func inRowVoice(p *problem.Problem) string {
	return strings.TrimSuffix(p.Reworded(text.Voice{Field: text.FieldInWords}).Detail, ".")
}

// fileTerms are the terms of a command that brings in a file.
func fileTerms(kind string, like decide.Command) decide.Terms {
	terms := like.Terms()
	terms.Kind, terms.Previewable = kind, true
	return terms
}

// refused notes a step's refusal against a row, with the JSON field that it
// names put as a column. It returns only an error that is not the row's fault.
func (r *remarks) refused(row int, err error, columnOf func(field string) spreadsheet.Column) error {
	if err == nil {
		return nil
	}
	p := problem.From(err)
	if p.Status >= http.StatusInternalServerError {
		return err
	}
	r.add(row, columnOf(p.Field), "%s", inRowVoice(p))
	return nil
}

// verdict returns the problem for the file's own errors and those found since.
func (r *remarks) verdict() error { return refuseFile(slices.Concat(r.report.Errors, r.found)) }

// warnings returns the file's own warnings and the remarks made since.
func (r *remarks) warnings() []problem.Fault {
	return inOrder(slices.Concat(r.report.Warnings, r.found))
}
