package spreadsheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// This file finds the sheet to read, and its header.

const (
	headerSearchRows = 50
	maxColumns       = 500
)

// firstCells returns as many of a row's cells as a header may have.
func (r row) firstCells() []cell { return r.cells[:min(len(r.cells), maxColumns)] }

// topRows returns the rows among which a header is looked for.
func topRows(rows []row) []row { return rows[:min(len(rows), headerSearchRows)] }

// field returns what the GM chose for a heading, or else what the heading means, or "".
func (l *layout) field(heading string) Column {
	if len(l.chosen) == 0 || len(heading) > maxHeading {
		return l.column(heading)
	}
	return cmp.Or(l.chosen[choiceKey(heading)].Field, l.column(heading))
}

// countKnown returns how many different fields a row names.
func (l *layout) countKnown(r row) int {
	named := map[Column]bool{}
	for _, c := range r.firstCells() {
		named[l.field(c.text)] = true
	}
	delete(named, "")
	return len(named)
}

// findHeader returns which of the top rows has the most known headings, and how many it has. If no row has
// any, it returns the row with the most cells, for the GM to explain. Of rows that tie, the first wins.
func (l *layout) findHeader(rows []row) (index, known int) {
	for i, r := range topRows(rows) {
		if n := l.countKnown(r); n > known || known == 0 && len(r.cells) > len(rows[index].cells) {
			index, known = i, n
		}
	}
	return index, known
}

// cutHeader returns the header, which may be made of two rows, and the rows below it.
func (l *layout) cutHeader(rows []row) (header row, body []row) {
	at, known := l.findHeader(rows)
	for _, lower := range []int{at + 1, at} {
		if lower == 0 || lower == len(rows) {
			continue
		}
		if joined, fit := l.joinHeaderRows(rows[lower-1], rows[lower]); fit && l.countKnown(joined) > known {
			return joined, rows[lower+1:]
		}
	}
	return rows[at], rows[at+1:]
}

// joinHeaderRows fills the gaps in a row of headings from the row above it. The two do
// not fit if the lower has something else below a known heading, as a row of data has.
func (l *layout) joinHeaderRows(upper, lower row) (joined row, fit bool) {
	joined = lower
	joined.cells, joined.width = slices.Clone(lower.cells), max(upper.width, lower.width)
	for _, c := range upper.cells {
		at, filled := lower.find(c.index)
		if !filled {
			joined.cells = append(joined.cells, c)
		} else if above := l.field(c.text); above != "" && above != l.field(lower.cells[at].text) {
			return row{}, false
		}
	}
	slices.SortFunc(joined.cells, func(a, b cell) int { return cmp.Compare(a.index, b.index) })
	return joined, lower.number == upper.number+1
}

// pickSheet returns the sheet whose header has the most known columns, or the first sheet if none has any.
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
		return sheets[0], nil
	case 1:
		return best[0], nil
	}
	return sheet{}, fmt.Errorf("the sheets %.60q and %.60q both hold %s: hide the one not to import, or save each as a file of its own", best[0].name, best[1].name, l.rows)
}
