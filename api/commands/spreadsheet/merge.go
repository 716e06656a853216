package spreadsheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// maxMergeWork bounds the cells that a workbook's merges may make us look at.
const maxMergeWork = 20_000_000

// merge makes a range such as "B2:C3" read as it is displayed: its first cell
// covers the rest, whatever they still hold. It adds no rows.
func (s *sheetReader) merge(reference string) error {
	from, to, _ := strings.Cut(reference, ":")
	top, bottom, left, right := rowNumber(from), rowNumber(to), columnIndex(from), columnIndex(to)
	if left < 0 || right < left {
		return nil
	}
	var shown cell
	first, _ := slices.BinarySearchFunc(s.rows, top, func(r row, number int) int { return cmp.Compare(r.number, number) })
	for i := first; i < len(s.rows) && s.rows[i].number <= bottom; i++ {
		r := &s.rows[i]
		if s.mergeWork += 1 + len(r.cells); s.mergeWork > maxMergeWork {
			return errUnpacksTooFar
		}
		start, found := r.find(left)
		end, _ := r.find(right + 1)
		if r.number == top && found {
			shown = r.cells[start]
			shown.across = min(right-left, maxColumns)
		}
		r.cells = slices.Delete(r.cells, start, end)
		if shown.text != "" {
			if err := s.left.spend(shown); err != nil {
				return err
			}
			shown.fromAbove = r.number != top
			r.cells = slices.Insert(r.cells, start, shown)
		}
	}
	return nil
}

// find returns where in r the cell of a column is, or would be.
func (r *row) find(index int) (at int, found bool) {
	return slices.BinarySearchFunc(r.cells, index, func(c cell, index int) int { return cmp.Compare(c.index, index) })
}

// isCovered reports whether merges have left r nothing of its own.
func (r row) isCovered() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return !c.fromAbove })
}

// rowNumber returns the row of a reference such as "AB12", or 0.
func rowNumber(reference string) int {
	number, _ := strconv.Atoi(strings.TrimLeft(reference, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	return number
}
