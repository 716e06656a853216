package spreadsheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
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

// A RowError names the row that keeps a whole file from being read.
type RowError Remark

func (e RowError) Error() string { return Remark(e).String() }

// A Report is all that there is to say about a file, besides its good rows.
type Report struct {
	Rows             int // how many were read, good or bad
	Errors, Warnings []Remark

	headings map[Column]string
}

// Heading returns what the file calls a column.
func (r *Report) Heading(c Column) string { return cmp.Or(r.headings[c], string(c)) }

// A Column is a column's meaning, named by its heading in the templates.
type Column string

// A layout is the columns of one kind of file.
type layout struct {
	rows     string // what they are, in the plural
	maxRows  int
	columns  vocabulary[Column]
	lists    []Column   // may be spread over several columns: Trait 1, Trait 2
	required [][]Column // one of each
	// foreign are columns of the other rule set. With any of them and none of
	// native, a file was made for another game.
	foreign vocabulary[Column]
	native  []Column

	fromForms bool // its headings may be the questions of a form
}

const (
	headerSearchRows = 50
	maxColumns       = 500
)

// findHeader returns the first of the top rows that names the most columns.
func (l *layout) findHeader(rows []row) (index, known int) {
	for i, r := range rows[:min(len(rows), headerSearchRows)] {
		named := map[Column]bool{}
		for _, c := range r.cells[:min(len(r.cells), maxColumns)] {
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
	layout  *layout
	header  row
	body    []row
	epoch   time.Time
	columns map[int]Column // by index; "" for one that is passed over
	items   map[int]string // by index: the Trait whose ratings a column holds
}

// readTable's error is for a file that has no rows to speak of. What is wrong
// with the header is in the table's Errors, and leaves it without a body.
func readTable(file []byte, l *layout) (*table, error) {
	grids, err := readGrids(file, l)
	if err != nil {
		return nil, err
	}
	grids = slices.DeleteFunc(grids, func(g grid) bool { return len(g.rows) == 0 })
	g, err := l.pickSheet(grids)
	if err != nil {
		return nil, err
	}
	at, _ := l.findHeader(g.rows)
	if len(g.rows[at].cells) > maxColumns {
		return nil, fmt.Errorf("%w: it has more than %d columns; remove those not to import", ErrTooLarge, maxColumns)
	}
	t := &table{layout: l, header: g.rows[at], epoch: g.epoch, columns: map[int]Column{}, items: map[int]string{}}
	t.headings = map[Column]string{}
	for _, other := range grids {
		if other.name != g.name {
			t.warn(0, "", "only the sheet %.60q was read, not %.60q", g.name, other.name)
		}
	}
	if t.readHeader(); len(t.Errors) > 0 {
		return t, nil
	}
	t.warnOfHiddenColumns(g.hidden)
	t.readBody(g.rows[at+1:])
	switch t.Rows = len(t.body); {
	case len(t.body) > l.maxRows:
		return nil, fmt.Errorf("%w: it has %d %s, and the limit is %d; split it in parts", ErrTooLarge, len(t.body), l.rows, l.maxRows)
	case len(t.body) == 0:
		t.warn(t.header.number, "", "there are no %s below this header", l.rows)
	}
	return t, nil
}

// pickSheet returns the one whose header names the most columns.
func (l *layout) pickSheet(grids []grid) (grid, error) {
	if len(grids) == 0 {
		return grid{}, errors.New("the file is empty: save it again, and check that it has rows")
	}
	var best []grid
	most := 1
	for _, g := range grids {
		if _, known := l.findHeader(g.rows); known > most {
			best, most = []grid{g}, known
		} else if known == most {
			best = append(best, g)
		}
	}
	switch len(best) {
	case 0:
		return grid{}, RowError{grids[0].rows[0].number, "", fmt.Sprintf(
			"there is no header: above the %s put a row that names the columns as the template does, such as %s", l.rows, l.required[0][0])}
	case 1:
		return best[0], nil
	}
	return grid{}, fmt.Errorf("the sheets %.60q and %.60q both hold %s: hide the one not to import, or save each as a file of its own", best[0].name, best[1].name, l.rows)
}

func (t *table) readHeader() {
	var foreign string
	for i, column := range t.meanings() {
		c := t.header.cells[i]
		heading := fmt.Sprintf("%.60s", oneLine(c.text))
		t.columns[c.index] = column
		if _, item := cutGridHeading(c.text); column == Traits {
			t.items[c.index] = item
		}
		for n := 1; n <= c.across && slices.Contains(t.layout.lists, column); n++ {
			t.columns[c.index+n] = column
		}
		switch {
		case column == "" && t.layout.foreign[headingKey(c.text)] != "":
			foreign = heading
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
	if foreign != "" && !slices.ContainsFunc(t.layout.native, t.has) {
		t.fail(t.header.number, foreign, "%q belongs to the other rule set, and there is no column %s: check the game, or start from its template", foreign, t.layout.native[0])
	}
}

var duplicateHints = map[Column]string{Name: "; real names go under Player"}

func (t *table) warnOfHiddenColumns(hidden []columnRange) {
	for _, c := range t.header.cells {
		covers := func(r columnRange) bool { return r.first <= c.index && c.index <= r.last }
		if column := t.columns[c.index]; column != "" && slices.ContainsFunc(hidden, covers) {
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
			t.fail(r.number, letters(last.index), "the row has more cells than the header: put quotation marks around text that holds the separator, or give this column a heading")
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
			t.warn(r.number, letters(r.cells[stray].index), "cells with no heading above them, such as this one, were passed over")
			warned = true
		}
		if len(t.Errors) > t.layout.maxRows {
			return
		}
	}
}

// repeatsHeader reports whether r is a header again, as where tables were
// pasted together. One in another order is an error: the rows below it are too.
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

// subheading returns the words of a row that only names the group below it, or "".
func (t *table) subheading(r row) string {
	own := slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return c.fromAbove || t.isUnticked(c) })
	if len(own) == 1 && (len(t.covered(own[0])) > 1 || slices.Contains(groupWords, headingKey(own[0].text))) {
		return oneLine(own[0].text)
	}
	return ""
}

// covered returns the columns in which a cell is displayed: several, if it is merged across them.
func (t *table) covered(c cell) (columns []Column) {
	for index := c.index; index <= c.index+c.across; index++ {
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

// readRows returns what read makes of each row in which it finds nothing wrong.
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
