package spreadsheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Remark is an error or a warning about a file.
type Remark struct {
	Row     int    // as a spreadsheet numbers it; 0 for the whole file
	Column  string // its heading, or else its letters; empty for the whole row
	Message string
}

func (r Remark) String() string {
	switch {
	case r.Row == 0:
		return r.Message
	case r.Column == "":
		return fmt.Sprintf("row %d: %s", r.Row, r.Message)
	}
	return fmt.Sprintf("row %d, column %s: %s", r.Row, r.Column, r.Message)
}

// A RowError is a fault in one row that stops the whole file from being read.
type RowError Remark

func (e RowError) Error() string { return Remark(e).String() }

// A Report holds the errors and the warnings about a file.
type Report struct {
	Rows             int // the number of rows that were read, good or bad
	Errors, Warnings []Remark

	headings map[Column]string
}

// Heading returns what the file calls a column.
func (r *Report) Heading(c Column) string { return cmp.Or(r.headings[c], string(c)) }

// A Column is a column's meaning, named by its heading in the templates.
type Column string

// A layout describes the columns of one kind of file.
type layout struct {
	rows     string // what a row holds, in the plural: "characters"
	maxRows  int
	columns  vocabulary[Column]
	lists    []Column   // may be spread over several columns: Trait 1, Trait 2
	required [][]Column // a header needs one column from each of these groups
	// A file that has a column of the other rule set, and none that only this
	// rule set has, was made for another game.
	otherRuleset vocabulary[Column]
	thisRuleset  []Column

	fromForms bool // the headings may be the questions of an online form
}

const (
	headerSearchRows = 50
	maxColumns       = 500
)

// firstCells returns as many of a row's cells as a header may have.
func (r row) firstCells() []cell { return r.cells[:min(len(r.cells), maxColumns)] }

// findHeader returns which of the top rows has the most known headings, and how many it has. Of rows that tie, the first wins.
func (l *layout) findHeader(rows []row) (index, known int) {
	for i, r := range rows[:min(len(rows), headerSearchRows)] {
		named := map[Column]bool{}
		for _, c := range r.firstCells() {
			named[l.column(c.text)] = true
		}
		if delete(named, ""); len(named) > known {
			index, known = i, len(named)
		}
	}
	return index, known
}

// A table is a header and the rows below it.
type table struct {
	Report
	layout     *layout
	header     row
	body       []row
	date1904   bool
	columns    map[int]Column // by the column's index; "" for a column that is passed over
	traitNames map[int]string // by the column's index: the one Trait that a column rates, as in "Traits [Hacking]"
}

// readTable returns an error if the file cannot be read, or has no header. Faults
// within the header go in the table's Errors, and the table then has no body.
func readTable(file []byte, l *layout) (*table, error) {
	sheets, err := readSheets(file, l)
	if err != nil {
		return nil, err
	}
	sheets = slices.DeleteFunc(sheets, func(s sheet) bool { return len(s.rows) == 0 })
	s, err := l.pickSheet(sheets)
	if err != nil {
		return nil, err
	}
	at, _ := l.findHeader(s.rows)
	if len(s.rows[at].cells) > maxColumns {
		return nil, fmt.Errorf("%w: it has more than %d columns; remove those not to import", ErrTooLarge, maxColumns)
	}
	t := &table{layout: l, header: s.rows[at], date1904: s.date1904, columns: map[int]Column{}, traitNames: map[int]string{}}
	t.headings = map[Column]string{}
	for _, other := range sheets {
		if other.name != s.name {
			t.warn(0, "", "only the sheet %.60q was read, not %.60q", s.name, other.name)
		}
	}
	if t.readHeader(); len(t.Errors) > 0 {
		return t, nil
	}
	t.warnOfHiddenColumns(s.hiddenColumns)
	t.readBody(s.rows[at+1:])
	switch t.Rows = len(t.body); {
	case len(t.body) > l.maxRows:
		return nil, fmt.Errorf("%w: it has %d %s, and the limit is %d; split it in parts", ErrTooLarge, len(t.body), l.rows, l.maxRows)
	case len(t.body) == 0:
		t.warn(t.header.number, "", "there are no %s below this header", l.rows)
	}
	return t, nil
}

// pickSheet returns the sheet whose header has the most known columns.
func (l *layout) pickSheet(sheets []sheet) (sheet, error) {
	if len(sheets) == 0 {
		return sheet{}, errors.New("the file is empty: save it again, and check that it has rows")
	}
	var best []sheet
	most := 1
	for _, s := range sheets {
		if _, known := l.findHeader(s.rows); known > most {
			best, most = []sheet{s}, known
		} else if known == most {
			best = append(best, s)
		}
	}
	switch len(best) {
	case 0:
		return sheet{}, RowError{sheets[0].rows[0].number, "", fmt.Sprintf(
			"there is no header: above the %s put a row that names the columns as the template does, such as %s", l.rows, l.required[0][0])}
	case 1:
		return best[0], nil
	}
	return sheet{}, fmt.Errorf("the sheets %.60q and %.60q both hold %s: hide the one not to import, or save each as a file of its own", best[0].name, best[1].name, l.rows)
}

func (t *table) readHeader() {
	var otherHeading string
	for i, column := range t.meanings() {
		c := t.header.cells[i]
		heading := fmt.Sprintf("%.60s", oneLine(c.text))
		t.columns[c.index] = column
		if _, trait := cutGridHeading(c.text); column == Traits {
			t.traitNames[c.index] = trait
		}
		for n := 1; n <= c.mergedRight && slices.Contains(t.layout.lists, column); n++ {
			t.columns[c.index+n] = column
		}
		switch {
		case column == "" && t.layout.otherRuleset[headingKey(c.text)] != "":
			otherHeading = heading
			fallthrough
		case column == "":
			t.warn(t.header.number, heading, "the column %q is not one that this game reads, and was passed over", heading)
		case !t.has(column):
			t.headings[column] = heading
		case !slices.Contains(t.layout.lists, column):
			t.fail(t.header.number, heading, "%q and %q both stand for %s: rename or remove one%s", t.headings[column], heading, column, duplicateHints[column])
		}
	}
	for _, choice := range t.layout.required {
		if !slices.ContainsFunc(choice, t.has) {
			t.fail(t.header.number, string(choice[0]), "the header has no column %s: add it, or start from the template", choice[0])
		}
	}
	if otherHeading != "" && !slices.ContainsFunc(t.layout.thisRuleset, t.has) {
		t.fail(t.header.number, otherHeading, "%q belongs to the other rule set, and there is no column %s: check the game, or start from its template", otherHeading, t.layout.thisRuleset[0])
	}
}

var duplicateHints = map[Column]string{Name: "; real names go under Player"}

func (t *table) warnOfHiddenColumns(hidden map[int]bool) {
	for _, c := range t.header.cells {
		if column := t.columns[c.index]; column != "" && hidden[c.index] {
			t.warn(t.header.number, t.Heading(column), "the column is hidden, and was read all the same: delete it to leave it out")
		}
	}
}

func (t *table) readBody(rows []row) {
	warned := false
	for _, r := range rows {
		if t.repeatsHeader(r) || t.onlyUnticked(r) {
			continue
		}
		stray := slices.IndexFunc(r.cells, func(c cell) bool { _, headed := t.columns[c.index]; return !headed })
		switch last, subheading := r.cells[len(r.cells)-1], t.subheading(r); {
		case r.width > 0 && last.index >= t.header.width:
			t.fail(r.number, columnLetters(last.index), "the row has more cells than the header: put quotation marks around text that holds the separator, or give this column a heading")
		case subheading != "":
			t.warn(r.number, "", "the row says only %.60q, and was passed over as a heading: if it is a character, give it a badge or an id", subheading)
		case slices.ContainsFunc(r.cells, func(c cell) bool { return t.columns[c.index] != "" }):
			if t.body = append(t.body, r); r.hidden {
				t.warn(r.number, "", "the row is hidden or filtered out, and was read all the same: delete it to leave it out")
			}
		default:
			t.warn(r.number, "", "the row has nothing in the columns that are read, and was passed over")
		}
		if stray >= 0 && !warned && len(t.Errors) == 0 {
			t.warn(r.number, columnLetters(r.cells[stray].index), "cells with no heading above them, such as this one, were passed over")
			warned = true
		}
		if len(t.Errors) > t.layout.maxRows {
			return
		}
	}
}

// repeatsHeader reports whether r is a second header, as where two tables were pasted together.
// A second header with its columns in another order is an error, since the rows below it would be misread.
func (t *table) repeatsHeader(r row) bool {
	named, moved := 0, false
	for _, c := range r.cells {
		column := t.layout.column(c.text)
		if at, headed := t.header.find(c.index); headed && strings.EqualFold(c.text, t.header.cells[at].text) {
			column = t.columns[c.index]
		}
		if column == "" && t.columns[c.index] != "" {
			return false
		}
		if column != "" {
			named++
			moved = moved || column != t.columns[c.index]
		}
	}
	if named < min(len(t.headings), 2) {
		return false
	}
	if moved {
		t.fail(r.number, "", "this header has other columns than that in row %d: make them the same, or import each table by itself", t.header.number)
	}
	return true
}

var groupWords = strings.Fields(`npcs pcs nscs pnjs players characters playercharacters nonplayercharacters
	cast maincast supportingcast extras crew staff gms monsters villains reserves`)

// subheading returns the text of a row that only names the group below it, such as "NPCs", or else "".
func (t *table) subheading(r row) string {
	own := slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return c.mergedDown || t.isUnticked(c) })
	if len(own) == 1 && (len(t.covered(own[0])) > 1 || slices.Contains(groupWords, headingKey(own[0].text))) {
		return oneLine(own[0].text)
	}
	return ""
}

// covered returns the columns in which a cell is displayed: several, if it is merged across them.
func (t *table) covered(c cell) (columns []Column) {
	for index := c.index; index <= c.index+c.mergedRight; index++ {
		if column := t.columns[index]; column != "" && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// onlyUnticked reports whether r is empty but for tick boxes, which
// spreadsheets save as FALSE all the way down.
func (t *table) onlyUnticked(r row) bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return !t.isUnticked(c) })
}

func (t *table) isUnticked(c cell) bool {
	return strings.EqualFold(c.text, "false") && t.columns[c.index] != Name
}

func (t *table) has(c Column) bool { return t.headings[c] != "" }

func (t *table) fail(row int, column, format string, args ...any) {
	t.Errors = append(t.Errors, Remark{row, column, fmt.Sprintf(format, args...)})
}

func (t *table) warn(row int, column, format string, args ...any) {
	t.Warnings = append(t.Warnings, Remark{row, column, fmt.Sprintf(format, args...)})
}

// readRows calls read for each row, and returns the results for the rows that had no error.
func readRows[T any](t *table, read func(*record) T) []T {
	var good []T
	for _, row := range t.body {
		before := len(t.Errors)
		if r := newRecord(t, row); len(t.Errors) == before {
			if value := read(r); len(t.Errors) == before {
				good = append(good, value)
			}
		}
	}
	return good
}
