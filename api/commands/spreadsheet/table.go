package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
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

	Columns []FileColumn
	Fields  []Column // what a column can be read as
	Asks    bool     // the errors are about which column is which, so that choices can mend them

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
	fields   []Column // in the template's order
	columns  vocabulary[Column]
	lists    []Column   // may be spread over several columns: Trait 1, Trait 2
	required [][]Column // a header needs one column from each of these groups
	// A file that has a column of the other rule set, and none that only this
	// rule set has, was made for another game.
	otherRuleset vocabulary[Column]
	thisRuleset  []Column

	attributes []Column // of a roster in SOP
	ownNames   bool     // a GM chose the name of some attribute

	fromForms bool // the headings may be the questions of an online form

	chosen map[string]Choice // by [choiceKey]; see [layout.with]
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
func readTable(file []byte, l *layout, choices []Choice) (*table, error) {
	l, err := l.with(choices)
	if err != nil {
		return nil, err
	}
	sheets, err := readSheets(file, l)
	if err != nil {
		return nil, err
	}
	sheets = slices.DeleteFunc(sheets, func(s sheet) bool { return len(s.rows) == 0 })
	s, err := l.pickSheet(sheets)
	if err != nil {
		return nil, err
	}
	header, body := l.cutHeader(s.rows)
	if len(header.cells) > maxColumns {
		return nil, fmt.Errorf("%w: it has more than %d columns; remove those not to import", ErrTooLarge, maxColumns)
	}
	t := &table{layout: l, header: header, date1904: s.date1904, columns: map[int]Column{}, traitNames: map[int]string{}}
	t.Fields, t.headings = l.fields, map[Column]string{}
	for _, other := range sheets {
		if other.name != s.name {
			t.warn(0, "", "only the sheet %.60q was read, not %.60q", s.name, other.name)
		}
	}
	if t.readHeader(body); len(t.Errors) > 0 {
		return t, nil
	}
	t.warnOfHiddenColumns(s.hiddenColumns)
	t.readBody(body)
	switch t.Rows = len(t.body); {
	case len(t.body) > l.maxRows:
		return nil, fmt.Errorf("%w: it has %d %s, and the limit is %d; split it in parts", ErrTooLarge, len(t.body), l.rows, l.maxRows)
	case len(t.body) == 0:
		t.warn(t.header.number, "", "there are no %s below this header", l.rows)
	}
	return t, nil
}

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
			t.warn(r.number, "", "the row says only %.60q, and was passed over as a heading: if it is one of the %s, fill in its other cells", subheading, t.layout.rows)
		case t.continuesLastRow(r):
			above := &t.body[len(t.body)-1]
			above.continued = append(above.continued, t.ownListCells(r)...)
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

// ownCells returns the cells that were typed in r itself.
func (t *table) ownCells(r row) []cell {
	return slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return c.mergedDown || t.isUnticked(c) })
}

// subheading returns the text of a row that can only be a heading for the rows below it, or else "". Such
// a row has one cell, which is merged across columns, or has words where a number belongs.
func (t *table) subheading(r row) string {
	own := t.ownCells(r)
	if len(own) != 1 {
		return ""
	}
	column := t.columns[own[0].index]
	if len(t.covered(own[0])) > 1 || (column == Badge || column == SlipNumber) && !strings.ContainsFunc(own[0].text, unicode.IsDigit) {
		return oneLine(own[0].text)
	}
	return ""
}

// continuesLastRow reports whether r only adds to the lists, notes or briefing of a character whose name is merged down into r.
func (t *table) continuesLastRow(r row) bool {
	if len(t.body) == 0 || !slices.ContainsFunc(r.cells, func(c cell) bool { return c.mergedDown && t.columns[c.index] == Name }) {
		return false
	}
	above := t.body[len(t.body)-1]
	return len(above.continued) < maxItems && !slices.ContainsFunc(r.cells, func(c cell) bool {
		at, filled := above.find(c.index)
		repeated := filled && above.cells[at].text == c.text
		return t.columns[c.index] != "" && !t.takesSeveralCells(c) && !repeated && !t.isUnticked(c)
	})
}

func (t *table) takesSeveralCells(c cell) bool {
	return t.columns[c.index] == Notes || t.columns[c.index] == Briefing || slices.Contains(t.layout.lists, t.columns[c.index])
}

func (t *table) ownListCells(r row) []cell {
	return slices.DeleteFunc(t.ownCells(r), func(c cell) bool { return !t.takesSeveralCells(c) })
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
